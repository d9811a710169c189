#include <algorithm>
#include <hitgrid/areas/detail/curve.hpp>
#include <hitgrid/geometry/angle.hpp>
#include <hitgrid/geometry/detail/edge.hpp>
#include <numbers>

namespace hitgrid::detail {
namespace {

/// An ellipse thinner than this is a line to within rounding, and dividing by its width would overflow.
constexpr double flat = 1e-12;

/// The nearest point is where the offset from it stands square on the tangent. In one quadrant their
/// product changes sign once, so halving finds it. The outline is parametrised by the half angle's tangent.
double distance_to_ellipse(Vec2 half, Vec2 point) {
  double low = 0;
  double high = 1;
  Vec2 nearest;
  for (int step = 0; step < 60; ++step) {
    const double middle = (low + high) / 2;
    const Vec2 unit = Vec2{1 - middle * middle, 2 * middle} * (1 / (1 + middle * middle));
    nearest = {half.x * unit.x, half.y * unit.y};
    const Vec2 tangent{-half.x * unit.y, half.y * unit.x};
    (dot(point - nearest, tangent) > 0 ? low : high) = middle;
  }
  return distance(point, nearest);
}

}  // namespace

Curve::Curve(const Area& area)
    : centre_(area.frame.centre), forward_(direction_of(area.frame.facing)), half_(area.frame.half_size) {
  if (half_.y > half_.x) {
    std::swap(half_.x, half_.y);
    forward_ = left_of(forward_);
  }
  capsule_ = area.kind == OutlineKind::capsule || half_.x == half_.y || half_.y < flat;
}

Vec2 Curve::fold(Vec2 point) const {
  const Vec2 offset = point - centre_;
  return {std::abs(dot(forward_, offset)), std::abs(cross(forward_, offset))};
}

double Curve::level(Vec2 point) const {
  const Vec2 local = fold(point);
  if (capsule_) return length({std::max(local.x - (half_.x - half_.y), 0.0), local.y}) - half_.y;
  return (length({local.x / half_.x, local.y / half_.y}) - 1) * half_.y;
}

double Curve::clearance(Vec2 point) const {
  const double scaled = level(point);
  if (capsule_ || scaled <= 0) return scaled;
  // The distance to the tangent where the ray from the centre leaves the ellipse.
  const Vec2 local = fold(point);
  const Vec2 normal{local.x / (half_.x * half_.x), local.y / (half_.y * half_.y)};
  const double ratio = scaled / half_.y + 1;
  return std::max({(ratio - 1) * ratio / length(normal), local.x - half_.x, local.y - half_.y});
}

double Curve::distance(Vec2 point) const {
  return capsule_ ? std::abs(level(point)) : distance_to_ellipse(half_, fold(point));
}

bool Curve::holds(Vec2 point) const {
  const double clear = clearance(point);
  return clear <= 0 || (clear <= safe_distance && distance(point) <= tolerance);
}

Vec2 Curve::farthest(Vec2 direction) const {
  const Vec2 unit{dot(forward_, direction), cross(forward_, direction)};
  Vec2 local = Vec2{std::copysign(half_.x - half_.y, unit.x), 0} + unit * half_.y;
  if (!capsule_) {
    const Vec2 stretched{half_.x * unit.x, half_.y * unit.y};
    local = Vec2{half_.x * stretched.x, half_.y * stretched.y} * (1 / length(stretched));
  }
  return centre_ + (forward_ * local.x + left_of(forward_) * local.y);
}

bool Curve::surrounds(const Curve& inner, double gap) const {
  if (capsule_ || inner.capsule_) {
    // An ellipse lies within the capsule of its frame, which is the hull of two discs.
    const Vec2 to_disc = inner.forward_ * (inner.half_.x - inner.half_.y);
    const double outermost = std::max(clearance(inner.centre_ + to_disc), clearance(inner.centre_ - to_disc));
    return outermost + inner.half_.y < -gap;
  }
  // Squeezed so that this is a circle of radius half_.y, the inner one is c + u cos t + v sin t. It keeps
  // within |c| + (|u + v'| + |u - v'|) / 2 of the centre, where v' is v turned by a right angle.
  const auto squeezed = [&](Vec2 offset) {
    return Vec2{dot(forward_, offset) * (half_.y / half_.x), cross(forward_, offset)};
  };
  const Vec2 u = squeezed(inner.forward_ * inner.half_.x);
  const Vec2 turned = left_of(squeezed(left_of(inner.forward_) * inner.half_.y));
  const double longest = (length(u + turned) + length(u - turned)) / 2;
  return length(squeezed(inner.centre_ - centre_)) + longest < half_.y - gap;
}

double Curve::surface() const {
  if (!capsule_) return std::numbers::pi * half_.x * half_.y;
  return std::numbers::pi * half_.y * half_.y + 4 * (half_.x - half_.y) * half_.y;
}

}  // namespace hitgrid::detail
