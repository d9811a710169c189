#pragma once

#include "analysis/stencils/coverage.hpp"
#include "analysis/stencils/fidelity.hpp"

namespace hitgrid::sandbox {

/// The deepest point of the shape that the drawing can miss, over the sector and every place of the caster.
WorstAnswer worst_missed(const CellSet& cells, CellSize cell, const Shape& shape, Sector sector);

/// Likewise the farthest point outside the shape that it can hit.
WorstAnswer worst_added(const CellSet& cells, CellSize cell, const Shape& shape, Sector sector);

}  // namespace hitgrid::sandbox
