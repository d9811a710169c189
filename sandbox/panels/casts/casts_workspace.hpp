#pragma once

#include "panels/workspace.hpp"

namespace hitgrid::sandbox {

std::unique_ptr<Workspace> make_casts_workspace();

}  // namespace hitgrid::sandbox
