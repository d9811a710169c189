#pragma once

#include "panels/ui.hpp"

namespace hitgrid::sandbox {

/// The scene's squads, and the casts to hold them against.
void squad_list(Ui& ui, std::size_t& selected);
void squad_inspector(Ui& ui, std::size_t squad);
/// The squad in each pattern, with those whom the selected cast would catch.
void pattern_panel(Ui& ui, std::size_t squad);

}  // namespace hitgrid::sandbox
