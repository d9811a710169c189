#pragma once

#include "panels/ui.hpp"

namespace hitgrid::sandbox {

/// A checkbox for each layer in use, by its name, and a list of all 32 in which they are named. It goes under
/// the field `owner`, which has the same bits as a number. True if they changed.
bool layer_checkboxes(Ui& ui, const char* owner, std::uint32_t& bits);

}  // namespace hitgrid::sandbox
