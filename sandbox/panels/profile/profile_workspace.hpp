#pragma once

#include "panels/workspace.hpp"

namespace hitgrid::sandbox {

std::unique_ptr<Workspace> make_profile_workspace();

}  // namespace hitgrid::sandbox
