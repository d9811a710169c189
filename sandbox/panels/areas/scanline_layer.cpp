#include "panels/areas/scanline_layer.hpp"

#include <algorithm>

#include "panels/areas/area_layer.hpp"

namespace hitgrid::sandbox {
namespace {

Box run_box(const std::vector<AreaRun>& runs, std::size_t run, std::int64_t row, CellSize cell) {
  return {box_of({runs[run].column, row}, cell).min, box_of({runs[run + 1].column - 1, row}, cell).max};
}

void fill_row(Sketch& sketch, const AreaMap& map, const ScanlineTable& table, std::int64_t row,
              double opacity) {
  const std::vector<AreaRun> runs = table.runs(row);
  for (std::size_t run = 0; run + 1 < runs.size(); ++run) {
    if (runs[run].area == no_area) continue;
    sketch.fill(run_box(runs, run, row, table.cell()), colour_of(map.areas()[runs[run].area]).faded(opacity));
  }
}

}  // namespace

bool draw_table_cells(Sketch& sketch, const AreaMap& map, const ScanlineTable& table) {
  if (table.cell().height < sketch.span(2)) return false;
  const Box view = sketch.camera().visible();
  const std::int64_t last = cell_of(view.max, table.cell()).y;
  for (std::int64_t row = cell_of(view.min, table.cell()).y; row <= last; ++row)
    fill_row(sketch, map, table, row, 0.2);
  return true;
}

void draw_table_row(Sketch& sketch, const AreaMap& map, const ScanlineTable& table, Vec2 point) {
  const Box view = sketch.camera().visible();
  const Cell cell = cell_of(point, table.cell());
  const Box here = box_of(cell, table.cell());
  fill_row(sketch, map, table, cell.y, 0.35);
  for (const double y : {here.min.y, here.max.y})
    sketch.line({view.min.x, y}, {view.max.x, y}, palette::outline.faded(0.35));
  const double middle = here.centre().y;
  const double half = std::max(here.size().y / 2, sketch.span(4));
  for (const AreaRun& run : table.runs(cell.y)) {
    const double x = box_of({run.column, cell.y}, table.cell()).min.x;
    sketch.line({x, middle - half}, {x, middle + half}, palette::outline, 2);
    sketch.label({.at = {x, sketch.camera().y_down ? middle - half : middle + half},
                  .text = std::to_string(run.column),
                  .nudge = {0, -11},
                  .small = true,
                  .boxed = true,
                  .rank = 3});
  }
  sketch.outline(here, palette::outline);
  sketch.mark(here.centre(), Mark::disc, palette::outline, 2);
}

std::shared_ptr<const Picture> LookupDifferenceLayer::picture_of(const LookupDifferenceQuestion& question) {
  Picture picture{question.columns, question.rows, {}, false};
  for (const std::uint8_t differs : sample_differences(question))
    picture.pixels.push_back(palette::extra.faded(differs != 0 ? 0.7 : 0));
  return std::make_shared<const Picture>(std::move(picture));
}

void LookupDifferenceLayer::draw(Ui& ui, Sketch& sketch, const std::shared_ptr<const IndexedMap>& indexed,
                                 const ScanlineTable& table) {
  // Samples are fixed to the ground, and reach past the view, so that panning seldom takes them again.
  const double side = std::exp2(std::ceil(std::log2(sketch.span(1.4))));
  const Box view = sketch.camera().visible();
  const auto of_this_table = [&](const std::optional<LookupDifferenceQuestion>& question) {
    return question && question->indexed == indexed && question->table.cell() == table.cell();
  };
  if (!of_this_table(asked_) || side != side_ || !asked_->ground.contains(view.min) ||
      !asked_->ground.contains(view.max)) {
    side_ = side;
    const Box wider = view.grown(sketch.span(48));
    const Cell first = cell_of(wider.min, {side, side});
    const Cell last = cell_of(wider.max, {side, side});
    asked_ = LookupDifferenceQuestion{indexed,
                                      table,
                                      {box_of(first, {side, side}).min, box_of(last, {side, side}).max},
                                      static_cast<int>(last.x - first.x + 1),
                                      static_cast<int>(last.y - first.y + 1)};
  }
  if (!picture_.ask(*asked_)) ui.stay_awake();
  if (picture_.answer() && of_this_table(picture_.question()))
    sketch.picture(*picture_.answer(), picture_.question()->ground);
  sketch.legend({Mark::square, palette::extra, "Exact and scanline differ"});
}

}  // namespace hitgrid::sandbox
