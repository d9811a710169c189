#pragma once

#include <hitgrid/walls/walls.hpp>

namespace hitgrid::sandbox {

/// Where a walk is stopped.
struct Contact {
  double share = 0;  ///< Of the way.
  Vec2 normal;       ///< A unit vector away from the wall.
};

/// A walk as its corners, from its start to its end.
using WalkPath = std::vector<Vec2>;

/// One floor as someone on foot meets it. Walkers keep a little off the walls, so that a body is not drawn
/// inside one and rounding cannot take a position across.
class WalkingGround {
 public:
  /// Open ground.
  WalkingGround() = default;
  /// `walls` may be null, and must outlive it. `body` is cut down to what fits between tiles.
  WalkingGround(const Walls* walls, double elevation, double body);

  /// False inside a solid, or nearer to a wall than walkers come.
  bool has_room(Vec2 point) const;
  std::optional<Contact> first_contact(Vec2 from, Vec2 to) const;
  /// Straight at the goal, and along each wall in the way for as long as that brings it nearer. Someone who
  /// was put inside a solid walks straight.
  WalkPath path(Vec2 from, Vec2 goal) const;
  /// The farthest corner of `path` that one straight step can reach.
  Vec2 step(Vec2 from, Vec2 goal) const;

 private:
  const Walls* walls_ = nullptr;
  LineOptions line_;
  double clearance_ = 0;
};

/// Each stretch of a path takes whole steps, so that no step cuts a corner.
double steps_along(const WalkPath& path, double stride);
/// Nothing once the end is reached.
std::optional<Vec2> place_along(const WalkPath& path, double stride, double steps);

/// The walls that block walking, open doors included.
std::vector<const Wall*> walls_to_walkers(const Walls& walls);

}  // namespace hitgrid::sandbox
