#pragma once

#include "panels/ui.hpp"

namespace hitgrid::sandbox {

/// Edits `ui.conventions`.
void convention_fields(Ui& ui);
void conventions_dialog(Ui& ui, bool& open);

}  // namespace hitgrid::sandbox
