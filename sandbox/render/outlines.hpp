#pragma once

#include <hitgrid/geometry/hit_rule.hpp>
#include <hitgrid/stencil/stencil.hpp>

#include "render/sketch.hpp"

/// Curves here are true to a fifth of a pixel wherever they are in view, at any zoom.
namespace hitgrid::sandbox {

std::vector<Loop> loops_of(const PlacedShape& placed, const Camera& camera);

/// Either colour may be left clear.
void draw_shape(Sketch& sketch, const PlacedShape& placed, Colour line, Colour inside = {},
                double width = 1.5);
void draw_circle(Sketch& sketch, Vec2 centre, double radius, Colour line, Colour inside = {},
                 double width = 1);
/// The cells of a stencil whose cast stands in `origin`, with a line around them.
void draw_cells(Sketch& sketch, const CellSet& cells, Cell origin, CellSize size, Colour line, Colour inside);

}  // namespace hitgrid::sandbox
