#pragma once

#include <hitgrid/geometry/cell.hpp>

#include "render/sketch.hpp"

namespace hitgrid::sandbox {

/// The cells' borders, which fade into every tenth as the view widens, and from close up their coordinates.
void draw_grid(Sketch& sketch, CellSize cell);

/// A bar of a round length in the lower right corner.
void draw_scale_bar(Sketch& sketch);

}  // namespace hitgrid::sandbox
