#pragma once

#include <algorithm>
#include <numbers>

#include "bench/tick/workload.hpp"

/// The tests that a careful server would put behind a spatial library: dot products, no trigonometry for each
/// agent, and the tightest box or disc to ask the library for. They give the hit rule's answers.
namespace hitgrid::bench {

struct Disc {
  Vec2 centre;
  double radius;
};

inline Vec2 unit_at(double degrees) {
  return {std::cos(degrees * (std::numbers::pi / 180)), std::sin(degrees * (std::numbers::pi / 180))};
}

struct CircleTest {
  Vec2 origin;
  double radius;

  bool hits(Vec2 point, double body = 0) const {
    const double reach = radius + tolerance + body;
    return dot(point - origin, point - origin) <= reach * reach;
  }
  Box box() const { return Box{origin, origin}.grown(radius); }
  Disc disc() const { return {origin, radius}; }
};

/// For a fan of at most 90 degrees.
struct FanTest {
  CircleTest circle;
  Vec2 forward;
  Vec2 edge;

  Vec2 by_edge(Vec2 point) const {
    const Vec2 local{dot(forward, point - circle.origin), std::abs(cross(forward, point - circle.origin))};
    return {dot(edge, local), cross(edge, local)};
  }
  bool hits(Vec2 point) const {
    // Both are computed, so that the caller has one branch to mispredict and not two.
    const bool near = circle.hits(point);
    const bool within_opening = by_edge(point).y <= tolerance;
    return near & within_opening;
  }
  bool hits(Vec2 point, double body) const {
    if (!circle.hits(point, body)) return false;
    const Vec2 place = by_edge(point);
    const Vec2 away{place.x - std::clamp(place.x, 0.0, circle.radius), place.y};
    return place.y <= 0 || dot(away, away) <= (body + tolerance) * (body + tolerance);
  }
  Box box() const {
    Box box{circle.origin, circle.origin};
    for (const double side : {-edge.y, edge.y}) {
      box.include(circle.origin + (forward * edge.x + left_of(forward) * side) * circle.radius);
    }
    for (const Vec2 axis : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
      if (dot(axis, forward) >= edge.x) box.include(circle.origin + axis * circle.radius);
    }
    return box;
  }
  Disc disc() const {
    const double radius = circle.radius / (2 * edge.x);
    return {circle.origin + forward * radius, radius};
  }
};

struct RectTest {
  Vec2 centre;
  Vec2 forward;
  Vec2 half;

  Vec2 beyond(Vec2 point) const {
    return Vec2{std::abs(dot(forward, point - centre)), std::abs(cross(forward, point - centre))} - half;
  }
  bool hits(Vec2 point) const { return std::max(beyond(point).x, beyond(point).y) <= tolerance; }
  bool hits(Vec2 point, double body) const {
    const Vec2 away{std::max(beyond(point).x, 0.0), std::max(beyond(point).y, 0.0)};
    return dot(away, away) <= (body + tolerance) * (body + tolerance);
  }
  Box box() const {
    const Vec2 extent{std::abs(forward.x) * half.x + std::abs(forward.y) * half.y,
                      std::abs(forward.y) * half.x + std::abs(forward.x) * half.y};
    return {centre - extent, centre + extent};
  }
  Disc disc() const { return {centre, length(half)}; }
};

/// Calls `use` with the cast's test, so that the code for each agent holds no choice of shape.
template <class Use>
void with_test(const Cast& cast, const Use& use) {
  const Shape& shape = cast.shape;
  const CircleTest circle{cast.position, shape.radius};
  if (shape.kind == ShapeKind::circle) return use(circle);
  const Vec2 forward = unit_at(cast.facing);
  if (shape.kind == ShapeKind::fan) return use(FanTest{circle, forward, unit_at(shape.angle / 2)});
  use(RectTest{cast.position + forward * (shape.length / 2), forward, {shape.length / 2, shape.width / 2}});
}

/// Covers the rounding of a query's own numbers to floats.
inline double float_slack(Vec2 place) { return 1e-3 + 1.2e-7 * (std::abs(place.x) + std::abs(place.y)); }

}  // namespace hitgrid::bench
