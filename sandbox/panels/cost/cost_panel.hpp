#pragma once

#include "panels/ui.hpp"

namespace hitgrid::sandbox {

/// Every algorithm on the same casts, and beside it the frame's time by stage.
void cost_panel(Ui& ui);

}  // namespace hitgrid::sandbox
