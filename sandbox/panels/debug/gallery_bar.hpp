#pragma once

#include "panels/workspace.hpp"

namespace hitgrid::sandbox {

/// While an edge case is open, takes a bar from the top of `room` for the list of cases, Previous and Next.
void gallery_bar(Ui& ui, Box& room);

void add_gallery_actions(Ui& ui, std::vector<Action>& actions);

}  // namespace hitgrid::sandbox
