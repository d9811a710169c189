#include "analysis/stencils/shape_fitting.hpp"
#include "io/encounter/polygon_points.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <hitgrid/geometry/angle.hpp>
#include <hitgrid/geometry/limits.hpp>
#include <hitgrid/stencil/bake.hpp>
#include <numbers>

namespace hitgrid::sandbox {
namespace {

// Of the cells' centres, from the caster's.
struct Extents {
  double reach = 0;
  double ahead = 0;
  double behind = 0;
};

Extents extents_of(const Drawing& drawing, CellSize cell) {
  const Vec2 forward = direction_of(drawing.facing);
  Extents extents;
  for (const CellRun run : drawing.cells.runs()) {
    for (const int x : {run.first, run.last}) {
      const Vec2 centre{x * cell.width, run.dy * cell.height};
      extents = {std::max(extents.reach, length(centre)), std::max(extents.ahead, dot(centre, forward)),
                 std::max(extents.behind, -dot(centre, forward))};
    }
  }
  return extents;
}

// Numbers that a person would type.
double to_three_digits(double value) {
  return std::strtod(fmt::format("{:.3g}", std::clamp(value, -max_coordinate, max_coordinate)).c_str(),
                     nullptr) +
         0.0;
}

Shape to_three_digits(Shape shape) {
  for (const ShapeSize& size : info_of(shape.kind).sizes)
    shape.*size.value = to_three_digits(shape.*size.value);
  std::vector<Vec2> points(shape.points.begin(), shape.points.end());
  for (Vec2& point : points) point = {to_three_digits(point.x), to_three_digits(point.y)};
  shape.points = io::intern_points(points);
  return shape;
}

// The convex hull of the cells' centres, grown by a quarter of a cell, as the caster sees it. The method
// is Andrew's monotone chain.
std::vector<Vec2> hull_of(const Drawing& drawing, CellSize cell) {
  std::vector<Vec2> points;
  for (const CellRun run : drawing.cells.runs()) {
    points.insert(points.end(), {{run.first - 0.25, 1.0 * run.dy}, {run.last + 0.25, 1.0 * run.dy}});
    for (const double x : {run.first, run.last})
      points.insert(points.end(), {{x, run.dy - 0.25}, {x, run.dy + 0.25}});
  }
  std::ranges::sort(points, {}, [](Vec2 point) { return std::pair(point.x, point.y); });
  std::vector<Vec2> hull;
  for (int half = 0; half < 2; ++half) {
    const std::size_t first = hull.size();
    for (const Vec2 point : points) {
      while (hull.size() >= first + 2 && cross(hull.back() - hull.end()[-2], point - hull.back()) <= 0)
        hull.pop_back();
      hull.push_back(point);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  const Vec2 back = direction_of(-drawing.facing);
  for (Vec2& point : hull) point = turned_by({point.x * cell.width, point.y * cell.height}, back);
  return hull;
}

std::size_t differing_cells(const Drawing& drawing, const Shape& shape, CellSize cell) {
  try {
    const CellSet baked = bake_facing(shape, drawing.facing, cell);
    const auto shared =
        std::ranges::count_if(baked.cells(), [&](Cell at) { return drawing.cells.contains(at); });
    return baked.size() + drawing.cells.size() - 2 * static_cast<std::size_t>(shared);
  } catch (const InputError&) {
    return SIZE_MAX;  // Its bake would be past the limit, which the drawing is not.
  }
}

}  // namespace

Shape with_default_sizes(Shape shape, double size) {
  Shape usual{.radius = size, .angle = 90, .length = size, .width = size * 0.4};
  if (shape.kind == ShapeKind::shot) {
    usual = Shape::shot(3 * size, size / 10);
    shape.radius = usual.radius;  // That of another kind would be far too wide.
  }
  for (const ShapeSize& used : info_of(shape.kind).sizes) {
    if (used.required && shape.*used.value == 0) shape.*used.value = usual.*used.value;
  }
  if (info_of(shape.kind).has_points && shape.points.empty()) {
    const std::array<Vec2, 4> trapezoid{{{0, -size / 5}, {size, -size / 2}, {size, size / 2}, {0, size / 5}}};
    shape.points = to_three_digits(Shape::polygon(trapezoid)).points;
  }
  const ShapeSize* inner = info_of(shape.kind).find_size(&Shape::inner);
  shape.inner = inner != nullptr && inner->required ? shape.radius / 2 : 0;
  return shape;
}

Shape default_shape(ShapeKind kind, CellSize cell) {
  return to_three_digits(with_default_sizes({.kind = kind}, 5 * std::max(cell.width, cell.height)));
}

Shape fit_shape(const Drawing& drawing, CellSize cell, ShapeKind kind) {
  if (drawing.cells.empty()) return default_shape(kind, cell);
  const double area = static_cast<double>(drawing.cells.size()) * cell.width * cell.height;
  const double half = std::sqrt(cell.width * cell.height) / 2;
  const Extents extents = extents_of(drawing, cell);
  const double disc = std::sqrt(area / std::numbers::pi);
  const double radius = std::max(extents.reach + half / 4, disc);
  const double ahead = extents.ahead + half;
  const double behind = extents.behind > half ? extents.behind + half : 0;
  const double arm = std::max(ahead, behind);
  switch (kind) {
    case ShapeKind::ring:
      return to_three_digits(Shape::ring(radius, std::sqrt(radius * radius - disc * disc)));
    case ShapeKind::fan: return to_three_digits(Shape::fan(radius, 360 * (disc / radius) * (disc / radius)));
    case ShapeKind::rect: return to_three_digits(Shape::rect(ahead, area / (ahead + behind), behind));
    case ShapeKind::cross:
      return to_three_digits(Shape::cross(arm, 2 * arm - std::sqrt(std::max(0.0, 4 * arm * arm - area))));
    case ShapeKind::polygon: return to_three_digits(Shape::polygon(hull_of(drawing, cell)));
    default: return to_three_digits(Shape::circle(disc));
  }
}

Shape fit_shape(const Drawing& drawing, CellSize cell) {
  Shape best = fit_shape(drawing, cell, ShapeKind::circle);
  std::size_t least = differing_cells(drawing, best, cell);
  for (const ShapeKind kind : {ShapeKind::fan, ShapeKind::rect, ShapeKind::ring, ShapeKind::cross}) {
    const Shape shape = fit_shape(drawing, cell, kind);
    const std::size_t differing = differing_cells(drawing, shape, cell);
    if (differing >= least) continue;
    best = shape;
    least = differing;
  }
  return best;
}

}  // namespace hitgrid::sandbox
