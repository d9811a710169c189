#include "analysis/stencils/coverage.hpp"

#include <algorithm>

namespace hitgrid::sandbox {

Coverage::Coverage(const CellSet& cells, CellSize cell)
    : cells_(cells), cell_(cell), row_starts_(cells.max().y - cells.min().y + 2) {
  for (const CellRun run : cells.runs()) ++row_starts_[run.dy - cells.min().y + 1];
  for (std::size_t row = 1; row < row_starts_.size(); ++row) row_starts_[row] += row_starts_[row - 1];
}

std::span<const CellRun> Coverage::row(std::int64_t dy) const {
  if (dy < cells_.min().y || dy > cells_.max().y) return {};
  const std::size_t number = dy - cells_.min().y;
  return cells_.runs().subspan(row_starts_[number], row_starts_[number + 1] - row_starts_[number]);
}

// As the caster crosses its cell, an offset of 2.3 cells falls in column 2 for 70% of the way and in column 3
// for the rest. So each end of a run is a ramp one cell wide, and two rows blend likewise.
template <class Ramp>
double Coverage::blend(Vec2 point, Ramp ramp) const {
  const double x = point.x / cell_.width;
  const double y = point.y / cell_.height;
  const double below = std::floor(y);
  const auto along = [&](std::int64_t dy) {
    double sum = 0;
    for (const CellRun run : row(dy)) {
      if (run.first - 1 >= x) break;
      sum += ramp(x - (run.first - 1)) - ramp(x - run.last);
    }
    return sum;
  };
  const auto dy = static_cast<std::int64_t>(below);
  return along(dy) * (1 - (y - below)) + along(dy + 1) * (y - below);
}

double Coverage::chance(Vec2 point) const {
  return blend(point, [](double past) { return std::clamp(past, 0.0, 1.0); });
}

double Coverage::chance_up_to(Vec2 point) const {
  return cell_.width * blend(point, [](double past) {
           const double rising = std::clamp(past, 0.0, 1.0);
           return rising * rising / 2 + std::max(past - 1, 0.0);
         });
}

Sector sector_of(const Stencil& stencil, std::size_t number) {
  const std::span<const Drawing> facings = stencil.facings();
  const double before = number > 0 ? facings[number - 1].facing : facings.back().facing - 360;
  const double after =
      number + 1 < facings.size() ? facings[number + 1].facing : facings.front().facing + 360;
  return {(before + facings[number].facing) / 2, (facings[number].facing + after) / 2};
}

}  // namespace hitgrid::sandbox
