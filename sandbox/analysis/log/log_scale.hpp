#pragma once

#include "io/encounter/encounter.hpp"

namespace hitgrid::sandbox {

/// A round cell of about a fifth of the median cast's size, so that a game in metres and one in centimetres
/// look alike. It is `usual` without casts, and where an authored stencil makes answers depend on the cell.
CellSize cell_for(const io::Encounter& encounter, CellSize usual = {});

}  // namespace hitgrid::sandbox
