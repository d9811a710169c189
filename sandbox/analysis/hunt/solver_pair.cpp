#include "analysis/hunt/solver_pair.hpp"

#include <algorithm>
#include <hitgrid/geometry/checks.hpp>
#include <iterator>

#include "analysis/probes/probes.hpp"

namespace hitgrid::sandbox {

SolverPair::SolverPair(Routine a, Routine b, const BakeOptions& grid, double forgiven)
    : a_(std::move(a)), b_(std::move(b)), grid_(grid), forgiven_(forgiven) {
  validate(grid);
  check_size("tolerance", forgiven);
  solver_a_ = a_.start(grid);
  solver_b_ = b_.start(grid);
}

bool SolverPair::approximate() const {
  return a_.kind == RoutineKind::approximate || b_.kind == RoutineKind::approximate;
}

std::vector<Slot> SolverPair::differences(const HitCase& hit_case) {
  try {
    validate(hit_case.cast);
    for (const Agent& agent : hit_case.agents) validate(agent);
  } catch (const InputError&) {
    return {};
  }
  // No turned shape of this extent is past the limit of a stencil.
  const double widest = std::min(grid_.cell.width, grid_.cell.height) * max_stencil_side / 4;
  if (approximate() && extent_of(shape_in_force(hit_case.cast)) > widest) return {};

  const auto differ = [&](const Accept& accept) {
    std::vector<Slot> slots;
    std::ranges::set_symmetric_difference(answer(*solver_a_, hit_case, accept),
                                          answer(*solver_b_, hit_case, accept), std::back_inserter(slots));
    return slots;
  };
  const auto off_border = [&](std::size_t /*cast*/, Slot slot) { return !forgives(hit_case, slot); };
  std::vector<Slot> slots = differ({});
  if (std::erase_if(slots, [&](Slot slot) { return !off_border(0, slot); }) > 0 && hit_case.cast.limit > 0) {
    // A forgiven answer frees or takes a place, so a difference must last without the agents on the border.
    const std::vector<Slot> lasting = differ(off_border);
    std::erase_if(slots, [&](Slot slot) { return !std::ranges::binary_search(lasting, slot); });
  }
  return slots;
}

bool SolverPair::a_hits(const HitCase& hit_case, Slot slot) {
  return std::ranges::binary_search(answer(*solver_a_, hit_case), slot);
}

}  // namespace hitgrid::sandbox
