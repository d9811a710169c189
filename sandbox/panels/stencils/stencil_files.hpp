#pragma once

#include "panels/stencils/studio.hpp"

namespace hitgrid::sandbox {

/// Both throw InputError, or else show what they opened.
void open_stencils(Ui& ui, Studio& studio, const std::string& path);
void open_skills(Ui& ui, Studio& studio, const std::string& path);

void ask_for_stencils(Ui& ui, Studio& studio);
void ask_for_skills(Ui& ui, Studio& studio);

/// Imports and exports.
void add_stencil_file_actions(Ui& ui, Studio& studio, std::vector<Action>& actions);

}  // namespace hitgrid::sandbox
