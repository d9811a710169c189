#pragma once

#include "panels/ui.hpp"

namespace hitgrid::sandbox {

/// The recent frames as stacked bars of their stages, with the median and p99. It fills the room left.
void frame_graph(const Ui& ui);

}  // namespace hitgrid::sandbox
