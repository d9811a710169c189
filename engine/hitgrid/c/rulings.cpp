#include <hitgrid/c/boundary.hpp>
#include <limits>
#include <string>

using namespace hitgrid;
using namespace hitgrid::c;

namespace {

static_assert(static_cast<int>(Reason::absent) == HITGRID_REASON_ABSENT);

// For slots that are paired with one cast. `write` is given each one's place among them.
template <class Write>
void rule_on(const AgentIndex& agents, const hitgrid_cast& theirs, std::span<const Slot> slots,
             QueryOptions& options, std::vector<Ruling>& found, const Write& write) {
  const Cast cast = cast_of(theirs);
  options.rewind = theirs.rewind;
  agents.rulings(cast, slots, found, options);
  for (std::size_t place = 0; place < slots.size(); ++place) {
    const Ruling& ruling = found[place];
    write(place, hitgrid_ruling{.reason = static_cast<std::uint32_t>(ruling.reason),
                                .gap = agents.gap(cast, slots[place], theirs.rewind)
                                           .value_or(std::numeric_limits<double>::quiet_NaN()),
                                .x = ruling.blocker.point.x,
                                .y = ruling.blocker.point.y,
                                .wall = ruling.blocker.wall});
  }
}

}  // namespace

hitgrid_status hitgrid_gap(const hitgrid_cast* cast, double x, double y, double body, double* gap,
                           hitgrid_error* error) {
  return guarded(error, [&] {
    const Cast ours = cast_of(read_struct(cast, "cast"));
    if (ours.shape.kind == ShapeKind::stencil) throw InputError("a stencil cast has no gap");
    validate(ours);
    validate(Agent{{x, y}, body});
    required(gap, "gap") = hit_gap(ours, {{x, y}, body}).value_or(std::numeric_limits<double>::infinity());
  });
}

hitgrid_status hitgrid_index_ruling(const hitgrid_index* index, const hitgrid_cast* cast, uint32_t slot,
                                    const hitgrid_query* options, hitgrid_ruling* ruling,
                                    hitgrid_error* error) {
  return hitgrid_index_rulings(index, cast, 1, nullptr, &slot, 1, options, ruling, error);
}

hitgrid_status hitgrid_index_rulings(const hitgrid_index* index, const hitgrid_cast* casts,
                                     uint32_t cast_count, const uint32_t* cast_numbers, const uint32_t* slots,
                                     uint32_t count, const hitgrid_query* options, hitgrid_ruling* rulings,
                                     hitgrid_error* error) {
  return guarded(error, [&] {
    const AgentIndex& agents = required(index, "index").agents;
    const auto list = array_of(slots, count, "slots");
    const auto cast_at = [&](std::size_t pair) -> std::size_t {
      return cast_numbers != nullptr ? cast_numbers[pair] : cast_count == 1 ? 0 : pair;
    };
    const QueryOptions theirs = options_of(options);
    QueryOptions ours = theirs;
    std::size_t cast = 0;
    if (theirs.accept)
      ours.accept = [&](std::size_t /*cast*/, Slot slot) { return theirs.accept(cast, slot); };
    std::vector<Ruling> found;
    // Pairs in a row that have one cast share the query that its limit needs.
    for (std::size_t first = 0, end = 0; first < count; first = end) {
      cast = cast_at(first);
      if (cast >= cast_count) {
        throw InputError("pair " + std::to_string(first) + " needs cast " + std::to_string(cast) +
                         ", but the number of casts is " + std::to_string(cast_count));
      }
      while (end < count && cast_at(end) == cast) ++end;
      rule_on(agents, read_struct(casts, "casts", cast), list.subspan(first, end - first), ours, found,
              [&](std::size_t place, const hitgrid_ruling& ruling) {
                write_struct(rulings, "rulings", ruling, first + place);
              });
    }
  });
}
