#include <algorithm>
#include <array>
#include <hitgrid/geometry/angle.hpp>
#include <hitgrid/geometry/hit_rule.hpp>

// Every shape is symmetric about its facing, so the functions here see only the left half: y >= 0.
namespace hitgrid {
namespace {

struct Border {
  double distance;  // Negative inside.
  Vec2 point;
};

Border nearer(const Border& a, const Border& b) {
  return std::abs(a.distance) <= std::abs(b.distance) ? a : b;
}

Border ring_border(Vec2 point, double radius, double inner) {
  const double reach = length(point);
  const Vec2 outwards = reach > 0 ? point * (1 / reach) : Vec2{1, 0};
  if (inner > 0 && inner - reach > reach - radius) return {inner - reach, outwards * inner};
  return {reach - radius, outwards * radius};
}

Border fan_border(Vec2 point, const Shape& fan, Vec2 edge) {
  const Border arcs = ring_border(point, fan.radius, fan.inner);
  if (fan.angle >= 360) return arcs;
  const Vec2 on_edge = edge * std::clamp(dot(point, edge), fan.inner, std::max(fan.inner, fan.radius));
  const double to_edge = distance(point, on_edge);
  // Straight behind a fan of 0 degrees the cross product is 0 too, hence the second test.
  const bool within_opening = cross(point, edge) >= 0 && (point.x >= 0 || edge.x < 0);
  if (!within_opening) return {to_edge, on_edge};
  return arcs.distance > 0 ? arcs : nearer(arcs, {-to_edge, on_edge});
}

Border bar_border(Vec2 point, double back, double front, double half_width) {
  const double beyond_end = std::max(point.x - front, -back - point.x);
  const double beyond_side = point.y - half_width;
  if (beyond_end > 0 || beyond_side > 0) {
    const Vec2 nearest{std::max(-back, std::min(point.x, front)), std::min(point.y, half_width)};
    return {distance(point, nearest), nearest};
  }
  if (beyond_side >= beyond_end) return {beyond_side, {point.x, half_width}};
  return {beyond_end, {point.x - front >= -back - point.x ? front : -back, point.y}};
}

// Folded into the eighth of the plane where x >= y >= 0, a cross is one arm, whose side starts at the
// diagonal.
Border cross_border(Vec2 point, const Shape& shape) {
  const double arm = std::max(shape.length, shape.width / 2);
  const double half_width = std::min(shape.length, shape.width / 2);
  const bool swapped = point.y > std::abs(point.x);
  const Vec2 folded = swapped ? Vec2{point.y, std::abs(point.x)} : Vec2{std::abs(point.x), point.y};
  Border border = bar_border(folded, arm, arm, half_width);
  if (folded.x < half_width) {
    const Vec2 notch{half_width, half_width};
    border = nearer({folded.x - arm, {arm, folded.y}}, {-distance(folded, notch), notch});
  }
  if (swapped) std::swap(border.point.x, border.point.y);
  border.point.x = std::copysign(border.point.x, point.x);
  return border;
}

Border border_of(const Shape& shape, Vec2 edge, Vec2 local) {
  const Vec2 point{local.x, std::abs(local.y)};
  switch (shape.kind) {
    case ShapeKind::circle:
    case ShapeKind::target: return ring_border(point, shape.radius, 0);
    case ShapeKind::ring: return ring_border(point, shape.radius, shape.inner);
    case ShapeKind::fan: return fan_border(point, shape, edge);
    case ShapeKind::rect: return bar_border(point, shape.back, shape.length, shape.width / 2);
    case ShapeKind::cross: return cross_border(point, shape);
    case ShapeKind::stencil: break;
  }
  return {length(point), {}};
}

void include_bar(Box& box, const PlacedShape& placed, double back, double front, double half_width) {
  for (const double ahead : {-back, front}) {
    for (const double aside : {-half_width, half_width}) box.include(placed.to_world({ahead, aside}));
  }
}

void include_fan(Box& box, const PlacedShape& placed) {
  const Shape& fan = placed.shape();
  const Vec2 edge = placed.edge();
  for (const double reach : {fan.inner, fan.radius}) {
    box.include(placed.to_world(edge * reach));
    box.include(placed.to_world(Vec2{edge.x, -edge.y} * reach));
  }
  for (const Vec2 axis : std::array<Vec2, 4>{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}}) {
    if (dot(axis, placed.forward()) >= edge.x) box.include(placed.pose().origin + axis * fan.radius);
  }
}

bool is_round(ShapeKind kind) {
  return kind == ShapeKind::circle || kind == ShapeKind::ring || kind == ShapeKind::target;
}

}  // namespace

PlacedShape::PlacedShape(const Shape& shape, const Pose& pose)
    : shape_(shape),
      pose_(pose),
      forward_(is_round(shape.kind) ? Vec2{1, 0} : direction_of(pose.facing)),
      edge_(shape.kind == ShapeKind::fan ? direction_of(shape.angle / 2) : Vec2{-1, 0}) {}

double PlacedShape::distance(Vec2 point) const { return border_of(shape_, edge_, to_local(point)).distance; }

Vec2 PlacedShape::nearest_on_border(Vec2 point) const {
  const Vec2 local = to_local(point);
  const Vec2 nearest = border_of(shape_, edge_, local).point;
  return to_world({nearest.x, std::copysign(nearest.y, local.y)});
}

Box PlacedShape::bounds() const {
  Box box;
  if (shape_.kind == ShapeKind::fan) {
    include_fan(box, *this);
  } else if (shape_.kind == ShapeKind::rect) {
    include_bar(box, *this, shape_.back, shape_.length, shape_.width / 2);
  } else if (shape_.kind == ShapeKind::cross) {
    include_bar(box, *this, shape_.length, shape_.length, shape_.width / 2);
    include_bar(box, *this, shape_.width / 2, shape_.width / 2, shape_.length);
  } else {
    box = Box{pose_.origin, pose_.origin}.grown(is_round(shape_.kind) ? shape_.radius : 0);
  }
  return box;
}

}  // namespace hitgrid
