#pragma once

#include <hitgrid/hitgrid.h>

#include <cstddef>
#include <cstring>
#include <hitgrid/areas/area_map.hpp>
#include <hitgrid/hits/agent_index.hpp>
#include <hitgrid/hits/cast.hpp>
#include <hitgrid/hits/method.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

struct hitgrid_index {
  hitgrid::AgentIndex agents;
};

struct hitgrid_areas {
  hitgrid::AreaMap map;
};

struct hitgrid_walls {
  std::shared_ptr<hitgrid::Walls> walls = std::make_shared<hitgrid::Walls>();  ///< Shots share them.
};

struct hitgrid_stencil {
  hitgrid::Stencil stencil;
};

/// What every function of the C interface does on the way in and out.
namespace hitgrid::c {

/// The status and the message of the exception being handled.
hitgrid_status report_failure(hitgrid_error* error) noexcept;

template <class Action>
hitgrid_status guarded(hitgrid_error* error, const Action& action) noexcept {
  try {
    action();
    return HITGRID_OK;
  } catch (...) {
    return report_failure(error);
  }
}

[[noreturn]] void refuse_null(const char* name);
[[noreturn]] void refuse_choice(std::uint32_t number, std::uint32_t last, const char* name);
[[noreturn]] void refuse_struct_size(const char* name, std::size_t size, std::size_t our_size);

template <class Value>
Value& required(Value* pointer, const char* name) {
  if (pointer == nullptr) refuse_null(name);
  return *pointer;
}

/// An empty array may be null.
template <class Value>
std::span<Value> array_of(Value* first, std::size_t count, const char* name) {
  if (first == nullptr && count > 0) refuse_null(name);
  return {first, count};
}

/// The size that a struct had when it was first released, which is the least that a caller can give. A struct
/// that has gained no field since needs no entry.
template <class Struct>
inline constexpr std::size_t first_size = sizeof(Struct);
template <>
inline constexpr std::size_t first_size<hitgrid_error> = offsetof(hitgrid_error, message) + 252;
template <>
inline constexpr std::size_t first_size<hitgrid_cast> = offsetof(hitgrid_cast, stencil) + sizeof(void*);
template <>
inline constexpr std::size_t first_size<hitgrid_method> = offsetof(hitgrid_method, rule) + 4;
template <>
inline constexpr std::size_t first_size<hitgrid_agents> = offsetof(hitgrid_agents, present) + sizeof(void*);
template <>
inline constexpr std::size_t first_size<hitgrid_query> = offsetof(hitgrid_query, tie_keys) + sizeof(void*);
template <>
inline constexpr std::size_t first_size<hitgrid_drawing> = offsetof(hitgrid_drawing, cells) + sizeof(void*);
template <>
inline constexpr std::size_t first_size<hitgrid_area> = offsetof(hitgrid_area, reserved) + 4;
template <>
inline constexpr std::size_t first_size<hitgrid_formation> = offsetof(hitgrid_formation, reserved) + 4;

/// Above this, a size is more likely a field that was never set.
inline constexpr std::uint32_t largest_struct = 1024;

/// The bytes that we know of element `index`, in an array of structs that begin with their size. A caller
/// with an older header has smaller ones. One with a newer header has larger ones, which serve as long as the
/// fields that we do not know are 0.
std::span<const char> find_struct(const void* first, std::size_t index, std::size_t least_size,
                                  std::size_t our_size, const char* name);

/// Fields that the caller's header lacks are 0, which is always the default.
template <class Struct>
Struct read_struct(const Struct* first, const char* name, std::size_t index = 0) {
  const std::span<const char> bytes = find_struct(first, index, first_size<Struct>, sizeof(Struct), name);
  Struct copy{};
  std::memcpy(&copy, bytes.data(), bytes.size());
  return copy;
}

/// Fills the fields of element `index` that both headers know. Its size is that of the first.
template <class Struct>
void write_struct(Struct* theirs, const char* name, std::type_identity_t<Struct> ours,
                  std::size_t index = 0) {
  ours.size = required(theirs, name).size;
  if (ours.size < first_size<Struct> || ours.size > largest_struct)
    refuse_struct_size(name, ours.size, sizeof(Struct));
  std::memcpy(reinterpret_cast<char*>(theirs) + index * ours.size, &ours,
              std::min<std::size_t>(ours.size, sizeof(Struct)));
}

/// Calls `action` with each number below `count`, and names the element that it refuses.
template <class Action>
void for_each_element(const char* name, std::size_t count, const Action& action) {
  std::size_t index = 0;
  try {
    for (; index < count; ++index) action(index);
  } catch (const InputError& cause) {
    throw InputError(std::string(name) + "[" + std::to_string(index) + "]: " + cause.what());
  }
}

/// Each writes as many as there is room for.
void write_slots(std::span<const Slot> found, std::uint32_t* slots, std::uint32_t room, std::uint32_t* count);
void write_area_ids(const AreaMap& map, std::span<const AreaIndex> found, std::span<std::uint64_t> ids);

inline Vec2 point_at(std::span<const double> pairs, std::size_t index) {
  return {pairs[2 * index], pairs[2 * index + 1]};
}

/// Null is no elevation.
inline std::optional<double> elevation_at(const double* elevations, std::size_t index) {
  return elevations != nullptr ? std::optional(elevations[index]) : std::nullopt;
}

/// Refuses any other than the `known` ones.
void check_flags(std::uint32_t flags, std::uint32_t known);

/// Refuses a number above `last`.
inline void check_choice(std::uint32_t number, std::uint32_t last, const char* name) {
  if (number > last) refuse_choice(number, last, name);
}

/// For an enum whose numbers are the same in C.
template <class Enum>
Enum choice_of(std::uint32_t number, Enum last, const char* name) {
  check_choice(number, static_cast<std::uint32_t>(last), name);
  return static_cast<Enum>(number);
}

/// For an area or a wall.
template <class Theirs, class Ours>
void read_z_range(const Theirs& theirs, Ours& ours) {
  check_choice(theirs.flags, HITGRID_HAS_MIN_Z | HITGRID_HAS_MAX_Z, "flags");
  if ((theirs.flags & HITGRID_HAS_MIN_Z) != 0) ours.min_z = theirs.min_z;
  if ((theirs.flags & HITGRID_HAS_MAX_Z) != 0) ours.max_z = theirs.max_z;
}

AgentArrays agent_arrays_of(const hitgrid_agents* agents);
/// Null gives the defaults.
QueryOptions options_of(const hitgrid_query* options);
std::vector<Vec2> points_of(const double* pairs, std::size_t count, const char* name);
Cast cast_of(const hitgrid_cast& cast);
/// Replaces the contents of `ours`, and of `rewinds` unless no cast has one: then that is left empty.
void read_casts(const hitgrid_cast* casts, std::size_t count, std::vector<Cast>& ours,
                std::vector<double>& rewinds);
/// Null gives the defaults.
Method method_of(const hitgrid_method* method);

}  // namespace hitgrid::c
