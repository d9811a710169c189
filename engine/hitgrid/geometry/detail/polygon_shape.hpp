#pragma once

#include <algorithm>
#include <hitgrid/geometry/detail/shape_geometry.hpp>

namespace hitgrid::detail {

/// Inside is by the even-odd rule. The outline may cross itself, repeat points or enclose nothing.
struct PolygonShape {
  static constexpr std::array<ShapeSize, 0> sizes{};
  static constexpr bool round = false;
  static constexpr bool has_points = true;

  // Counts the edges that cross the ray from the point along +x. Rounding can miscount only for a point
  // within rounding of an edge, which is hit either way.
  static double distance(const PlacedShape& placed, Vec2 world) {
    const std::span<const Vec2> points = placed.shape().points;
    const Vec2 point = placed.to_local(world);
    double least_square = std::numeric_limits<double>::infinity();
    bool inside = false;
    Vec2 from = points.empty() ? Vec2{} : points.back();
    for (const Vec2 to : points) {
      const Vec2 run = to - from;
      const Vec2 offset = point - from;
      const double along = dot(run, offset);
      const double aside = cross(run, offset);
      // Where `to` is nearest, the next edge measures to it.
      const bool beside = along > 0 && along < dot(run, run);
      least_square = std::min(least_square, beside ? aside * aside / dot(run, run) : dot(offset, offset));
      if ((from.y > point.y) != (to.y > point.y) && (aside > 0) == (run.y > 0)) inside = !inside;
      from = to;
    }
    return inside ? -std::sqrt(least_square) : std::sqrt(least_square);
  }

  static Box bounds(const PlacedShape& placed) {
    Box box;
    for (const Vec2 point : placed.shape().points) box.include(placed.to_world(point));
    return box;
  }

  // Points are numbered from 1 as they were given, though a clockwise outline is walked backwards.
  static Border border(const Shape& polygon) {
    const std::span<const Vec2> points = polygon.points;
    const std::size_t count = points.size();
    double twice_area = 0;
    for (std::size_t at = 0; at < count; ++at) twice_area += cross(points[at], points[(at + 1) % count]);
    Border parts;
    parts.reserve(count);
    for (std::size_t step = 0; step < count; ++step) {
      const std::size_t edge = twice_area < 0 ? count - 1 - step : step;
      std::size_t from = edge;
      std::size_t to = (edge + 1) % count;
      if (twice_area < 0) std::swap(from, to);
      const Vec2 run = points[to] - points[from];
      const double span = length(run);
      // A repeated point makes no edge, unless there is no other.
      if (span == 0 && (step + 1 < count || !parts.empty())) continue;
      parts.push_back(BorderPart::of_segment(
          points[from], points[to], span > 0 ? Vec2{run.y / span, -run.x / span} : Vec2{1, 0},
          {"the edge after point", BorderRole::side, edge + 1}, {"point", BorderRole::corner, from + 1}));
    }
    return parts;
  }
};

}  // namespace hitgrid::detail
