#pragma once

#include <cstdint>
#include <hitgrid/geometry/vec2.hpp>
#include <span>
#include <vector>

namespace hitgrid {

/// Up to this many members, `assign_slots` gives the best assignment there is.
inline constexpr std::size_t max_optimal_squad = 256;
/// Up to this many, it is sure to keep them apart on their way.
inline constexpr std::size_t max_untangled_squad = 4096;

/// For each slot, the index of the member who takes it. There must be as many slots as members; when one
/// leaves, assign again with one slot fewer, and the ranks close.
///
/// It keeps the sum of *squared* distances low. When no two members can lower that by trading slots, two who
/// walk straight and arrive together never come closer than 0.7 of their distance at the start or the end,
/// whichever is less: a squad that turns about does not collapse. Large squads are solved in overlapping
/// parts.
///
/// To keep a leader in slot 1, leave both out of the call.
std::vector<std::uint32_t> assign_slots(std::span<const Vec2> members, std::span<const Vec2> slots);

}  // namespace hitgrid
