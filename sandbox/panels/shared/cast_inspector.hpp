#pragma once

#include "panels/ui.hpp"

namespace hitgrid::sandbox {

/// What A and B make of the selected cast.
void cast_summary(Ui& ui);
/// Only the selected cast's place and facing, to go above the rest where room is short.
void cast_place(Ui& ui);
/// The selected cast's shape, place, motion and filters.
void cast_properties(Ui& ui, bool with_place = true);

}  // namespace hitgrid::sandbox
