#pragma once

#include "panels/ui.hpp"
#include "render/sketch.hpp"

namespace hitgrid::sandbox {

inline constexpr double trail_seconds = 10;

/// Where the trailed agents have just been. It goes under the crowd.
void draw_trails(Ui& ui, Sketch& sketch);
/// All of a small scene, those with names while few are in view, and always those that the user picked.
void draw_agent_names(Ui& ui, Sketch& sketch);

void add_teams_to_legend(const Ui& ui, Sketch& sketch);

/// That of its team, or else `otherwise`.
Colour agent_colour(Ui& ui, Slot slot, Colour otherwise);

}  // namespace hitgrid::sandbox
