#pragma once

#include <chrono>
#include <map>
#include <set>

#include "analysis/hunt/finding_kind.hpp"
#include "analysis/hunt/random_cases.hpp"

namespace hitgrid::sandbox {

struct HuntOptions {
  std::uint64_t seed = 1;
  BakeOptions grid;
  double tolerance = 0;  ///< Differences at a gap of at most this size are passed over.
  HuntScope scope;
};

/// A cast on which two routines disagree, shrunk to round numbers.
struct Finding {
  HitCase hit_case;            ///< One agent, unless the disagreement needs several, as under a `limit`.
  Slot agent = 0;              ///< The one that they disagree on.
  bool a_hit = false;          ///< B says the opposite.
  std::string kind;            ///< "like wrong-no-wrap", "fan, inside the shape"
  std::uint64_t found_at = 0;  ///< The number of the cast, from 1.
};

/// Tries random casts among agents on their borders, near them and far away, and keeps one finding of each
/// kind. What it finds follows from the seed alone, however the work is sliced. It keeps its own copies of
/// the routines.
class Hunter {
 public:
  /// Throws InputError if the scope holds nothing to try.
  Hunter(const Routine& a, const Routine& b, const HuntOptions& options = {});

  /// Tries up to that many more casts, and stops at one with a new finding, which takes some milliseconds to
  /// shrink. True if it did. Passes on the InputError of a plugin that breaks its interface.
  bool try_casts(std::uint64_t count);
  /// The same for a slice of time, such as part of a frame. It tries at least one.
  bool try_for(std::chrono::duration<double> time);

  const std::vector<Finding>& findings() const { return findings_; }
  /// True once there are findings, and so many casts have brought no new kind that more are unlikely to.
  bool exhausted() const;
  std::uint64_t casts_tried() const { return casts_tried_; }
  std::uint64_t agents_tried() const { return agents_tried_; }

 private:
  std::vector<Slot> new_differences(const HitCase& hit_case);
  std::optional<KnownBug> bug_behind(const HitCase& hit_case, std::span<const Slot> fresh);
  bool holds_elsewhere(const KnownBug& bug, ShapeKind shape);
  std::string key_of(const HitCase& hit_case, Slot slot);
  Finding shrunk(const HitCase& hit_case, Slot slot, const KnownBug* bug);
  bool examine(HitCase hit_case);

  SolverPair pair_;
  RandomCases cases_;
  Random random_;
  std::vector<Finding> findings_;
  std::vector<KnownBug> bugs_;  ///< Those behind the findings.
  std::set<std::string> keys_;  ///< Of the other differences that have been seen.
  std::map<std::pair<ShapeKind, std::string>, bool> verdicts_;  ///< Of `holds_elsewhere`, by a bug's summary.
  std::uint64_t casts_tried_ = 0;
  std::uint64_t agents_tried_ = 0;
};

}  // namespace hitgrid::sandbox
