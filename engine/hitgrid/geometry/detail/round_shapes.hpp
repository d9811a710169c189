#pragma once

#include <algorithm>
#include <hitgrid/geometry/angle.hpp>
#include <hitgrid/geometry/detail/shape_geometry.hpp>

/// The circle, the ring and the fan.
namespace hitgrid::detail {

inline double distance_to_ring(double reach, const Shape& shape) {
  return shape.inner > 0 ? std::max(reach - shape.radius, shape.inner - reach) : reach - shape.radius;
}

struct CircleShape {
  static constexpr std::array sizes{ShapeSize{"radius", &Shape::radius, true}};
  static constexpr bool round = true;
  static constexpr auto reach_size = &Shape::radius;

  static double distance(const PlacedShape& placed, Vec2 point) {
    return length(point - placed.pose().origin) - placed.shape().radius;
  }

  static Box bounds(const PlacedShape& placed) {
    return Box{placed.pose().origin, placed.pose().origin}.grown(placed.shape().radius);
  }

  static Border border(const Shape& circle) {
    return {BorderPart::of_arc({.radius = circle.radius}, {"the rim", BorderRole::front})};
  }
};

struct RingShape {
  static constexpr std::array sizes{ShapeSize{"radius", &Shape::radius, true},
                                    ShapeSize{"inner", &Shape::inner, true}};
  static constexpr bool round = true;
  static constexpr auto reach_size = &Shape::radius;

  static double distance(const PlacedShape& placed, Vec2 point) {
    return distance_to_ring(length(point - placed.pose().origin), placed.shape());
  }

  static Box bounds(const PlacedShape& placed) { return CircleShape::bounds(placed); }

  static Border border(const Shape& ring) {
    const BorderPart rim = BorderPart::of_arc({.radius = ring.radius}, {"the outer rim", BorderRole::front});
    if (ring.inner == 0) return {rim};
    return {rim,
            BorderPart::of_arc({.radius = ring.inner, .sense = -1}, {"the inner rim", BorderRole::hole})};
  }
};

struct FanShape {
  static constexpr std::array sizes{ShapeSize{"radius", &Shape::radius, true},
                                    ShapeSize{"angle", &Shape::angle, true},
                                    ShapeSize{"inner", &Shape::inner, false}};
  static constexpr bool round = false;
  static constexpr auto reach_size = &Shape::radius;

  static double distance(const PlacedShape& placed, Vec2 world) {
    const Shape& fan = placed.shape();
    const Vec2 point = on_left_half(placed, world);
    if (fan.angle >= 360) return distance_to_ring(length(point), fan);
    const Vec2 edge = placed.edge();
    const auto to_edge = [&] {
      return length(point - edge * std::clamp(dot(point, edge), fan.inner, std::max(fan.inner, fan.radius)));
    };
    // Straight behind a fan of 0 degrees the cross product is 0 too, hence the second test.
    const bool within_opening = cross(point, edge) >= 0 && (point.x >= 0 || edge.x < 0);
    if (!within_opening) return to_edge();
    const double to_arcs = distance_to_ring(length(point), fan);
    return to_arcs > 0 ? to_arcs : std::max(to_arcs, -to_edge());
  }

  static Box bounds(const PlacedShape& placed) {
    const Shape& fan = placed.shape();
    const Vec2 edge = placed.edge();
    Box box;
    for (const double reach : {fan.inner, fan.radius}) {
      box.include(placed.to_world(edge * reach));
      box.include(placed.to_world(Vec2{edge.x, -edge.y} * reach));
    }
    for (const Vec2 axis : std::array<Vec2, 4>{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}}) {
      if (dot(axis, placed.forward()) >= edge.x) box.include(placed.pose().origin + axis * fan.radius);
    }
    return box;
  }

  // The apex is an inner arc of radius 0.
  static Border border(const Shape& fan) {
    const auto outer_corner = [&](std::string_view name) {
      return BorderName{fan.radius == 0 ? "the apex" : fan.angle == 0 ? "the tip" : name};
    };
    const auto inner_corner = [&](std::string_view name, std::string_view outer) {
      return fan.inner == fan.radius ? outer_corner(outer) : BorderName{fan.inner > 0 ? name : "the apex"};
    };
    const double opening = std::min(fan.angle, 360.0);
    const Vec2 left = direction_of(opening / 2);
    const Vec2 right{left.x, -left.y};
    Border parts{
        {{right * fan.radius, right},
         {left * fan.radius, left},
         BorderArc{.radius = fan.radius, .opening = opening},
         {"the arc", BorderRole::front},
         outer_corner("the right corner")},
        BorderPart::of_segment(left * fan.radius, left * fan.inner, left_of(left),
                               {"the left edge", BorderRole::radial}, outer_corner("the left corner")),
        {{left * fan.inner, left * -1},
         {right * fan.inner, right * -1},
         BorderArc{.radius = fan.inner, .opening = opening, .sense = -1},
         {"the inner arc", BorderRole::hole},
         inner_corner("the inner left corner", "the left corner")},
        BorderPart::of_segment(right * fan.inner, right * fan.radius, left_of(right) * -1,
                               {"the right edge", BorderRole::radial},
                               inner_corner("the inner right corner", "the right corner"))};
    parts[1].seam = parts[3].seam = opening >= 360;
    parts[2].seam = opening >= 360 && fan.inner == 0;
    return parts;
  }
};

/// A `stencil` has cells in place of geometry, and counts as the point where it stands.
struct PointShape {
  static constexpr std::array<ShapeSize, 0> sizes{};
  static constexpr bool round = false;

  static double distance(const PlacedShape& placed, Vec2 point) { return length(placed.to_local(point)); }
  static Box bounds(const PlacedShape& placed) { return {placed.pose().origin, placed.pose().origin}; }
  static Border border(const Shape& /*shape*/) { return {}; }
};

}  // namespace hitgrid::detail
