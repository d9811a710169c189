#include "analysis/stencils/fidelity.hpp"

#include <algorithm>
#include <hitgrid/geometry/angle.hpp>
#include <numbers>

#include "analysis/shapes/shape_measures.hpp"
#include "analysis/stencils/coverage.hpp"
#include "analysis/stencils/worst_answer.hpp"

namespace hitgrid::sandbox {
namespace {

// The area of the shape that the drawing hits, in the mean. By Green's theorem it is an integral around the
// border, so the cost follows the border and not the area.
double area_in_both(const Coverage& coverage, std::span<const BorderStep> border, double facing) {
  const Vec2 forward = direction_of(facing);
  double area = 0;
  for (const BorderStep& step : border)
    area += coverage.chance_up_to(turned_by(step.point, forward)) * turned_by(step.along, forward).y;
  return area;
}

// Enough that the shape's tip moves by at most `step` from one to the next.
int turns_over(Sector sector, const Shape& shape, double step) {
  if (!turns_with_facing(shape)) return 1;
  const double in_full_turn = std::max(2 * std::numbers::pi * reach_of(shape) / step, 96.0);
  return std::max(2, static_cast<int>(std::ceil(std::min(in_full_turn, 720.0) * sector.share())));
}

void keep_worse(WorstAnswer& worst, const WorstAnswer& other) {
  if (other.distance > worst.distance) worst = other;
}

}  // namespace

StencilFidelity measure_fidelity(const Stencil& stencil, const Shape& shape, CellSize cell) {
  validate(shape);
  validate(cell);
  const double step = std::min(cell.width, cell.height) / 3;
  const std::vector<BorderStep> border = border_steps(shape, std::max(step / 2, reach_of(shape) / 512));
  StencilFidelity result;
  result.overall.true_area = area_of(shape);
  for (std::size_t number = 0; number < stencil.facings().size(); ++number) {
    const CellSet& cells = stencil.facings()[number].cells;
    const Coverage coverage(cells, cell);
    const Sector sector = sector_of(stencil, number);
    const int turns = turns_over(sector, shape, step);
    double both = 0;
    for (int turn = 0; turn < turns; ++turn)
      both += area_in_both(coverage, border, sector.at((turn + 0.5) / turns));

    Fidelity& facing = result.by_facing.emplace_back();
    const double drawn_area = static_cast<double>(cells.size()) * cell.width * cell.height;
    facing.true_area = result.overall.true_area;
    both = std::clamp(both / turns, 0.0, std::min(facing.true_area, drawn_area));
    facing.missed_area = facing.true_area - both;
    facing.added_area = drawn_area - both;
    facing.worst_missed = worst_missed(cells, cell, shape, sector);
    facing.worst_added = worst_added(cells, cell, shape, sector);

    result.overall.missed_area += facing.missed_area * sector.share();
    result.overall.added_area += facing.added_area * sector.share();
    keep_worse(result.overall.worst_missed, facing.worst_missed);
    keep_worse(result.overall.worst_added, facing.worst_added);
  }
  return result;
}

}  // namespace hitgrid::sandbox
