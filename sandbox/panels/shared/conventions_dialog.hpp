#pragma once

#include "panels/ui.hpp"

namespace hitgrid::sandbox {

/// Edits `ui.conventions`.
void convention_fields(Ui& ui);
/// How files of walls are placed: the size of a tile, an offset, and Tiled's layers.
void wall_file_fields(Ui& ui);
/// A list that is typed with semicolons between its items.
bool list_field(const char* label, std::vector<std::string>& items, const char* placeholder);
void conventions_dialog(Ui& ui, bool& open);

}  // namespace hitgrid::sandbox
