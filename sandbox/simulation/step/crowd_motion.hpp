#pragma once

#include <span>

#include "document/scene.hpp"

namespace hitgrid::sandbox {

/// Walks a crowd from waypoint to waypoint. Waypoints come from the seed, the agent and their number, so any
/// step can be had at once, and rewinding a million agents needs no memory. Saved scenes rely on these
/// formulas.
class CrowdMotion {
 public:
  /// Fills one agent for each of the crowd's. `agents` must be as the last call left it, unless `afresh`.
  void place(const Crowd& crowd, std::int64_t step, std::span<Agent> agents, bool afresh);

  /// Where the agent is going, as a unit vector; nothing for one that never walks.
  Vec2 heading(Slot slot) const;

 private:
  struct Leg {
    Vec2 from;
    float step_x = 0;
    float step_y = 0;
    std::int32_t first_step = 0;
    std::uint16_t walking_steps = 0;
    std::uint16_t steps = 0;
  };

  Leg leg_at(std::size_t slot, std::int64_t step) const;

  Crowd crowd_;
  Box bounds_;
  std::vector<Leg> legs_;
};

}  // namespace hitgrid::sandbox
