#include <hitgrid/geometry/angle.hpp>
#include <hitgrid/geometry/detail/shape_geometry.hpp>
#include <hitgrid/geometry/hit_rule.hpp>

namespace hitgrid {

PlacedShape::PlacedShape(const Shape& shape, const Pose& pose) : shape_(shape), pose_(pose) {
  const ShapeInfo& info = info_of(shape.kind);
  forward_ = info.round ? Vec2{1, 0} : direction_of(pose.facing);
  edge_ = shape.kind == ShapeKind::fan && shape.angle < 360 ? direction_of(shape.angle / 2) : Vec2{-1, 0};
  distance_ = info.geometry->distance;
}

Vec2 PlacedShape::nearest_on_border(Vec2 point) const {
  return to_world(nearest_border_point(border_of(shape_), to_local(point)).point);
}

Box PlacedShape::bounds() const { return info_of(shape_.kind).geometry->bounds(*this); }

Border PlacedShape::border() const {
  Border border = border_of(shape_);
  for (BorderPart& part : border) {
    for (BorderPoint* end : {&part.start, &part.end}) {
      *end = {to_world(end->point), turned_by(end->outwards, forward_)};
    }
    if (!part.arc) continue;
    part.arc->centre = to_world(part.arc->centre);
    if (!info_of(shape_.kind).round) part.arc->middle += normal_facing(pose_.facing);
  }
  return border;
}

}  // namespace hitgrid
