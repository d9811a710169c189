#pragma once

#include "panels/ui.hpp"

namespace hitgrid::sandbox {

/// Play, step, speed and the scrubber, then the cost of A and B and the frame time.
void time_strip(Ui& ui, bool drawer_shown);

}  // namespace hitgrid::sandbox
