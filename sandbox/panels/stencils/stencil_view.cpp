#include "panels/stencils/stencil_view.hpp"

#include <algorithm>
#include <hitgrid/geometry/angle.hpp>

#include "document/stencil_design.hpp"
#include "render/outlines.hpp"

namespace hitgrid::sandbox {
namespace {

// Lines closer than this would hide the cells between them.
constexpr double least_grid_points = 5;

}  // namespace

StencilView::StencilView(const Camera& camera, CellSize cell)
    : camera_(camera), cell_(cell), list_(*ImGui::GetWindowDrawList()) {
  list_.PushClipRect(to_im(camera.viewport.min), to_im(camera.viewport.max), true);
}

StencilView::~StencilView() { list_.PopClipRect(); }

Box StencilView::on_screen(const Box& box) const {
  Box screen;
  for (const Vec2 corner : {camera_.to_screen(box.min), camera_.to_screen(box.max)}) {
    screen.include({std::round(corner.x), std::round(corner.y)});
  }
  return screen;
}

Box StencilView::on_screen(Cell from, Cell to) const {
  return on_screen({box_of(from, cell_).min, box_of(to, cell_).max});
}

void StencilView::grid() const {
  if (std::min(cell_.width, cell_.height) * camera_.zoom < pt(least_grid_points)) return;
  const Box& room = camera_.viewport;
  const Cell first = cell_of(camera_.visible().min, cell_);
  const Cell last = cell_of(camera_.visible().max, cell_) + Cell{1, 1};
  // Dark enough to part painted cells, and light enough to show between empty ones.
  const Colour colour = blend(palette::canvas, palette::grid, 0.2).faded(0.7);
  for (std::int64_t column = first.x; column <= last.x; ++column) {
    const double x = std::round(camera_.to_screen(box_of({column, 0}, cell_).min).x);
    fill_box(list_, {{x, room.min.y}, {x + 1, room.max.y}}, colour);
  }
  for (std::int64_t row = first.y; row <= last.y; ++row) {
    const double y = std::round(camera_.to_screen(box_of({0, row}, cell_).min).y);
    fill_box(list_, {{room.min.x, y}, {room.max.x, y + 1}}, colour);
  }
}

void StencilView::cells(const CellSet& cells, Colour colour) const {
  for (const CellRun run : cells.runs()) {
    const Box box = on_screen({run.first, run.dy}, {run.last, run.dy});
    if (box.overlaps(camera_.viewport) && box.size().x * box.size().y > 0) fill_box(list_, box, colour);
  }
}

void StencilView::errors(const ErrorMap& map) const {
  const Vec2 half = map.bounds.size() * (0.5 / std::max(map.side, 1));
  for (int row = 0; row < map.side; ++row) {
    for (int column = 0; column < map.side; ++column) {
      const Vec2 centre = centre_of({}, cell_) + map.centre_of(column, row);
      fill_box(list_, on_screen({centre - half, centre + half}), heat_colour(map, row * map.side + column));
    }
  }
}

void StencilView::true_shape(const Shape& shape, double facing, double width) const {
  for (const Loop& loop : loops_of(PlacedShape(shape, {centre_of({}, cell_), facing}), camera_)) {
    for (std::size_t index = 0; index < loop.size(); ++index) {
      Vec2 from = camera_.to_screen(loop[index]);
      Vec2 to = camera_.to_screen(loop[(index + 1) % loop.size()]);
      if (!clip_segment(from, to, camera_.viewport)) continue;
      stroke_path(list_, std::array{to_im(from), to_im(to)}, palette::outline, pt(width));
    }
  }
}

void StencilView::caster(double facing, double arrow_points) const {
  const Box box = on_screen({}, {});
  stroke_box(list_, box, palette::selected, 0, pt(arrow_points > 10 ? 2 : 1));
  Vec2 ahead = direction_of(facing) * pt(arrow_points);
  if (!camera_.y_down) ahead.y = -ahead.y;
  const Vec2 tail = box.centre() - ahead * 0.45;
  list_.AddTriangleFilled(to_im(box.centre() + ahead * 0.55), to_im(tail + left_of(ahead) * 0.32),
                          to_im(tail - left_of(ahead) * 0.32), palette::selected.packed());
}

Box extent_of(const Drawing& drawing, const std::optional<Shape>& shape, CellSize cell) {
  Box box = box_around(drawing.cells, cell);
  if (!shape) return box;
  const Box around = PlacedShape(*shape, {centre_of({}, cell), drawing.facing}).bounds();
  box.include(around.min);
  box.include(around.max);
  return box;
}

Colour heat_colour(const ErrorMap& map, std::size_t spot) {
  const bool missed = map.missed[spot] > 0;
  return (missed ? palette::missed : palette::extra)
      .faded(0.75 * (missed ? map.missed[spot] : map.added[spot]));
}

}  // namespace hitgrid::sandbox
