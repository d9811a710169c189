#pragma once

#include "simulation/routes/scene_walls.hpp"
#include "simulation/step/crowd_source.hpp"
#include "simulation/step/frame.hpp"

namespace hitgrid::sandbox {

/// Puts a scene's agents where they are in a frame's step and time.
class AgentPlacer {
 public:
  /// Always give it the same frame: it rewrites only what can have changed. `order` is as in
  /// `AgentPlacement`.
  void place(const Scene& scene, Frame& frame, std::optional<std::size_t> order = std::nullopt);

  /// A unit vector, or nothing for an agent that stands.
  Vec2 heading(const Scene& scene, const Frame& frame, Slot slot) const;

 private:
  const AgentSource& source() const { return recorded_ ? *recorded_ : crowd_; }

  CrowdSource crowd_;
  SceneWalls crowd_walls_;
  std::shared_ptr<const AgentSource> recorded_;
  std::size_t placed_ = 0;                          ///< How many agents the source gave the last time.
  std::vector<std::pair<Slot, Agent>> overridden_;  ///< What it gave for those that the scene has changed.
};

}  // namespace hitgrid::sandbox
