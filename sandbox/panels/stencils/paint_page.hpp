#pragma once

#include "panels/stencils/studio.hpp"

namespace hitgrid::sandbox {

/// The scene's stencils, in so much height, with the buttons that add and delete one.
void stencil_list(Ui& ui, Studio& studio, double height);
/// The verdict on the stencil on the easel, its true shape and its facings.
void stencil_inspector(Ui& ui, Studio& studio);
/// In place of the easel while there is nothing to paint on.
void empty_easel(Ui& ui, Studio& studio);
/// `painting` is true while this page is shown.
void add_stencil_actions(Ui& ui, Studio& studio, std::vector<Action>& actions, bool painting);

}  // namespace hitgrid::sandbox
