#pragma once

#include "panels/ui.hpp"

namespace hitgrid::sandbox {

/// Pauses at the fault's moment, selects its cast and agent, and frames both.
void go_to_fault(Ui& ui, const LoggedFault& fault);

inline Colour colour_of(FaultKind kind) {
  return kind == FaultKind::missed ? palette::missed : palette::extra;
}

}  // namespace hitgrid::sandbox
