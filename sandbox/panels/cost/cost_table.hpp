#pragma once

#include "panels/ui.hpp"

namespace hitgrid::sandbox {

/// Every algorithm on the same casts. It fills the room left.
void cost_table(Ui& ui);

}  // namespace hitgrid::sandbox
