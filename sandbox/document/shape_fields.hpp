#pragma once

#include <hitgrid/geometry/shape.hpp>

#include "io/toml/archive.hpp"

namespace hitgrid::sandbox {

/// Raises the format of a scene file that uses a kind of shape which format 1 lacks.
void require_format_of(Archive& archive, ShapeKind kind);

/// The field `shape` and those that its kind uses, in the current table of a scene file.
void describe(Archive& archive, Shape& shape);

}  // namespace hitgrid::sandbox
