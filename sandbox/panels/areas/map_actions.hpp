#pragma once

#include "panels/workspace.hpp"

namespace hitgrid::sandbox {

/// Replaces the scene with one made from the file. Throws InputError, and then changes nothing.
void open_map(Ui& ui, const std::string& path);
void ask_to_save_areas(Ui& ui);

/// The menu's commands for map files.
void add_map_actions(Ui& ui, std::vector<Action>& actions);

}  // namespace hitgrid::sandbox
