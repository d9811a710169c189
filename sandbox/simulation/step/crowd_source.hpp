#pragma once

#include "document/scene.hpp"
#include "simulation/routes/crowd_routes.hpp"

namespace hitgrid::sandbox {

/// Walks a crowd from waypoint to waypoint. Waypoints come from the seed, the agent and their number, so any
/// step can be had at once, and rewinding a million agents needs no memory. Saved scenes rely on these
/// formulas. Among walls that block walking it follows routes in their place.
class CrowdSource final : public AgentSource {
 public:
  explicit CrowdSource(const Crowd& crowd = {}, const Walls* walls = nullptr);

  std::size_t size() const override { return legs_.size(); }
  io::Id id_of(Slot slot) const override { return {slot + std::uint64_t{1}}; }
  std::optional<Slot> slot_of(io::Id id) const override {
    return id.value - 1 < size() ? std::optional(static_cast<Slot>(id.value - 1)) : std::nullopt;
  }
  void place(const AgentPlacement& into) const override;
  Vec2 motion_of(Slot slot, double /*time*/) const override {
    return {legs_[slot].step_x, legs_[slot].step_y};
  }

  const Crowd& crowd() const { return crowd_; }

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
  std::optional<CrowdRoutes> routes_;
  mutable std::vector<Leg> legs_;  ///< Those of the step last placed, so each thread needs its own source.
};

}  // namespace hitgrid::sandbox
