#pragma once

#include "simulation/step/agent_placer.hpp"
#include "simulation/step/frame.hpp"

namespace hitgrid::sandbox {

/// Lists the scene's casts that happen in the frame, each where its anchor and spin have put it.
void place_casts(const Scene& scene, const AgentPlacer& placer, std::optional<std::size_t> selected,
                 Frame& frame);

/// Has a share of the agents cast the scene's shapes. `scans` says that a routine will look at every agent.
void place_load(const Scene& scene, bool scans, Frame& frame);

}  // namespace hitgrid::sandbox
