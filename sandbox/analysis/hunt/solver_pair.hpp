#pragma once

#include "analysis/answers/hit_case.hpp"

namespace hitgrid::sandbox {

/// Two routines that are asked the same questions.
class SolverPair {
 public:
  /// Unless `forgiven` is 0, agents whose gap is at most that in size never count as a difference, and nor do
  /// those whose place under a `limit` depends on them.
  SolverPair(Routine a, Routine b, const BakeOptions& grid, double forgiven);

  /// The agents that only one of the two hits, in rising order. None if the case is past a limit.
  std::vector<Slot> differences(const HitCase& hit_case);
  bool forgives(const HitCase& hit_case, Slot slot) const {
    return forgiven_ > 0 && is_forgiven(hit_gap(hit_case.cast, hit_case.agents[slot]), forgiven_);
  }
  bool a_hits(const HitCase& hit_case, Slot slot);

  const BakeOptions& grid() const { return grid_; }
  /// True if either works in cells, and so takes long over a cast of many.
  bool approximate() const;
  bool has_plugin() const { return a_.kind == RoutineKind::plugin || b_.kind == RoutineKind::plugin; }

 private:
  Routine a_;
  Routine b_;
  BakeOptions grid_;
  double forgiven_;
  std::unique_ptr<Solver> solver_a_;
  std::unique_ptr<Solver> solver_b_;
};

}  // namespace hitgrid::sandbox
