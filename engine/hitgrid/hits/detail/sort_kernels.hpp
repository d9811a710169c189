#pragma once

#include <hitgrid/geometry/limits.hpp>
#include <span>

namespace hitgrid::detail {

/// Sorts slots of which no two are equal.
void sort_slots(std::span<Slot> slots);

}  // namespace hitgrid::detail
