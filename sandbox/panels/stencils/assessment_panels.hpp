#pragma once

#include "panels/stencils/studio_state.hpp"

namespace hitgrid::sandbox {

/// The fidelity and fairness of what the page is about.
void assessment_rows(const StudioState& studio);

/// All its facings side by side, at one scale. With `choosing`, a click puts one on the stencil canvas.
void facing_strip(const Ui& ui, StudioState& studio, bool choosing);

}  // namespace hitgrid::sandbox
