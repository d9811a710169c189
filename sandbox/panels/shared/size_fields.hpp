#pragma once

#include <hitgrid/geometry/shape.hpp>

namespace hitgrid::sandbox {

/// A row for each size that the shape uses. Dragging changes a length by `step` a pixel.
bool size_fields(Shape& shape, double step);

}  // namespace hitgrid::sandbox
