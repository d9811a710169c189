#pragma once

#include "panels/shell/refusals.hpp"

namespace hitgrid::sandbox {

/// The menus, the tabs, and the choice of algorithms and cells.
void top_bar(Ui& ui, const Workspaces& workspaces, const Workspace& active,
             const std::vector<Action>& actions, Refusals& refusals);

/// These two take their height off the room, if they have anything to say.
void caption_bar(Ui& ui, Box& room);
void message_bar(Ui& ui, Box& room);

}  // namespace hitgrid::sandbox
