#pragma once

#include <hitgrid/geometry/cell.hpp>
#include <hitgrid/hits/cast.hpp>
#include <vector>

namespace hitgrid::sandbox {

struct ProbeOptions {
  CellSize cell;  ///< For `stencil` casts.
  /// Also agents well away from the border: behind the cast, beyond it, and where squared distances overflow.
  bool far = false;
};

/// Appends agents on every edge and corner of the cast's shape and to both sides, from 1e-5 to a tenth of its
/// size away, with and without bodies. They are on all layers and within the limits. A throw out of range is
/// probed where it would land.
void add_probes(const Cast& cast, const ProbeOptions& options, std::vector<Agent>& agents);

/// The greatest size of a shape or coordinate of its points, or 1 if all are 0.
double extent_of(const Shape& shape);

}  // namespace hitgrid::sandbox
