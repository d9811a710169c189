#pragma once

#include <cstdint>
#include <hitgrid/geometry/vec2.hpp>
#include <span>
#include <vector>

namespace hitgrid {

/// Up to this many members, `assign_slots` gives the best assignment there is.
inline constexpr std::size_t max_optimal_squad = 256;

/// For each slot, the index of the member who takes it. There must be as many slots as members; when one
/// leaves, assign again with one slot fewer, and the ranks close.
///
/// It keeps the sum of *squared* distances low. At the least such sum, no two members who walk straight and
/// arrive together ever come closer than 0.7 of their distance at the start or the end, whichever is less: a
/// squad that turns about does not collapse. Larger squads are solved in overlapping parts, in n log n time.
///
/// To keep a leader in slot 1, leave both out of the call.
std::vector<std::uint32_t> assign_slots(std::span<const Vec2> members, std::span<const Vec2> slots);

}  // namespace hitgrid
