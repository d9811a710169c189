#pragma once

#include "document/area_setup.hpp"
#include "simulation/routes/walking_ground.hpp"

namespace hitgrid::sandbox {

/// Where the walker is in a step, and where it is still heading.
struct WalkerPlace {
  Vec2 at;
  std::optional<Vec2> goal;
};

/// The walker's motion. Only the steering keys need remembering: all else is a function of the step. It
/// slides along walls, and turns back from a patrol that they cut short.
class Walk {
 public:
  WalkerPlace place(const Walker& walker, std::int64_t step, const WalkingGround& ground = {}) const;
  /// Makes this step one pace in that direction, and drops the patrol and any earlier order.
  void steer(const Walker& walker, std::int64_t step, Vec2 direction, const WalkingGround& ground = {});

 private:
  std::optional<WalkOrder> steered_;
};

/// Replaces the orders from that step on.
void give_order(Walker& walker, WalkOrder order);

}  // namespace hitgrid::sandbox
