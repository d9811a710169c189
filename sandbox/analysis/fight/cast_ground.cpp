#include "analysis/fight/cast_ground.hpp"

#include <hitgrid/hits/shot.hpp>

#include "analysis/answers/hit_case.hpp"

namespace hitgrid::sandbox {

PlacedShape ground_of(const Cast& cast, const Walls* walls) {
  Shape shape = shape_in_force(cast);
  if (shape.kind == ShapeKind::shot && walls != nullptr && pose_of(cast))
    shape.length = Flight(cast, walls).length();
  return {shape, landing_of(cast)};
}

PlacedShape filled_part(const PlacedShape& whole, double share, std::vector<Vec2>& points) {
  Shape shape = whole.shape();
  const double hole = info_of(shape.kind).find_size(&Shape::inner) != nullptr ? shape.inner : 0;
  if (shape.kind != ShapeKind::shot) shape.radius = hole + (shape.radius - hole) * share;
  shape.length *= share;
  shape.back *= share;
  points.clear();
  for (const Vec2 point : shape.points) points.push_back(point * share);
  shape.points = points;
  return {shape, whole.pose()};
}

Cast rest_of_flight(Cast shot, double flown) {
  shot.forward_offset += flown;
  shot.shape.length = std::max(shot.shape.length - flown, 0.0);
  return shot;
}

}  // namespace hitgrid::sandbox
