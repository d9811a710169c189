#pragma once

#include "analysis/sync/view_watch.hpp"
#include "panels/ui.hpp"

namespace hitgrid::sandbox {

/// The selected agent's three positions and its view, then which positions the casts meet.
void sync_inspector(Ui& ui, const ViewWatch& watch);

}  // namespace hitgrid::sandbox
