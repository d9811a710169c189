#pragma once

#include <hitgrid/geometry/shape.hpp>
#include <hitgrid/stencil/stencil.hpp>

namespace hitgrid::sandbox {

/// A shape of this kind with about the drawing's reach and area, as a start for its true shape. The kind is
/// neither `target` nor `stencil`.
Shape fit_shape(const Drawing& drawing, CellSize cell, ShapeKind kind);

/// Of those, the one whose bake differs from the drawing in the fewest cells.
Shape fit_shape(const Drawing& drawing, CellSize cell);

/// Five cells long, for where nothing says how large a shape should be.
Shape handy_shape(ShapeKind kind, CellSize cell);

}  // namespace hitgrid::sandbox
