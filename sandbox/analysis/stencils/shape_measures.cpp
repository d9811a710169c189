#include "analysis/stencils/shape_measures.hpp"

#include <algorithm>
#include <hitgrid/geometry/angle.hpp>
#include <numbers>

namespace hitgrid::sandbox {
namespace {

constexpr double radians_per_degree = std::numbers::pi / 180;

// Circles and rings are fans too.
Shape as_fan(const Shape& shape) {
  if (shape.kind == ShapeKind::fan) return shape;
  return Shape::fan(shape.radius, 360, shape.kind == ShapeKind::ring ? shape.inner : 0);
}

// Anticlockwise; empty for a round shape.
std::vector<Vec2> polygon_of(const Shape& shape) {
  const double half = shape.width / 2;
  switch (shape.kind) {
    case ShapeKind::rect:
      return {{-shape.back, -half}, {shape.length, -half}, {shape.length, half}, {-shape.back, half}};
    case ShapeKind::stencil: return {{}};
    case ShapeKind::cross: break;
    default: return {};
  }
  const double arm = std::max(shape.length, half);
  const double side = std::min(shape.length, half);
  std::vector<Vec2> corners{{arm, -side}, {arm, side}, {side, side}};
  while (corners.size() < 12) corners.push_back(left_of(corners[corners.size() - 3]));
  return corners;
}

int steps_over(double span, double step) {
  return 2 * std::max(4, static_cast<int>(std::ceil(span / step / 2)));
}

// Where a step is sampled, in steps from the start. Each pair is at Gauss's points, and so exact for cubics.
double sample_of(int number) { return (number | 1) + (number % 2 == 0 ? -1 : 1) * std::numbers::inv_sqrt3; }

void add_segment(std::vector<BorderStep>& steps, Vec2 from, Vec2 to, double step) {
  const int count = steps_over(distance(from, to), step);
  const Vec2 along = (to - from) * (1.0 / count);
  for (int number = 0; number < count; ++number) steps.push_back({from + along * sample_of(number), along});
}

// Both arcs step at the same angles, so that their errors cancel however thin the ring.
void add_arcs(std::vector<BorderStep>& steps, const Shape& fan, double step) {
  const int count =
      std::max(steps_over(fan.radius * fan.angle * radians_per_degree, step), steps_over(fan.angle, 4));
  const double turn = fan.angle / count;
  for (int number = 0; number < count; ++number) {
    const Vec2 outwards = direction_of(turn * sample_of(number) - fan.angle / 2);
    const Vec2 along = left_of(outwards) * (turn * radians_per_degree);
    steps.push_back({outwards * fan.radius, along * fan.radius});
    if (fan.inner > 0) steps.push_back({outwards * fan.inner, along * -fan.inner});
  }
}

}  // namespace

double area_of(const Shape& shape) {
  const std::vector<Vec2> corners = polygon_of(shape);
  if (corners.empty()) {
    const Shape fan = as_fan(shape);
    return (fan.radius - fan.inner) * (fan.radius + fan.inner) * fan.angle * radians_per_degree / 2;
  }
  double twice = 0;
  for (std::size_t at = 0; at < corners.size(); ++at)
    twice += cross(corners[at], corners[(at + 1) % corners.size()]);
  return twice / 2;
}

double reach_of(const Shape& shape) {
  const std::vector<Vec2> corners = polygon_of(shape);
  double reach = corners.empty() ? shape.radius : 0;
  for (const Vec2 corner : corners) reach = std::max(reach, length(corner));
  return reach;
}

bool turns_with_facing(const Shape& shape) { return !polygon_of(shape).empty() || as_fan(shape).angle < 360; }

std::vector<BorderStep> border_steps(const Shape& shape, double step) {
  std::vector<BorderStep> steps;
  const std::vector<Vec2> corners = polygon_of(shape);
  for (std::size_t at = 0; at < corners.size(); ++at) {
    add_segment(steps, corners[at], corners[(at + 1) % corners.size()], step);
  }
  if (!corners.empty()) return steps;
  const Shape fan = as_fan(shape);
  add_arcs(steps, fan, step);
  if (fan.angle < 360) {
    const Vec2 left = direction_of(fan.angle / 2);
    const Vec2 right{left.x, -left.y};
    add_segment(steps, right * fan.inner, right * fan.radius, step);
    add_segment(steps, left * fan.radius, left * fan.inner, step);
  }
  return steps;
}

}  // namespace hitgrid::sandbox
