#pragma once

#include "base/profiler.hpp"
#include "document/scene.hpp"
#include "simulation/step/frame.hpp"

namespace hitgrid::sandbox {

/// A feature whose state carries from step to step, such as what a server has been told.
/// Given the same scene and inputs it must do the same, because rewinding plays it again from a copy.
class System {
 public:
  virtual ~System() = default;

  /// Runs once the crowd is placed and before anything is cast. It may append agents, each with its
  /// `present`. `stepped` is false when a step is worked out again after an edit or a rewind; time must not
  /// pass then.
  virtual void update(const Scene& scene, Frame& frame, bool stepped, Profiler& profiler) = 0;

  /// False when the scene gives it nothing to remember, so that a jump in time can skip the steps between.
  virtual bool remembers(const Scene& scene) const = 0;

  virtual std::unique_ptr<System> clone() const = 0;
  /// Of a clone, leaving out what clones share.
  virtual std::size_t memory_bytes() const = 0;
};

using Systems = std::vector<std::unique_ptr<System>>;

/// One of each, in the order in which they run.
Systems make_systems();

}  // namespace hitgrid::sandbox
