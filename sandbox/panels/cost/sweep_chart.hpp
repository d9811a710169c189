#pragma once

#include "panels/ui.hpp"

namespace hitgrid::sandbox {

/// The tick of each algorithm against the number of agents, and the button that measures it.
void sweep_chart(Ui& ui);

}  // namespace hitgrid::sandbox
