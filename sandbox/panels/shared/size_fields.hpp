#pragma once

#include "panels/ui.hpp"

namespace hitgrid::sandbox {

/// A row for each size that the shape uses, or one for its points. Dragging changes a length by `step` a
/// pixel.
bool size_fields(Ui& ui, Shape& shape, double step);

}  // namespace hitgrid::sandbox
