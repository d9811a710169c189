#pragma once

#include <algorithm>
#include <hitgrid/geometry/detail/shape_geometry.hpp>

namespace hitgrid::detail {

/// The ground that a shot's disc sweeps when no wall stops it.
struct ShotShape {
  static constexpr std::array sizes{ShapeSize{"length", &Shape::length, true},
                                    ShapeSize{"radius", &Shape::radius, true}};
  static constexpr bool round = false;

  static double distance(const PlacedShape& placed, Vec2 world) {
    const Vec2 point = placed.to_local(world);
    return length({point.x - std::clamp(point.x, 0.0, placed.shape().length), point.y}) -
           placed.shape().radius;
  }

  static Box bounds(const PlacedShape& placed) {
    Box box{placed.pose().origin, placed.pose().origin};
    box.include(placed.to_world({placed.shape().length, 0}));
    return box.grown(placed.shape().radius);
  }

  static Border border(const Shape& shot) {
    const double end = shot.length;
    const double side = shot.radius;
    return {BorderPart::of_segment({0, -side}, {end, -side}, {0, -1}, {"the right side", BorderRole::side},
                                   {"the start of the right side"}),
            BorderPart::of_arc({{end, 0}, side, 0, 180}, {"the far end", BorderRole::front},
                               {"the end of the right side"}),
            BorderPart::of_segment({end, side}, {0, side}, {0, 1}, {"the left side", BorderRole::side},
                                   {"the end of the left side"}),
            BorderPart::of_arc({{}, side, 180, 180}, {"the near end", BorderRole::back},
                               {"the start of the left side"})};
  }
};

}  // namespace hitgrid::detail
