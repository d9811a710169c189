#include "render/grid_layer.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace hitgrid::sandbox {
namespace {

constexpr double faintest_spacing = 6;  // Points between lines when they have faded out.
constexpr double labelled_spacing = 64;

// Lines on whole pixels stay crisp.
Vec2 crisp(const Camera& camera, Vec2 point) {
  const Vec2 screen = camera.to_screen(point);
  return camera.to_world({std::floor(screen.x) + 0.5, std::floor(screen.y) + 0.5});
}

void draw_lines(Sketch& sketch, double side, double Vec2::* axis) {
  const Box view = sketch.camera().visible();
  double stride = side;
  while (stride < sketch.span(faintest_spacing)) stride *= 10;
  const double strength = std::clamp((stride / sketch.span(faintest_spacing) - 1) / 4, 0.0, 1.0);
  const auto last = static_cast<std::int64_t>(std::floor(view.max.*axis / stride));
  for (auto number = static_cast<std::int64_t>(std::ceil(view.min.*axis / stride)); number <= last;
       ++number) {
    const double opacity = number == 0 ? 0.26 : number % 10 == 0 ? 0.11 + 0.04 * strength : 0.11 * strength;
    Vec2 from = view.min;
    Vec2 to = view.max;
    from.*axis = to.*axis = static_cast<double>(number) * stride;
    if (opacity < 0.015) continue;
    sketch.line(crisp(sketch.camera(), from), crisp(sketch.camera(), to), palette::grid.faded(opacity));
  }
}

void label_cells(Sketch& sketch, CellSize cell) {
  const Box view = sketch.camera().visible();
  const Cell first = cell_of(view.min, cell);
  const Cell last = cell_of(view.max, cell);
  for (std::int64_t row = first.y; row <= last.y; ++row) {
    for (std::int64_t column = first.x; column <= last.x; ++column) {
      const Box box = box_of({column, row}, cell);
      sketch.label({.at = {box.centre().x, sketch.camera().y_down ? box.min.y : box.max.y},
                    .text = fmt::format("{}, {}", column, row),
                    .colour = palette::dim.faded(0.6),
                    .nudge = {0, 10},
                    .small = true,
                    .rank = -10});
    }
  }
}

}  // namespace

void draw_grid(Sketch& sketch, CellSize cell) {
  draw_lines(sketch, cell.width, &Vec2::x);
  draw_lines(sketch, cell.height, &Vec2::y);
  if (std::min(cell.width, cell.height) >= sketch.span(labelled_spacing)) label_cells(sketch, cell);
}

void draw_scale_bar(Sketch& sketch) {
  const Camera& camera = sketch.camera();
  const double longest = sketch.span(120);
  const double decade = std::pow(10.0, std::floor(std::log10(longest)));
  const double size = decade * (longest >= 5 * decade ? 5 : longest >= 2 * decade ? 2 : 1);
  const Vec2 right =
      crisp(camera, camera.to_world(camera.viewport.max - Vec2{1, 1} * (sketch.span(16) * camera.zoom)));
  const Vec2 left = right - Vec2{size, 0};
  const Vec2 tick{0, sketch.span(3)};
  sketch.line(left, right, palette::text.faded(0.8));
  for (const Vec2 end : {left, right}) sketch.line(end - tick, end + tick, palette::text.faded(0.8));
  sketch.label({.at = (left + right) * 0.5,
                .text = fmt::format("{:g}", size),
                .nudge = {0, -13},
                .small = true,
                .boxed = true,
                .rank = 100});
}

}  // namespace hitgrid::sandbox
