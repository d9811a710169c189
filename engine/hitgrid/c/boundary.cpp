#include <algorithm>
#include <array>
#include <hitgrid/c/boundary.hpp>
#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/hits/detail/memory.hpp>
#include <new>
#include <string>

namespace hitgrid::c {
namespace {

hitgrid_status report(hitgrid_status status, std::string_view message, hitgrid_error* error) {
  if (error != nullptr && error->size >= first_size<hitgrid_error>) {
    error->message[message.copy(error->message, sizeof error->message - 1)] = '\0';
  }
  return status;
}

std::uint32_t size_at(const char* start) {
  std::uint32_t size = 0;
  std::memcpy(&size, start, sizeof size);
  return size;
}

constexpr std::size_t casts_ahead = 8;

template <class AnyCast>
[[gnu::always_inline]] inline void prefetch_cast(const AnyCast& cast) {
  for (std::size_t offset = 0; offset < sizeof cast; offset += 64)
    detail::prefetch(reinterpret_cast<const char*>(&cast) + offset);
}

}  // namespace

hitgrid_status report_failure(hitgrid_error* error) noexcept {
  try {
    throw;
  } catch (const InputError& cause) {
    return report(HITGRID_BAD_INPUT, cause.what(), error);
  } catch (const std::bad_alloc&) {
    return report(HITGRID_NO_MEMORY, "there is not enough memory", error);
  } catch (const std::exception& cause) {
    return report(HITGRID_FAILED, cause.what(), error);
  } catch (...) {
    return report(HITGRID_FAILED, "a callback threw an exception", error);
  }
}

void refuse_null(const char* name) { throw InputError(std::string(name) + " is null"); }

void refuse_struct_size(const char* name, std::size_t size, std::size_t our_size) {
  throw InputError("the size of " + std::string(name) + " is " + std::to_string(size) +
                   "; set it to the struct's sizeof, " + std::to_string(our_size));
}

std::span<const char> find_struct(const void* first, std::size_t index, std::size_t least_size,
                                  std::size_t our_size, const char* name) {
  const char* start = &required(static_cast<const char*>(first), name);
  const std::uint32_t size = size_at(start);
  if (size < least_size || size > largest_struct) refuse_struct_size(name, size, our_size);
  start += index * size;
  if (size_at(start) != size) {
    throw InputError("the size of " + std::string(name) + "[" + std::to_string(index) +
                     "] is not that of the first");
  }
  const std::size_t known = std::min<std::size_t>(size, our_size);
  if (std::any_of(start + known, start + size, [](char byte) { return byte != 0; })) {
    throw InputError(std::string(name) + " uses a field that is newer than this hitgrid; update the library");
  }
  return {start, known};
}

void refuse_choice(std::uint32_t number, std::uint32_t last, const char* name) {
  throw InputError(std::string(name) + " is " + std::to_string(number) +
                   ", but this hitgrid knows none above " + std::to_string(last));
}

void check_flags(std::uint32_t flags, std::uint32_t known) {
  if ((flags & ~known) == 0) return;
  throw InputError("flags has the bits " + std::to_string(flags & ~known) + ", which mean nothing here");
}

void write_slots(std::span<const Slot> found, std::uint32_t* slots, std::uint32_t room,
                 std::uint32_t* count) {
  std::ranges::copy(found.first(std::min<std::size_t>(found.size(), room)),
                    array_of(slots, room, "slots").begin());
  required(count, "count") = static_cast<std::uint32_t>(found.size());
}

void write_area_ids(const AreaMap& map, std::span<const AreaIndex> found, std::span<std::uint64_t> ids) {
  for (std::size_t index = 0; index < ids.size() && index < found.size(); ++index)
    ids[index] = map.areas()[found[index]].id;
}

std::vector<Vec2> points_of(const double* pairs, std::size_t count, const char* name) {
  check_count("the number of points", count);
  const auto numbers = array_of(pairs, 2 * count, name);
  std::vector<Vec2> points(count);
  for (std::size_t index = 0; index < count; ++index) points[index] = point_at(numbers, index);
  return points;
}

Cast cast_of(const hitgrid_cast& cast) {
  check_choice(cast.flags,
               HITGRID_HAS_AIM | HITGRID_HAS_RANGE | HITGRID_HAS_CASTER | HITGRID_HAS_MASK |
                   HITGRID_HAS_ABOVE | HITGRID_HAS_BELOW,
               "flags");
  check_choice(cast.reserved, 0, "reserved");
  check_choice(cast.reserved_2, 0, "reserved_2");
  static const ShapeKind last_shape = shapes().back().kind;
  Cast ours{.shape = {choice_of(cast.shape, last_shape, "shape"), cast.radius, cast.inner, cast.angle,
                      cast.length, cast.width, cast.back},
            .position = {cast.x, cast.y},
            .facing = cast.facing,
            .limit = cast.limit,
            .elevation = cast.elevation,
            .above = (cast.flags & HITGRID_HAS_ABOVE) != 0 ? cast.above : unbounded,
            .below = (cast.flags & HITGRID_HAS_BELOW) != 0 ? cast.below : unbounded,
            .sight = choice_of(cast.sight, Sight::none, "sight"),
            .bodies = choice_of(cast.bodies, Bodies::reach, "bodies"),
            .extra_reach = cast.extra_reach,
            .facing_offset = cast.facing_offset,
            .forward_offset = cast.forward_offset,
            .speed = cast.speed,
            .require_mask = cast.require_mask,
            .exclude_mask = cast.exclude_mask};
  if ((cast.flags & HITGRID_HAS_AIM) != 0) ours.aim = Vec2{cast.aim_x, cast.aim_y};
  if ((cast.flags & HITGRID_HAS_RANGE) != 0) ours.range = cast.range;
  if ((cast.flags & HITGRID_HAS_CASTER) != 0) ours.caster = cast.caster;
  if ((cast.flags & HITGRID_HAS_MASK) != 0) ours.mask = cast.mask;
  if (cast.shape == HITGRID_TARGET) ours.target = cast.target;
  if (cast.shape == HITGRID_STENCIL) ours.stencil = &required(cast.stencil, "the cast's stencil").stencil;
  if (cast.shape == HITGRID_SHAPE_POLYGON) {
    static_assert(sizeof(Vec2) == 2 * sizeof(double) && alignof(Vec2) == alignof(double));
    ours.shape.points =
        array_of(reinterpret_cast<const Vec2*>(cast.points), cast.point_count, "the cast's points");
  }
  return ours;
}

void read_casts(const hitgrid_cast* casts, std::size_t count, std::vector<Cast>& ours,
                std::vector<double>& rewinds) {
  ours.resize(count);
  rewinds.clear();
  const auto take = [&](const hitgrid_cast& cast, std::size_t number) {
    // Built in its place, since a copy would cost as much again.
    ::new (&ours[number]) Cast(cast_of(cast));
    if (cast.rewind == 0) return;
    rewinds.resize(count);
    rewinds[number] = cast.rewind;
  };
  // A caller with our own header needs no copy of each struct.
  const auto is_ours = [&](std::size_t number) {
    return size_at(reinterpret_cast<const char*>(casts) + number * sizeof *casts) == sizeof *casts;
  };
  const bool in_place = !array_of(casts, count, "casts").empty() && is_ours(0) &&
                        reinterpret_cast<std::uintptr_t>(casts) % alignof(hitgrid_cast) == 0;
  for (std::size_t number = 0; number < count; ++number) {
    if (in_place && is_ours(number)) {
      prefetch_cast(casts[std::min(number + casts_ahead, count - 1)]);
      prefetch_cast(ours[std::min(number + casts_ahead, count - 1)]);
      take(casts[number], number);
    } else {
      take(read_struct(casts, "casts", number), number);
    }
  }
}

AgentArrays agent_arrays_of(const hitgrid_agents* agents) {
  const hitgrid_agents theirs = read_struct(agents, "agents");
  const auto stride = [&](std::size_t packed) { return theirs.stride != 0 ? theirs.stride : packed; };
  const auto numbers = [&](const void* first) {
    return theirs.floats != 0 ? Numbers(static_cast<const float*>(first), stride(sizeof(float)))
                              : Numbers(static_cast<const double*>(first), stride(sizeof(double)));
  };
  return {.count = theirs.count,
          .x = numbers(theirs.x),
          .y = numbers(theirs.y),
          .body = numbers(theirs.body),
          .layers = {theirs.layers, stride(sizeof *theirs.layers)},
          .present = {theirs.present, stride(sizeof *theirs.present)},
          .elevation = numbers(theirs.elevation),
          .height = numbers(theirs.height)};
}

QueryOptions options_of(const hitgrid_query* options) {
  if (options == nullptr) return {};
  const hitgrid_query theirs = read_struct(options, "options");
  QueryOptions ours{.tie_keys = theirs.tie_keys,
                    .sorted = theirs.sorted != 0,
                    .walls = theirs.walls != nullptr ? theirs.walls->walls.get() : nullptr,
                    .lines = choice_of(theirs.lines, TileLine::floor, "lines"),
                    .nearest_first = theirs.nearest_first != 0};
  if (theirs.accept != nullptr) {
    ours.accept = [accept = theirs.accept, context = theirs.context](std::size_t cast, Slot slot) {
      return accept(context, static_cast<std::uint32_t>(cast), slot) != 0;
    };
  }
  return ours;
}

Method method_of(const hitgrid_method* method) {
  constexpr std::array offered{Algorithm::exact, Algorithm::snapped, Algorithm::stencil};
  Method ours;
  if (method == nullptr) return ours;
  const hitgrid_method theirs = read_struct(method, "method");
  check_choice(theirs.algorithm, HITGRID_BY_STENCIL, "algorithm");
  check_choice(theirs.directions, max_facings, "directions");
  ours.algorithm = offered[theirs.algorithm];
  if (theirs.cell_width != 0) ours.grid.cell = {theirs.cell_width, theirs.cell_width};
  if (theirs.cell_height != 0) ours.grid.cell.height = theirs.cell_height;
  if (theirs.directions != 0) ours.grid.directions = static_cast<int>(theirs.directions);
  ours.grid.rule = choice_of(theirs.rule, BakeRule::cover, "rule");
  return ours;
}

}  // namespace hitgrid::c

uint32_t hitgrid_interface_version() { return HITGRID_INTERFACE_VERSION; }

const char* hitgrid_release() { return HITGRID_VERSION; }
