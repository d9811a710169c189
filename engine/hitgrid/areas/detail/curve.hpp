#pragma once

#include <hitgrid/areas/area.hpp>

namespace hitgrid::detail {

/// An ellipse or a capsule, exactly. Both are convex, and mirror themselves in the axes of their frame.
class Curve {
 public:
  explicit Curve(const Area& area);

  bool holds(Vec2 point) const;
  /// To the outline, from either side.
  double distance(Vec2 point) const;
  /// A cheap stand-in for the distance, negative inside, that never overstates its size.
  double clearance(Vec2 point) const;
  /// A convex function that is negative inside and positive outside.
  double level(Vec2 point) const;
  /// The point of the outline that reaches farthest in a unit direction.
  Vec2 farthest(Vec2 direction) const;
  /// True only if all of `inner` lies more than `gap` inside. It may miss such a case, though not among
  /// capsules, circles, or ellipses of one centre.
  bool surrounds(const Curve& inner, double gap) const;
  double surface() const;
  Vec2 centre() const { return centre_; }
  /// A unit vector along the longer side.
  Vec2 axis() const { return forward_; }

 private:
  /// In the frame's terms, mirrored into the first quadrant.
  Vec2 fold(Vec2 point) const;

  Vec2 centre_;
  Vec2 forward_;  ///< Along the longer side.
  Vec2 half_;     ///< x is at least y.
  bool capsule_;  ///< Circles and flat ellipses are capsules too, which is the cheaper form.
};

}  // namespace hitgrid::detail
