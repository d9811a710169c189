#pragma once

#include <hitgrid/stencil/stencil.hpp>

#include "analysis/stencils/error_map.hpp"
#include "panels/kit/widgets.hpp"

namespace hitgrid::sandbox {

/// Draws a stencil inside a panel, clipped to the camera's viewport until the end of the scope. The camera's
/// origin is the corner of the caster's cell.
class StencilView {
 public:
  StencilView(const Camera& camera, CellSize cell);
  StencilView(const StencilView&) = delete;
  StencilView& operator=(const StencilView&) = delete;
  ~StencilView();

  Box on_screen(Cell from, Cell to) const;
  void grid() const;
  void cells(const CellSet& cells, Colour colour) const;
  void errors(const ErrorMap& map) const;
  void true_shape(const Shape& shape, double facing, double width) const;
  /// With an arrow of so many points along the facing.
  void caster(double facing, double arrow_points) const;

 private:
  Box on_screen(const Box& box) const;

  Camera camera_;
  CellSize cell_;
  ImDrawList& list_;
};

/// Around a drawing and, if it has one, its true shape.
Box extent_of(const Drawing& drawing, const std::optional<Shape>& shape, CellSize cell);

/// Clear where the answer is always right.
Colour heat_colour(const ErrorMap& map, std::size_t spot);

}  // namespace hitgrid::sandbox
