#pragma once

#include <algorithm>
#include <hitgrid/geometry/limits.hpp>
#include <hitgrid/geometry/vec2.hpp>
#include <optional>

namespace hitgrid::detail {

/// Beyond this distance from an outline, rounding cannot change an answer.
inline constexpr double safe_distance = 2 * tolerance;

/// One side of a polygon. Every lookup is made of these tests, which is why all of them agree.
struct Edge {
  Vec2 from;
  Vec2 to;

  Vec2 at(double along) const { return from + (to - from) * along; }

  Box bounds() const {
    return {{std::min(from.x, to.x), std::min(from.y, to.y)},
            {std::max(from.x, to.x), std::max(from.y, to.y)}};
  }

  /// Where the edge comes nearest to a point, from 0 to 1.
  double nearest(Vec2 point) const {
    const Vec2 run = to - from;
    const double squared_length = dot(run, run);
    return squared_length > 0 ? std::clamp(dot(point - from, run) / squared_length, 0.0, 1.0) : 0.0;
  }

  double squared_distance(Vec2 point) const {
    const Vec2 offset = (point - from) - (to - from) * nearest(point);
    return dot(offset, offset);
  }

  bool touches(Vec2 point) const { return squared_distance(point) <= tolerance * tolerance; }

  /// Half open, so that a line through a vertex counts it once.
  bool straddles(double y) const { return (from.y > y) != (to.y > y); }

  /// Whether the ray from a point towards +x crosses the edge.
  bool crosses_ray(Vec2 point) const {
    const bool level = straddles(point.y);
    const bool ahead = (cross(to - from, point - from) > 0) == (to.y > from.y);
    return level & ahead;  // No branch: both are a toss of a coin.
  }

  /// The x of the edge's point that is nearest to a height.
  double x_at(double y) const {
    return from.y == to.y ? from.x : at(std::clamp((y - from.y) / (to.y - from.y), 0.0, 1.0)).x;
  }

  /// Where along this edge the other passes from one side of it to the other.
  std::optional<double> crossing(const Edge& other) const {
    const Vec2 run = to - from;
    const Vec2 other_run = other.to - other.from;
    const double before = cross(other_run, from - other.from);
    const double after = cross(other_run, to - other.from);
    if (before * after >= 0 || cross(run, other.from - from) * cross(run, other.to - from) >= 0) return {};
    return before / (before - after);
  }

  /// An end of either edge that lies within `reach` of the other.
  std::optional<Vec2> end_near(const Edge& other, double reach) const {
    for (const Vec2 end : {from, to}) {
      if (other.squared_distance(end) <= reach * reach) return end;
    }
    for (const Vec2 end : {other.from, other.to}) {
      if (squared_distance(end) <= reach * reach) return end;
    }
    return {};
  }
};

}  // namespace hitgrid::detail
