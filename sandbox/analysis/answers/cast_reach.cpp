#include "analysis/answers/cast_reach.hpp"

#include <algorithm>
#include <cmath>
#include <hitgrid/hits/agent_index.hpp>

#include "analysis/shapes/shape_measures.hpp"

namespace hitgrid::sandbox {

Cast circle_around(const Cast& cast, const Pose& pose, CellSize cell, double largest_body) {
  const Shape shape = shape_in_force(cast);
  double reach = shape.kind == ShapeKind::shot ? shape.length + shape.radius
                 : info_of(shape.kind).flat    ? reach_of(shape)
                                               : shape.radius;
  if (shape.kind == ShapeKind::chain) reach = cast.limit * (reach + largest_body + reach_slack);
  if (shape.kind == ShapeKind::stencil) {
    for (const Drawing& drawing : cast.stencil->facings()) {
      const Cell low = drawing.cells.min();
      const Cell high = drawing.cells.max();
      reach = std::max(reach, std::hypot(static_cast<double>(std::max(-low.x, high.x)) * cell.width,
                                         static_cast<double>(std::max(-low.y, high.y)) * cell.height));
    }
  }
  return {.shape = Shape::circle(reach + 2 * std::hypot(cell.width, cell.height) + reach_slack),
          .position = pose.origin};
}

}  // namespace hitgrid::sandbox
