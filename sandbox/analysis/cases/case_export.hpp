#pragma once

#include <hitgrid/geometry/cell.hpp>
#include <string>

#include "analysis/answers/hit_case.hpp"

namespace hitgrid::sandbox {

/// A whole GoogleTest file that needs only the public library. It expects the hit rule's answer, and gives
/// each agent's reason in a comment. `excerpt` makes the case from a crowd; any text will do as the name.
std::string googletest_case(std::string_view name, const HitCase& hit_case, CellSize cell = {},
                            std::span<const Wall> walls = {});

}  // namespace hitgrid::sandbox
