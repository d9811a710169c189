#pragma once

#include <hitgrid/geometry/shape.hpp>
#include <hitgrid/stencil/stencil.hpp>

namespace hitgrid::sandbox {

/// A shape of this kind with about the drawing's reach and area, as a start for its true shape. The kind is
/// neither `target` nor `stencil`.
Shape fit_shape(const Drawing& drawing, CellSize cell, ShapeKind kind);

/// Of those with sizes, the one whose bake differs from the drawing in the fewest cells.
Shape fit_shape(const Drawing& drawing, CellSize cell);

/// Five cells long, for where nothing says how large a shape should be.
Shape default_shape(ShapeKind kind, CellSize cell);

/// For a shape whose kind has changed: each required size that is 0, and a polygon without points, gets a
/// value to suit `size`, and the hole starts afresh.
Shape with_default_sizes(Shape shape, double size);

}  // namespace hitgrid::sandbox
