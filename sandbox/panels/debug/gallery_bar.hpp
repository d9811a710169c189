#pragma once

#include "panels/ui.hpp"

namespace hitgrid::sandbox {

/// While an edge case is open, takes a bar from the top of `room` for the list of cases, Previous and Next.
void gallery_bar(Ui& ui, Box& room);

}  // namespace hitgrid::sandbox
