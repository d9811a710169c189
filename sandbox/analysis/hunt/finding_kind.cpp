#include "analysis/hunt/finding_kind.hpp"

#include <algorithm>
#include <iterator>

#include "analysis/probes/probes.hpp"

namespace hitgrid::sandbox {

KnownBug::KnownBug(BugForm form, const BakeOptions& grid)
    : form_(std::move(form)),
      rule_(routine_of(Algorithm::reference).start(grid)),
      solver_(form_.routine.start(grid)) {}

std::vector<Slot> KnownBug::deviations(const HitCase& hit_case, const SolverPair& pair) const {
  HitCase edited = hit_case;
  if (form_.edit != nullptr) form_.edit(edited);
  std::vector<Slot> slots;
  try {
    std::ranges::set_symmetric_difference(answer(*rule_, hit_case), answer(*solver_, edited),
                                          std::back_inserter(slots));
  } catch (const InputError&) {
    return {};  // The edit took it past a limit.
  }
  std::erase_if(slots, [&](Slot slot) { return pair.forgives(hit_case, slot); });
  return slots;
}

std::string_view place_of_difference(const HitCase& hit_case, Slot slot) {
  const Cast& cast = hit_case.cast;
  const Agent& agent = hit_case.agents[slot];
  if (cast.limit > 0) return "under a limit";
  const std::optional<double> gap = hit_gap(cast, agent);
  if (!gap) return "in its cells";
  const PlacedShape placed = PlacedCast(cast, *pose_of(cast)).shape_for(agent.body);
  if (std::abs(*gap) <= rounding_of(cast, agent)) return within_rounding;
  if (*gap > extent_of(placed.shape())) return "far from the shape";
  if (*gap > 0) return "outside the shape";
  return placed.hits(agent.position) ? "inside the shape" : "where only the body reaches the shape";
}

}  // namespace hitgrid::sandbox
