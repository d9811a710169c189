#pragma once

#include <hitgrid/geometry/hit_rule.hpp>

namespace hitgrid::detail {

/// All that a kind of shape must work out for itself.
struct ShapeGeometry {
  /// From a point of the world; negative inside.
  double (*distance)(const PlacedShape&, Vec2);
  Box (*bounds)(const PlacedShape&);
  /// With its seams.
  Border (*border)(const Shape&);
};

template <class Kind>
concept HasPoints = Kind::has_points;
template <class Kind>
concept HasReach = Kind::reach_size != nullptr;

/// The row of the table for a struct with those three functions, `sizes`, `round` and, if it has points,
/// `has_points`. `reach_size` names the size that a game's rule may lengthen.
template <class Kind>
struct ShapeRow {
  static constexpr ShapeGeometry geometry{Kind::distance, Kind::bounds, Kind::border};

  static constexpr ShapeInfo named(ShapeKind kind, std::string_view name) {
    ShapeInfo info{kind, name, Kind::sizes, Kind::round, HasPoints<Kind>, &geometry};
    if constexpr (HasReach<Kind>) info.reach = Kind::reach_size;
    return info;
  }
};

/// A shape that is symmetric about its facing need only measure points on its left.
inline Vec2 on_left_half(const PlacedShape& placed, Vec2 point) {
  const Vec2 local = placed.to_local(point);
  return {local.x, std::abs(local.y)};
}

}  // namespace hitgrid::detail
