#pragma once

#include <array>
#include <hitgrid/hits/detail/resolved_cast.hpp>

namespace hitgrid::detail {

/// A fan that is a full turn counts as a ring, and a ring without a hole as a circle.
inline ShapeKind kernel_kind(const Shape& shape) {
  // Without a branch, which among mixed casts would be mispredicted.
  static_assert(ShapeKind::circle == ShapeKind{0} && ShapeKind::ring == ShapeKind{1} &&
                ShapeKind::fan == ShapeKind{2});
  int kind = static_cast<int>(shape.kind);
  kind -= static_cast<int>((kind == 2) & (shape.angle >= 360));
  kind -= static_cast<int>((kind == 1) & (shape.inner <= 0));
  return static_cast<ShapeKind>(kind);
}

/// Roughly where a cast reaches, measured from where it stands. Its directions come from a table, so a length
/// is right only to within `relative_error` of itself. `kernel_error` derives that bound.
struct Footprint {
  static constexpr double relative_error = 0x1p-18;

  explicit Footprint(const ResolvedCast& resolved);

  std::optional<ShapeKind> kind;  ///< That of the kernels that can test it, if any.
  Vec2 forward{1, 0};
  Vec2 edge{-1, 0};  ///< A fan's left edge, as the fan sees it.
  double reach = 0;
  Box box;
};

/// A kernel's distance from the border is wrong by less than this many steps of the grid. With u = 2^-24, the
/// rounding of a float, and L = reach + body, which bounds every length near the border:
///
///   agent and origin are both cut down to whole steps, so their offset errs by under sqrt(2) < 1.5 steps
///   the facing and a fan's edge are each right to 2e-7 < 4u, which moves a point by              8u L
///   converting the offset, the sizes and the body to floats                                      4u L
///   two rotations of 3 roundings in each coordinate, and at most 8 more to the score            20u L
///
/// That is 32u L, and `relative_error` is twice as much. The rule's own tolerance comes on top.
inline double kernel_error(double reach_and_body, double steps_per_unit) {
  return 1.5 + (tolerance + Footprint::relative_error * reach_and_body) * steps_per_unit;
}

struct Interval {
  double from;
  double to;
};

/// Narrows a footprint, grown by a margin, to one row at a time.
class RowClipper {
 public:
  RowClipper(const Footprint& footprint, const Shape& shape, double margin);

  /// Holds every x of the grown shape between two heights. It is empty, or too wide, but never too narrow.
  Interval between(double bottom, double top) const {
    const double height = std::max({bottom, -top, 0.0});
    const double half_chord = std::sqrt(std::max(reach_ * reach_ - height * height, 0.0));
    Interval span{-half_chord, half_chord};
    for (const Side& side : left_)
      span.from = std::max(span.from, side.x + std::min(side.slope * bottom, side.slope * top));
    for (const Side& side : right_)
      span.to = std::min(span.to, side.x + std::max(side.slope * bottom, side.slope * top));
    return span;
  }

 private:
  // A straight side: its x at height 0, and how that changes with height.
  struct Side {
    double x;
    double slope = 0;
  };

  void add_side(std::size_t number, Vec2 outwards, double distance);

  double reach_;
  std::array<Side, 2> left_{{{-unlimited}, {-unlimited}}};
  std::array<Side, 2> right_{{{unlimited}, {unlimited}}};
};

}  // namespace hitgrid::detail
