#pragma once

#include "panels/stencils/studio.hpp"

namespace hitgrid::sandbox {

/// The fidelity and fairness of what the page is about.
void assessment_rows(const Studio& studio);

/// All its facings side by side, at one scale. With `choosing`, a click puts one on the easel.
void facing_strip(const Ui& ui, Studio& studio, bool choosing);

}  // namespace hitgrid::sandbox
