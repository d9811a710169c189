#pragma once

#include "panels/stencils/studio_state.hpp"

namespace hitgrid::sandbox {

/// The scene's stencils, in so much height, with the buttons that add and delete one.
void stencil_list(Ui& ui, StudioState& studio, double height);
/// The verdict on the stencil on the stencil canvas, its true shape and its facings.
void stencil_inspector(Ui& ui, StudioState& studio);
/// In place of the stencil canvas while there is nothing to paint on.
void empty_stencil_canvas(Ui& ui, StudioState& studio);
/// `painting` is true while this page is shown.
void add_stencil_actions(Ui& ui, StudioState& studio, std::vector<Action>& actions, bool painting);

}  // namespace hitgrid::sandbox
