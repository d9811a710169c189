#pragma once

#include "panels/requests.hpp"
#include "panels/workspace.hpp"

namespace hitgrid::sandbox {

/// Undo, the choice of algorithms, time and the view: what means the same in every workspace.
void add_common_actions(Ui& ui, const Requests& requests, std::vector<Action>& actions);

void toggle_playing(Ui& ui);
/// Pauses, and goes so many steps on or back.
void step_by(Ui& ui, std::int64_t steps);

inline constexpr std::array playback_speeds{0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0};

}  // namespace hitgrid::sandbox
