#include "document/stencil_design.hpp"

#include <algorithm>
#include <hitgrid/geometry/angle.hpp>
#include <hitgrid/stencil/checks.hpp>

#include "io/stencils/stencil_export.hpp"

namespace hitgrid::sandbox {
namespace {

bool is_multiple(double angle, double step) { return std::abs(std::remainder(angle, step)) <= same_facing; }

struct Source {
  std::size_t drawing = 0;
  int quarters = 0;
};

// In the order in which `Stencil::authored` prefers them.
Source source_of(const StencilDesign& design, double facing) {
  for (const int quarters : {0, 1, 3, 2}) {
    for (std::size_t index = 0; index < design.drawings.size(); ++index) {
      if (is_multiple(design.drawings[index].facing + 90 * quarters - facing, 360)) return {index, quarters};
    }
  }
  throw InputError("the stencil has no such facing");
}

// Each new cell takes what lay under its centre before the turn.
CellSet turned_by(const CellSet& cells, double degrees, CellSize cell) {
  const Vec2 caster = centre_of({}, cell);
  const Box box = box_around(cells, cell);
  const Vec2 corner{std::max(-box.min.x, box.max.x), std::max(-box.min.y, box.max.y)};
  const auto cells_in_reach = [&](double side) {
    return static_cast<int>(std::min<double>(length(corner) / side + 1, (max_stencil_side - 1) / 2.0));
  };
  const int columns = cells_in_reach(cell.width);
  const int rows = cells_in_reach(cell.height);
  const Vec2 back = direction_of(-degrees);
  std::vector<Cell> turned;
  for (int y = -rows; y <= rows; ++y) {
    for (int x = -columns; x <= columns; ++x) {
      const Vec2 before = back * (x * cell.width) + left_of(back) * (y * cell.height);
      if (cells.contains(cell_of(caster + before, cell))) turned.push_back({x, y});
    }
  }
  return CellSet(turned);
}

Cell mirrored(Cell cell, double facing) {
  switch (std::lround(normal_facing(facing) / 45) % 4) {
    case 0: return {cell.x, -cell.y};
    case 1: return {cell.y, cell.x};
    case 2: return {-cell.x, cell.y};
    default: return {-cell.y, -cell.x};
  }
}

}  // namespace

StencilDesign StencilDesign::of(const Stencil& stencil, std::optional<Shape> true_shape) {
  std::vector<Drawing> fewest = io::fewest_drawings(stencil);
  if (!fewest.empty()) return {std::move(fewest), true, true_shape};
  return {{stencil.facings().begin(), stencil.facings().end()}, false, true_shape};
}

Stencil StencilDesign::stencil() const {
  return quarter_turns ? Stencil::authored(drawings) : Stencil::of_facings(drawings);
}

void StencilDesign::redraw(double facing, const CellSet& cells) {
  const Source source = source_of(*this, facing);
  drawings[source.drawing].cells = cells.turned((4 - source.quarters) % 4);
}

std::vector<double> StencilDesign::linked_to(double facing) const {
  if (!quarter_turns) return {facing};
  std::vector<double> linked;
  for (const int quarters : {0, 1, 2, 3}) {
    const double other = normal_facing(facing + 90 * quarters);
    if (source_of(*this, other).drawing == source_of(*this, facing).drawing) linked.push_back(other);
  }
  return linked;
}

void StencilDesign::unlink(double facing) {
  // A facing without a drawing follows the nearest that has one, so all four need their own.
  const Stencil whole = stencil();
  for (const double other : {facing, facing + 90, facing + 180, facing + 270}) {
    if (quarter_turns && source_of(*this, other).quarters != 0) {
      drawings.push_back({normal_facing(other), whole.at(other)});
    }
  }
}

void StencilDesign::link(double facing) {
  Drawing kept{facing, stencil().at(facing)};
  std::erase_if(drawings, [&](const Drawing& drawing) { return is_multiple(drawing.facing - facing, 90); });
  drawings.push_back(std::move(kept));
  quarter_turns = true;
}

void StencilDesign::set_facing_count(int count, CellSize cell) {
  check_facing_count(count);
  const Stencil before = stencil();
  const double step = 360.0 / count;
  std::erase_if(drawings, [&](const Drawing& drawing) { return !is_multiple(drawing.facing, step); });
  quarter_turns = true;
  for (int number = 0; number < count / 4; ++number) {
    const double facing = 90 + number * step;
    const auto gives_it = [&](const Drawing& drawing) { return is_multiple(drawing.facing - facing, 90); };
    if (std::ranges::any_of(drawings, gives_it)) continue;
    const Drawing& nearest = drawing_at(before, facing);
    drawings.push_back({facing, turned_by(nearest.cells, facing - nearest.facing, cell)});
  }
}

const Drawing& drawing_at(const Stencil& stencil, double facing) {
  const CellSet* cells = &stencil.at(facing);
  return *std::ranges::find_if(stencil.facings(),
                               [&](const Drawing& drawing) { return &drawing.cells == cells; });
}

std::vector<Cell> BrushStroke::cells() const {
  const Cell span = to - from;
  const std::int64_t steps = std::max(std::abs(span.x), std::abs(span.y));
  std::vector<Cell> line;
  for (std::int64_t step = 0; step <= steps; ++step) {
    const double share = step == 0 ? 0 : static_cast<double>(step) / static_cast<double>(steps);
    line.push_back(from + Cell{std::llround(static_cast<double>(span.x) * share),
                               std::llround(static_cast<double>(span.y) * share)});
    if (mirror && is_multiple(*mirror, 45)) line.push_back(mirrored(line.back(), *mirror));
  }
  return line;
}

CellSet brushed(const CellSet& cells, const BrushStroke& stroke) {
  std::vector<CellRun> runs(cells.runs().begin(), cells.runs().end());
  if (!stroke.erases) {
    const CellSet painted(stroke.cells());
    runs.insert(runs.end(), painted.runs().begin(), painted.runs().end());
    return CellSet(std::move(runs));
  }
  for (const Cell cell : stroke.cells()) {
    const auto holder = std::ranges::find_if(
        runs, [&](CellRun run) { return run.dy == cell.y && run.first <= cell.x && cell.x <= run.last; });
    if (holder == runs.end()) continue;
    const auto x = static_cast<std::int32_t>(cell.x);
    const CellRun right{holder->dy, x + 1, holder->last};
    holder->last = x - 1;
    runs.push_back(right);
  }
  return CellSet(std::move(runs));
}

CellSet anchored_at(const CellSet& cells, Cell anchor) {
  if (cells.empty()) return cells;
  // The corners refuse a move past the limit before it could overflow a run.
  const CellSet corners(std::vector{cells.min() - anchor, cells.max() - anchor});
  const auto dx = static_cast<std::int32_t>(corners.min().x - cells.min().x);
  const auto dy = static_cast<std::int32_t>(corners.min().y - cells.min().y);
  std::vector<CellRun> runs;
  for (const CellRun run : cells.runs()) runs.push_back({run.dy + dy, run.first + dx, run.last + dx});
  return CellSet(std::move(runs));
}

Box box_around(const CellSet& cells, CellSize cell) {
  Box box = box_of({}, cell);
  box.include(box_of(cells.min(), cell).min);
  box.include(box_of(cells.max(), cell).max);
  return box;
}

}  // namespace hitgrid::sandbox
