#pragma once

#include <hitgrid/geometry/cell.hpp>
#include <hitgrid/hits/cast.hpp>
#include <hitgrid/walls/walls.hpp>
#include <vector>

/// Edge cases for a hit routine, for the programs and the C interface. Not installed.
namespace hitgrid {

struct ProbeOptions {
  CellSize cell;  ///< For `stencil` casts.
  /// Also agents well away from the border: behind the cast, beyond it, and where squared distances overflow.
  bool far_too = false;
  const Walls* walls = nullptr;  ///< Those that the cast meets.
};

/// Appends agents on every edge and corner of the cast's shape and to both sides, from 1e-5 to a tenth of its
/// size away, with and without bodies. They are on all layers and within the limits. A throw out of range is
/// probed where it would land. Others test its bounds on height, and sight past the walls that it covers;
/// a chain gets a trail of links. False if there were too many walls to probe them all.
bool add_probes(const Cast& cast, const ProbeOptions& options, std::vector<Agent>& agents);

/// The greatest size of a shape or coordinate of its points, or 1 if all are 0.
double extent_of(const Shape& shape);

/// Where the cast's shape stands, or for a throw out of range, where it would.
Pose landing_pose(const Cast& cast);

}  // namespace hitgrid
