#pragma once

#include <array>
#include <hitgrid/walls/walls.hpp>

#include "document/scene.hpp"

namespace hitgrid::sandbox {

/// A level of a scene, and the ground on which a crowd walks there.
struct CrowdFloor {
  double elevation = 0;
  Box ground;
};

/// One for each `min_z` of the walls that block walking, the lowest first, and 0 unless some wall's range
/// has it. The floor nearest to 0 has all of `ground`; the others end with their own walls.
std::vector<CrowdFloor> crowd_floors(const Walls& walls, const Box& ground);

/// A straight walk or a rest, in whole steps.
struct RouteLeg {
  Vec2 from;
  Vec2 to;
  std::int64_t first_step = 0;
  int steps = 1;
};

/// The ways that a crowd walks among walls, worked out once from its seed. Each agent goes to and fro along
/// one, so any step can be had at once. A route starts at an even draw from the open ground and bounces off
/// walls as light does, which keeps the crowd even. It depends on no wall that it does not come near.
class CrowdRoutes {
 public:
  /// `ground` must lie within the limits.
  CrowdRoutes(const Crowd& crowd, const Box& ground, const Walls& walls);

  /// True if no open ground was found. The other calls must not be made then.
  bool empty() const { return routes_.empty(); }
  double elevation_of(std::size_t slot) const { return routes_[slot % routes_.size()].elevation; }
  RouteLeg leg_at(std::size_t slot, std::int64_t step) const;

  static constexpr std::size_t legs_in_route = 16;

  struct Route {
    double elevation = 0;
    std::array<Vec2, legs_in_route + 1> corners{};
    std::array<std::uint16_t, legs_in_route + 1> steps{};  ///< When each corner is reached; all 0 if unused.
  };

 private:
  std::uint64_t seed_;
  std::vector<Route> routes_;
};

}  // namespace hitgrid::sandbox
