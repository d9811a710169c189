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

  /// These two are absent for a `stencil` shape and for a throw out of range.
  std::optional<double> gap;
  std::optional<Vec2> nearest;  ///< The point of the border to which the gap is measured.

  Pose pose;            ///< Where the cast stands; out of range, where it would.
  double distance = 0;  ///< From there to the agent's position.
  double bearing = 0;   ///< Off the facing, in (-180, 180]; positive is to the left.
  Cell cell_offset;     ///< The agent's cell less the cast's.
};

/// Explains `agents[slot]`, at the cost of `agent_answers`.
Explanation explain(const Cast& cast, Slot slot, std::span<const Agent> agents, const Routine& routine,
                    const BakeOptions& grid);

/// Only the hit rule's sentence.
std::string reason_for(const Cast& cast, Slot slot, std::span<const Agent> agents, CellSize cell);

}  // namespace hitgrid::sandbox
