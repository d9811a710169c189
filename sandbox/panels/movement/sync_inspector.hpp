#pragma once

#include "panels/ui.hpp"
#include "world/movement/view_watch.hpp"

namespace hitgrid::sandbox {

/// The selected agent's three positions and its view, then which positions the casts meet.
void sync_inspector(Ui& ui, const ViewWatch& watch);

}  // namespace hitgrid::sandbox
