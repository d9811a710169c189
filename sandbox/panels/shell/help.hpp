#pragma once

#include "panels/workspace.hpp"

namespace hitgrid::sandbox {

/// The mouse, and every action that has a key.
void help_dialog(bool& open, const std::vector<Action>& actions);

}  // namespace hitgrid::sandbox
