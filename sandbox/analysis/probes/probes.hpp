#pragma once

#include <hitgrid/probes/probes.hpp>

namespace hitgrid::sandbox {

/// How far from the border the rounding of floats, or `<` for `<=`, can change an answer.
inline double rounding_of(const Cast& cast, const Agent& agent) {
  return 2 * tolerance + 1e-5 * extent_of(cast.shape) + 3e-7 * length(agent.position);
}

}  // namespace hitgrid::sandbox
