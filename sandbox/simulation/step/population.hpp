#pragma once

#include "simulation/step/crowd_motion.hpp"
#include "simulation/step/frame.hpp"

namespace hitgrid::sandbox {

/// Puts a scene's agents where they are in a frame's step and time.
class Population {
 public:
  /// Always give it the same frame: it rewrites only what can have changed.
  void place(const Scene& scene, Frame& frame);

  /// A unit vector, or nothing for an agent that stands.
  Vec2 heading(const Scene& scene, const Frame& frame, Slot slot) const;

 private:
  CrowdMotion motion_;
  bool crowd_intact_ = false;
  std::vector<std::pair<Slot, Agent>> under_pins_;
};

}  // namespace hitgrid::sandbox
