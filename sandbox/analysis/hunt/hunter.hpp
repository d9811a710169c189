#pragma once

#include <chrono>
#include <hitgrid/geometry/random.hpp>

#include "analysis/hunt/solver_pair.hpp"

namespace hitgrid::sandbox {

struct HuntOptions {
  std::uint64_t seed = 1;
  BakeOptions grid;
  double tolerance = 0;  ///< Differences at a gap of at most this size are passed over.
};

/// A cast on which two routines disagree, shrunk to round numbers.
struct Finding {
  HitCase hit_case;    ///< One agent, unless the disagreement needs several, as under a `limit`.
  Slot agent = 0;      ///< The one that they disagree on.
  bool a_hit = false;  ///< B says the opposite.
};

/// Tries random casts among agents on their borders, near them and far away. What it finds follows from the
/// seed alone, however the work is sliced. It keeps its own copies of the routines.
class Hunter {
 public:
  Hunter(const Routine& a, const Routine& b, const HuntOptions& options = {});

  /// Tries up to that many more casts. True once there is a finding, which takes some milliseconds to shrink.
  /// Passes on the InputError of a plugin that breaks its interface.
  bool try_casts(std::uint64_t count);
  /// The same for a slice of time, such as part of a frame. It tries at least one.
  bool try_for(std::chrono::duration<double> time);

  const std::optional<Finding>& finding() const { return finding_; }
  std::uint64_t casts_tried() const { return casts_tried_; }
  std::uint64_t agents_tried() const { return agents_tried_; }

 private:
  SolverPair pair_;
  Random random_;
  std::optional<Finding> finding_;
  std::uint64_t casts_tried_ = 0;
  std::uint64_t agents_tried_ = 0;
};

}  // namespace hitgrid::sandbox
