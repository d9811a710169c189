#pragma once

#include "panels/walls/wall_tool.hpp"

namespace hitgrid::sandbox {

/// The settings of the drawing tool, or the fields of the selected wall. False if there is neither.
bool wall_inspector(Ui& ui, WallTool& tool);

}  // namespace hitgrid::sandbox
