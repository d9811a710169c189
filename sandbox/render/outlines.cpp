#include "render/outlines.hpp"

#include <algorithm>
#include <hitgrid/geometry/angle.hpp>

namespace hitgrid::sandbox {
namespace {

struct Arc {
  Vec2 centre;
  double radius;
  const Camera& camera;

  // Adds the points after `from`, up to and including `to`.
  void refine(Loop& loop, double from, double to) const {
    const Vec2 end = centre + direction_of(to) * radius;
    const double half_turn = (to - from) / 2 * 0.017453292519943295;
    const double bulge = radius * half_turn * half_turn / 2;
    Box around;
    around.include(loop.back());
    around.include(end);
    if (bulge * camera.zoom < 0.2 || !around.grown(bulge).overlaps(camera.visible())) {
      loop.push_back(end);
      return;
    }
    refine(loop, from, (from + to) / 2);
    refine(loop, (from + to) / 2, to);
  }

  void add(Loop& loop, double from, double to) const {
    loop.push_back(centre + direction_of(from) * radius);
    if (radius <= 0) return;
    constexpr int pieces = 4;
    for (int piece = 0; piece < pieces; ++piece) {
      refine(loop, from + (to - from) * piece / pieces, from + (to - from) * (piece + 1) / pieces);
    }
  }
};

Loop placed_loop(const PlacedShape& placed, Loop local) {
  for (Vec2& point : local) point = placed.to_world(point);
  return local;
}

Loop cross_loop(const Shape& shape) {
  const double arm = std::max(shape.length, shape.width / 2);
  const double half = std::min(shape.length, shape.width / 2);
  Loop loop{{arm, -half}, {arm, half}, {half, half}};
  for (std::size_t index = 0; index < 9; ++index) loop.push_back(left_of(loop[index]));
  return loop;
}

// The stretches of a run's upper or lower side that no cell of the next row covers.
void draw_open_side(Sketch& sketch, const CellSet& cells, CellRun run, int way, const auto& corner,
                    Colour line) {
  const int y = run.dy + (way > 0 ? 1 : 0);
  const std::span<const CellRun> runs = cells.runs();
  auto other =
      std::partition_point(runs.begin(), runs.end(), [&](CellRun next) { return next.dy < run.dy + way; });
  int from = run.first;
  for (; other != runs.end() && other->dy == run.dy + way && other->first <= run.last; ++other) {
    if (other->first > from) sketch.line(corner(from, y), corner(other->first, y), line);
    from = std::max(from, other->last + 1);
  }
  if (from <= run.last) sketch.line(corner(from, y), corner(run.last + 1, y), line);
}

}  // namespace

Loop circle_loop(Vec2 centre, double radius, const Camera& camera) {
  Loop loop;
  Arc{centre, radius, camera}.add(loop, 0, 360);
  return loop;
}

std::vector<Loop> loops_of(const PlacedShape& placed, const Camera& camera) {
  const Shape& shape = placed.shape();
  const Vec2 origin = placed.pose().origin;
  if (shape.kind == ShapeKind::stencil) return {};
  if (shape.kind == ShapeKind::cross) return {placed_loop(placed, cross_loop(shape))};
  if (shape.kind == ShapeKind::rect) {
    return {
        placed_loop(placed, corners_of({{-shape.back, -shape.width / 2}, {shape.length, shape.width / 2}}))};
  }
  if (shape.kind == ShapeKind::fan && shape.angle < 360) {
    const double facing = normal_facing(placed.pose().facing);
    Loop loop;
    Arc{origin, shape.radius, camera}.add(loop, facing - shape.angle / 2, facing + shape.angle / 2);
    Arc{origin, shape.inner, camera}.add(loop, facing + shape.angle / 2, facing - shape.angle / 2);
    return {loop};
  }
  std::vector<Loop> loops{circle_loop(origin, shape.radius, camera)};
  const bool hollow = shape.kind == ShapeKind::fan || shape.kind == ShapeKind::ring;
  if (hollow && shape.inner > 0) loops.push_back(circle_loop(origin, shape.inner, camera));
  return loops;
}

void draw_shape(Sketch& sketch, const PlacedShape& placed, Colour line, Colour inside, double width) {
  if (!placed.bounds().grown(sketch.span(width)).overlaps(sketch.camera().visible())) return;
  const std::vector<Loop> loops = loops_of(placed, sketch.camera());
  if (inside.a > 0) sketch.fill(loops, inside);
  if (line.a == 0) return;
  for (const Loop& loop : loops) sketch.outline(loop, line, width);
}

void draw_circle(Sketch& sketch, Vec2 centre, double radius, Colour line, Colour inside, double width) {
  draw_shape(sketch, PlacedShape(Shape::circle(radius), {centre}), line, inside, width);
}

void draw_cells(Sketch& sketch, const CellSet& cells, Cell origin, CellSize size, Colour line,
                Colour inside) {
  const auto corner = [&](int dx, int dy) { return box_of(origin + Cell{dx, dy}, size).min; };
  for (const CellRun run : cells.runs()) {
    sketch.fill({corner(run.first, run.dy), corner(run.last + 1, run.dy + 1)}, inside);
    if (line.a == 0) continue;
    for (const int x : {run.first, run.last + 1}) sketch.line(corner(x, run.dy), corner(x, run.dy + 1), line);
    for (const int way : {-1, 1}) draw_open_side(sketch, cells, run, way, corner, line);
  }
}

}  // namespace hitgrid::sandbox
