#pragma once

#include "panels/ui.hpp"

namespace hitgrid::sandbox {

/// What A and B make of the selected cast.
void cast_summary(Ui& ui);
/// The selected cast's shape, place, motion and filters.
void cast_properties(Ui& ui);

}  // namespace hitgrid::sandbox
