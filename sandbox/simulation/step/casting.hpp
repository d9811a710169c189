#pragma once

#include "simulation/step/agent_placer.hpp"
#include "simulation/step/frame.hpp"
#include "simulation/step/timeline.hpp"

namespace hitgrid::sandbox {

/// The cast once it has spun for so many steps, at `spin` degrees a second.
Cast spun(Cast cast, double spin, std::int64_t steps);

/// One of the scene's casts, where its anchor, aim and spin put it in the frame. Nothing if its stencil is
/// missing.
std::optional<LiveCast> place_cast(const Scene& scene, std::size_t index, const AgentPlacer& placer,
                                   const Frame& frame);

/// Lists the scene's casts that happen in the frame, but for those with a schedule.
void place_casts(const Scene& scene, const Timeline& timeline, const AgentPlacer& placer,
                 std::optional<std::size_t> selected, Frame& frame);

/// Has a share of the agents cast the scene's shapes. `scans` says that a routine will look at every agent.
void place_load(const Scene& scene, bool scans, Frame& frame);

}  // namespace hitgrid::sandbox
