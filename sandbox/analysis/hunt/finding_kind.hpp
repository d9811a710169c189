#pragma once

#include "analysis/audit/bug_forms.hpp"
#include "analysis/hunt/solver_pair.hpp"

namespace hitgrid::sandbox {

/// A known bug, ready to be held against the hit rule.
class KnownBug {
 public:
  KnownBug(BugForm form, const BakeOptions& grid);

  const BugForm& form() const { return form_; }
  /// The agents that it answers otherwise than the rule does, rising. It passes over those that `pair`
  /// forgives.
  std::vector<Slot> deviations(const HitCase& hit_case, const SolverPair& pair) const;

 private:
  BugForm form_;
  std::shared_ptr<Solver> rule_;
  std::shared_ptr<Solver> solver_;
};

/// Where a difference lies that no known bug explains: "inside the shape", "under a limit". Differences in
/// one such place of one shape, in one direction, count as one finding.
std::string_view place_of_difference(const HitCase& hit_case, Slot slot);

inline constexpr std::string_view within_rounding = "on the border, to within rounding";

}  // namespace hitgrid::sandbox
