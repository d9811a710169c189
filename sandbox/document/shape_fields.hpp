#pragma once

#include <hitgrid/geometry/shape.hpp>

#include "io/toml/archive.hpp"

namespace hitgrid::sandbox {

/// The field `shape` and those that its kind uses, in the current table of a scene file.
void describe(Archive& archive, Shape& shape);

}  // namespace hitgrid::sandbox
