#pragma once

#include <vector>

#include "analysis/explain/reason_words.hpp"
#include "solvers/routine.hpp"

namespace hitgrid::sandbox {

/// What one routine says of one agent.
struct AgentAnswer {
  bool hit = false;
  bool dropped_by_limit = false;  ///< It would be hit without the cast's `limit`.
  std::string refusal;            ///< Why the routine cannot answer, such as a stencil past the limit.
};

/// Each routine's answer on `agents[slot]`, in their order. Cheap enough for every frame: it reads the other
/// agents only where a `limit` could drop this one, and then once for all routines.
/// The stencil algorithms bake anew at each call, which at the limit of a stencil takes tens of milliseconds.
std::vector<AgentAnswer> agent_answers(const Cast& cast, Slot slot, std::span<const Agent> agents,
                                       std::span<const Routine> routines, const BakeOptions& grid,
                                       const CastWalls& walls = {});

}  // namespace hitgrid::sandbox
