#pragma once

#include <array>
#include <hitgrid/hits/detail/probe.hpp>

namespace hitgrid::detail {

/// A fan that is a full turn counts as a ring, and a ring without a hole as a circle.
inline ShapeKind outline_kind(const Shape& shape) {
  const ShapeKind kind = shape.kind;
  if (kind == ShapeKind::rect || kind == ShapeKind::cross || (kind == ShapeKind::fan && shape.angle < 360)) {
    return kind;
  }
  return kind != ShapeKind::circle && shape.inner > 0 ? ShapeKind::ring : ShapeKind::circle;
}

/// A quick sketch of where a probe reaches, measured from where it stands. Its directions come from a table,
/// so a length is right only to within `sketch_error` of itself.
struct Outline {
  static constexpr double sketch_error = 0x1p-18;

  explicit Outline(const Probe& probe);

  ShapeKind kind;
  Vec2 forward{1, 0};
  Vec2 edge{-1, 0};  ///< A fan's left edge, as the fan sees it.
  double reach = 0;
  Box box;
};

struct Interval {
  double from;
  double to;
};

/// Narrows an outline, grown by a margin, to one row at a time.
class RowClipper {
 public:
  RowClipper(const Outline& outline, const Shape& shape, double margin);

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
