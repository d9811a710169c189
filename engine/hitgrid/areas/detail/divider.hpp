#pragma once

#include <hitgrid/areas/detail/curve.hpp>
#include <hitgrid/geometry/detail/edge.hpp>

namespace hitgrid::detail {

/// Outlines farther apart than this have no contact, whatever the tolerance and the rounding.
inline constexpr double contact_gap = 20 * tolerance;

/// An edge, or a whole curve.
struct Stroke {
  const Curve* curve = nullptr;
  Edge edge{};  ///< Unused for a curve.

  Vec2 middle() const { return curve != nullptr ? curve->centre() : edge.at(0.5); }
  /// Never more than the true distance.
  double least_distance(Vec2 point) const {
    return curve != nullptr ? std::abs(curve->clearance(point)) : std::sqrt(edge.squared_distance(point));
  }
};

/// False only if they are more than `contact_gap` apart.
bool may_meet(const Stroke& first, const Stroke& second);

enum class Side { inside, both, outside };

/// A line or a curve that parts the plane in two.
class Divider {
 public:
  Divider() = default;
  /// The unit `normal` points to the outside.
  Divider(Vec2 point, Vec2 normal) : normal_(normal), offset_(dot(normal, point)) {}
  explicit Divider(const Curve& curve) : curve_(&curve) {}

  /// Negative inside, and never larger than the distance.
  double clearance(Vec2 point) const {
    return curve_ != nullptr ? curve_->clearance(point) : dot(normal_, point) - offset_;
  }
  /// `both` unless the stroke surely keeps `contact_gap` away.
  Side side_of(const Stroke& stroke) const;
  /// Holds at least the points of a stroke on both sides that are on that side, or within `contact_gap` of
  /// it.
  Stroke part_of(Stroke stroke, Side side) const;

 private:
  const Curve* curve_ = nullptr;
  Vec2 normal_;
  double offset_ = 0;
};

}  // namespace hitgrid::detail
