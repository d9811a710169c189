#pragma once

#include "panels/ui.hpp"

namespace hitgrid::sandbox {

/// A few lines: the scene and step, how A and B compare on the selected cast or on all, and why the selected
/// agent is hit or missed.
std::string verdict_text(const Ui& ui);

/// That, the explanation's figures with every digit, and the case as a scene file.
std::string explanation_text(const Ui& ui);

}  // namespace hitgrid::sandbox
