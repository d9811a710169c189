#pragma once

#include "analysis/explain/agent_answers.hpp"

namespace hitgrid::sandbox {

/// Why one cast hits or misses one agent, under the hit rule and under one routine.
struct Explanation {
  bool hit = false;    ///< By the hit rule, with every filter.
  std::string reason;  ///< "missed: 2.3 degrees outside the left edge"
  bool routine_hit = false;
  std::string
      routine_reason;  ///< "hit by the stencil only: its cell is in, but it stands 7.1 beyond the arc"

  Ruling ruling;  ///< With the wall that hides the agent, if one does. It knows nothing of `limit`.

  /// These two are absent for a `stencil` shape and for a throw out of range.
  std::optional<double> gap;
  std::optional<Vec2> nearest;  ///< The point of the border to which the gap is measured.

  Pose pose;            ///< Where the cast stands; out of range, where it would.
  double distance = 0;  ///< From there to the agent's position.
  double bearing = 0;   ///< Off the facing, in (-180, 180]; positive is to the left.
  Cell cell_offset;     ///< The agent's cell less the cast's.
};

/// Explains `agents[slot]`, at the cost of `agent_answers`. The routine may have a tile line of its own. The
/// measures of a chain are those of the link that decides.
Explanation explain(const Cast& cast, Slot slot, std::span<const Agent> agents, const Routine& routine,
                    const BakeOptions& grid, const CastWalls& walls = {},
                    std::optional<TileLine> routine_lines = {});

/// Only the hit rule's sentence.
std::string reason_for(const Cast& cast, Slot slot, std::span<const Agent> agents, CellSize cell,
                       const CastWalls& walls = {});

}  // namespace hitgrid::sandbox
