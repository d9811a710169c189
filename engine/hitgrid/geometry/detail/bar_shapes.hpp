#pragma once

#include <algorithm>
#include <hitgrid/geometry/detail/shape_geometry.hpp>

/// The rect, which is one bar, and the cross, which is two.
namespace hitgrid::detail {

/// For a point with y >= 0.
inline double distance_to_bar(Vec2 point, double back, double front, double half_width) {
  const double beyond_end = std::max(point.x - front, -back - point.x);
  const double beyond_side = point.y - half_width;
  if (beyond_end <= 0 && beyond_side <= 0) return std::max(beyond_side, beyond_end);
  return length({std::max(beyond_end, 0.0), std::max(beyond_side, 0.0)});
}

inline void include_bar(Box& box, const PlacedShape& placed, double back, double front, double half_width) {
  for (const double ahead : {-back, front}) {
    for (const double aside : {-half_width, half_width}) box.include(placed.to_world({ahead, aside}));
  }
}

struct RectShape {
  static constexpr std::array sizes{ShapeSize{"length", &Shape::length, true},
                                    ShapeSize{"width", &Shape::width, true},
                                    ShapeSize{"back", &Shape::back, false}};
  static constexpr bool round = false;
  static constexpr auto reach_size = &Shape::length;

  static double distance(const PlacedShape& placed, Vec2 point) {
    const Shape& rect = placed.shape();
    return distance_to_bar(on_left_half(placed, point), rect.back, rect.length, rect.width / 2);
  }

  static Box bounds(const PlacedShape& placed) {
    Box box;
    include_bar(box, placed, placed.shape().back, placed.shape().length, placed.shape().width / 2);
    return box;
  }

  static Border border(const Shape& rect) {
    constexpr BorderName far_end{"the far end", BorderRole::front};
    constexpr BorderName near_end{"the near end", BorderRole::back};
    // A rect without width has ends, but no corners.
    const auto corner = [&](std::string_view name, BorderName end) {
      return rect.width > 0 ? BorderName{name} : end;
    };
    const double side = rect.width / 2;
    return {
        BorderPart::of_segment({rect.length, -side}, {rect.length, side}, {1, 0}, far_end,
                               corner("the far right corner", far_end)),
        BorderPart::of_segment({rect.length, side}, {-rect.back, side}, {0, 1},
                               {"the left side", BorderRole::side}, corner("the far left corner", far_end)),
        BorderPart::of_segment({-rect.back, side}, {-rect.back, -side}, {-1, 0}, near_end,
                               corner("the near left corner", near_end)),
        BorderPart::of_segment({-rect.back, -side}, {rect.length, -side}, {0, -1},
                               {"the right side", BorderRole::side},
                               corner("the near right corner", near_end))};
  }
};

struct CrossShape {
  static constexpr std::array sizes{ShapeSize{"length", &Shape::length, true},
                                    ShapeSize{"width", &Shape::width, true}};
  static constexpr bool round = false;
  static constexpr auto reach_size = &Shape::length;

  /// The far left corner of the front arm. Bars wider than they are long swap roles.
  static Vec2 arm_corner(const Shape& shape) {
    return {std::max(shape.length, shape.width / 2), std::min(shape.length, shape.width / 2)};
  }

  // Folded into the eighth of the plane where x >= y >= 0, a cross is one arm, whose side starts at the
  // notch on the diagonal.
  static double distance(const PlacedShape& placed, Vec2 world) {
    const auto [arm, side] = arm_corner(placed.shape());
    const Vec2 point = on_left_half(placed, world);
    const Vec2 folded{std::max(std::abs(point.x), point.y), std::min(std::abs(point.x), point.y)};
    if (folded.x < side) return std::max(folded.x - arm, -length(folded - Vec2{side, side}));
    return distance_to_bar(folded, arm, arm, side);
  }

  static Box bounds(const PlacedShape& placed) {
    const auto [arm, side] = arm_corner(placed.shape());
    Box box;
    include_bar(box, placed, arm, arm, side);
    include_bar(box, placed, side, side, arm);
    return box;
  }

  static Border border(const Shape& shape) {
    struct Names {
      std::string_view notch, side, corner, tip;
    };
    constexpr std::array<Names, 4> arms{{
        {"the front right notch", "a side of the front arm", "a corner of the front arm",
         "the tip of the front arm"},
        {"the front left notch", "a side of the left arm", "a corner of the left arm",
         "the tip of the left arm"},
        {"the rear left notch", "a side of the rear arm", "a corner of the rear arm",
         "the tip of the rear arm"},
        {"the rear right notch", "a side of the right arm", "a corner of the right arm",
         "the tip of the right arm"},
    }};
    const auto [arm, side] = arm_corner(shape);
    Border parts;
    parts.reserve(3 * arms.size());
    Vec2 ahead{1, 0};
    for (const Names& names : arms) {
      const BorderName tip{names.tip, BorderRole::front};
      const BorderName flank{names.side, BorderRole::side};
      const BorderName corner = side > 0 ? BorderName{names.corner} : tip;
      const Vec2 left = left_of(ahead);
      parts.push_back(BorderPart::of_segment((ahead - left) * side, ahead * arm - left * side, left * -1,
                                             flank, arm > side ? BorderName{names.notch} : corner));
      parts.push_back(
          BorderPart::of_segment(parts.back().end.point, ahead * arm + left * side, ahead, tip, corner));
      parts.push_back(
          BorderPart::of_segment(parts.back().end.point, (ahead + left) * side, left, flank, corner));
      ahead = left;
    }
    return parts;
  }
};

}  // namespace hitgrid::detail
