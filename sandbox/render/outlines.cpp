#include "render/outlines.hpp"

#include <algorithm>
#include <hitgrid/geometry/angle.hpp>
#include <numbers>

namespace hitgrid::sandbox {
namespace {

struct ArcFlattener {
  Vec2 centre;
  double radius;
  const Camera& camera;

  // Adds the points after `from`, up to and including `to`.
  void refine(Loop& loop, double from, double to) const {
    const Vec2 end = centre + direction_of(to) * radius;
    const double half_turn = (to - from) / 2 * (std::numbers::pi / 180);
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

std::vector<Loop> loops_of(const PlacedShape& placed, const Camera& camera) {
  std::vector<Loop> loops;
  for (const BorderPart& part : placed.border()) {
    if (loops.empty() || part.is_circle()) loops.emplace_back();
    if (const std::optional<BorderArc>& arc = part.arc) {
      ArcFlattener{arc->centre, arc->radius, camera}.add(loops.back(), arc->bearing_at(0),
                                                         arc->bearing_at(1));
    } else {
      loops.back().push_back(part.start.point);
    }
  }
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
