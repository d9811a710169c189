#pragma once

#include <hitgrid/geometry/border.hpp>
#include <hitgrid/geometry/limits.hpp>
#include <hitgrid/geometry/shape.hpp>
#include <hitgrid/geometry/vec2.hpp>

namespace hitgrid {

/// Where a shape stands and which way it looks.
struct Pose {
  Vec2 origin{};
  double facing = 0;

  friend constexpr bool operator==(const Pose&, const Pose&) = default;
};

/// A shape in its place, and the one definition of a hit that every exact algorithm must match.
/// A `target` counts as its circle. A `stencil` has no geometry here, and counts as a point.
class PlacedShape {
 public:
  PlacedShape(const Shape& shape, const Pose& pose);

  /// The hit rule.
  bool hits(Vec2 position, double body = 0) const { return distance(position) <= body + tolerance; }

  /// By how much a body misses, or if negative, how deep the hit is.
  double gap(Vec2 position, double body = 0) const { return distance(position) - body; }

  /// The distance to the shape; inside it, minus the distance to its border.
  double distance(Vec2 point) const { return distance_(*this, point); }

  /// The point of the border to which `distance` measures.
  Vec2 nearest_on_border(Vec2 point) const;

  /// The smallest box around the shape, to within rounding.
  Box bounds() const;

  /// The shape's border, in the world.
  Border border() const;

  /// A point as the shape sees it: x ahead, y to the left. Round shapes ignore their facing and look along
  /// +x.
  Vec2 to_local(Vec2 point) const {
    const Vec2 offset = point - pose_.origin;
    return {dot(forward_, offset), cross(forward_, offset)};
  }
  Vec2 to_world(Vec2 local) const { return pose_.origin + turned_by(local, forward_); }

  const Shape& shape() const { return shape_; }
  const Pose& pose() const { return pose_; }
  Vec2 forward() const { return forward_; }
  /// The unit vector of a fan's left edge, in local terms.
  Vec2 edge() const { return edge_; }

 private:
  Shape shape_;
  Pose pose_;
  Vec2 forward_;
  Vec2 edge_;
  double (*distance_)(const PlacedShape&, Vec2);
};

}  // namespace hitgrid
