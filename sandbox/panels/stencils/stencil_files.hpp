#pragma once

#include "panels/stencils/studio_state.hpp"

namespace hitgrid::sandbox {

/// Both throw InputError, or else show what they opened.
void open_stencils(Ui& ui, StudioState& studio, const std::string& path);
void open_skills(Ui& ui, StudioState& studio, const std::string& path);

void ask_for_stencils(Ui& ui, StudioState& studio);
void ask_for_skills(Ui& ui, StudioState& studio);

/// Imports and exports.
void add_stencil_file_actions(Ui& ui, StudioState& studio, std::vector<Action>& actions);

}  // namespace hitgrid::sandbox
