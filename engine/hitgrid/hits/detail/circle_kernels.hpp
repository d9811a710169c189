#pragma once

#include <hitgrid/geometry/limits.hpp>
#include <vector>

namespace hitgrid::detail {

/// Agents in floats, measured from a point among them. Each column is a whole number of the widest vectors.
struct NearbyAgents {
  std::vector<Slot> slots;
  std::vector<float> x;
  std::vector<float> y;
  std::vector<float> body;  ///< Empty if none has one.
};

struct NearbyCircle {
  float x, y, radius;
  float band;  ///< A squared distance may be wrong by this much.
  Slot caster;
};

/// Writes the agents that the circle hits, in their order, and returns the end; or null if one is too near
/// the border to tell. `out` needs room for them all.
Slot* write_circle_hits(const NearbyAgents& agents, const NearbyCircle& circle, Slot* out);

}  // namespace hitgrid::detail
