#pragma once

#include "panels/workspace.hpp"

namespace hitgrid::sandbox {

std::unique_ptr<Workspace> make_movement_workspace();

}  // namespace hitgrid::sandbox
