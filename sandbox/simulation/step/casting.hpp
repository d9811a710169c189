#pragma once

#include "simulation/step/frame.hpp"
#include "simulation/step/population.hpp"
#include "simulation/step/timeline.hpp"

namespace hitgrid::sandbox {

/// The moment that a step shows: that of a logged cast within it, the selected one first, else its own.
double instant_of(const Scene& scene, const Timeline& timeline, std::int64_t step,
                  std::optional<std::size_t> selected);

/// Lists the scene's casts that happen in the frame, each where its anchor and spin have put it.
void place_casts(const Scene& scene, const Population& population, std::optional<std::size_t> selected,
                 Frame& frame);

/// Has a share of the agents cast the scene's shapes. `scans` says that a routine will look at every agent.
void place_load(const Scene& scene, bool scans, Frame& frame);

}  // namespace hitgrid::sandbox
