#pragma once

#include "panels/workspace.hpp"

namespace hitgrid::sandbox {

std::unique_ptr<Workspace> make_stencils_workspace();

}  // namespace hitgrid::sandbox
