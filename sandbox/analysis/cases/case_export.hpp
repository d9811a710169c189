#pragma once

#include <hitgrid/geometry/cell.hpp>
#include <string>

#include "analysis/answers/trial.hpp"

namespace hitgrid::sandbox {

/// A whole GoogleTest file that needs only the public library. It expects the hit rule's answer, and gives
/// each agent's reason in a comment. `excerpt` makes the trial from a crowd; any text will do as the name.
std::string googletest_case(std::string_view name, const Trial& trial, CellSize cell = {});

}  // namespace hitgrid::sandbox
