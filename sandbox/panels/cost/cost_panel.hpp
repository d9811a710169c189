#pragma once

#include "panels/ui.hpp"

namespace hitgrid::sandbox {

/// The verdict on B against A and their ticks. Its other pages show every algorithm, the ticks against the
/// number of agents, and the frame's time by stage.
void cost_panel(Ui& ui);

}  // namespace hitgrid::sandbox
