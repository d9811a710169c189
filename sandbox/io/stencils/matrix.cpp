#include <fmt/format.h>

#include <algorithm>

#include "io/stencils/formats.hpp"
#include "io/stencils/matrix.hpp"

namespace hitgrid::io::stencils {
namespace {

CellSet flipped(const CellSet& cells) {
  std::vector<CellRun> runs(cells.runs().begin(), cells.runs().end());
  for (CellRun& run : runs) run.dy = -run.dy;
  return CellSet(std::move(runs));
}

}  // namespace

CellSet on_screen(const CellSet& cells, const Conventions& conventions) {
  return conventions.y_down ? flipped(cells) : cells;
}

double on_screen(double facing, const Conventions& conventions) {
  return conventions.y_down ? 360 - facing : facing;
}

Stencil stencil_of_matrices(std::vector<Drawing> typed, const Conventions& conventions) {
  if (conventions.mirror_diagonals && typed.back().facing == diagonal_facing) {
    // Two mirrorings make a half turn, which `authored` would only take where no quarter turn is at hand.
    const CellSet ahead = typed.back().cells;
    const CellSet behind = flipped(ahead);
    typed.insert(typed.end(), {{225, behind}, {45, behind.turned(2)}, {315, ahead.turned(2)}});
  }
  for (Drawing& drawing : typed)
    drawing = {on_screen(drawing.facing, conventions), on_screen(drawing.cells, conventions)};
  return Stencil::authored(typed);
}

void Matrix::add_fault(std::size_t line, std::string cause) {
  if (!fault_.empty()) return;
  fault_ = std::move(cause);
  fault_line_ = line;
}

void Matrix::add_foreign_value(std::size_t line, std::string_view value) {
  if (!fault_.empty()) return;
  add_fault(line,
            fmt::format("holds {}, but a cell is 0 (miss), 1 (hit), 2 (the caster) or 3 (the caster, hit)",
                        in_quotes(value)));
}

void Matrix::add_row(std::string_view digits, std::size_t line) {
  if (rows_ == 0) columns_ = digits.size();
  if (digits.size() > max_stencil_side || rows_ == max_stencil_side) {
    add_fault(line, "is too large: the limit is 1,025 by 1,025 cells");
  }
  if (!fault_.empty()) return;
  if (digits.size() != columns_) {
    add_fault(line,
              fmt::format("is ragged: this row has {} cells, but the first has {}", digits.size(), columns_));
  }
  for (std::int32_t column = 0; column < std::ssize(digits); ++column) {
    const char digit = digits[column];
    if (digit >= '2' && anchor_) {
      add_fault(line, fmt::format("has two anchors (2 or 3): the first is on line {}", anchor_line_));
    } else if (digit >= '2') {
      anchor_ = Cell{column, rows_};
      anchor_line_ = line;
    }
    if (digit != '1' && digit != '3') continue;
    const bool extends = !runs_.empty() && runs_.back().dy == rows_ && runs_.back().last + 1 == column;
    if (!extends) runs_.push_back({rows_, column, column});
    runs_.back().last = column;
  }
  ++rows_;
}

CellSet Matrix::cells(const std::string& path, std::string_view name) const {
  if (!fault_.empty()) fail({path, fault_line_}, fmt::format("the matrix {} {}", name, fault_));
  if (!anchor_) {
    fail({path, line_}, fmt::format("the matrix {} has no anchor: mark the caster's cell with 2 or 3", name));
  }
  const auto column = static_cast<std::int32_t>(anchor_->x);
  const auto row = static_cast<std::int32_t>(anchor_->y);
  std::vector<CellRun> runs = runs_;
  for (CellRun& run : runs) run = {row - run.dy, run.first - column, run.last - column};
  return CellSet(std::move(runs));
}

std::vector<std::string> matrix_rows(const CellSet& cells) {
  const std::int64_t left = std::min<std::int64_t>(cells.min().x, 0);
  const std::int64_t top = std::max<std::int64_t>(cells.max().y, 0);
  std::vector<std::string> rows(top - std::min<std::int64_t>(cells.min().y, 0) + 1,
                                std::string(std::max<std::int64_t>(cells.max().x, 0) - left + 1, '0'));
  for (const CellRun run : cells.runs()) {
    std::fill_n(rows[top - run.dy].begin() + (run.first - left), run.last - run.first + 1, '1');
  }
  rows[top][-left] += 2;
  return rows;
}

}  // namespace hitgrid::io::stencils
