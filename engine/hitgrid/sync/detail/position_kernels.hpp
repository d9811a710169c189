#pragma once

#include <hitgrid/sync/detail/agent_positions.hpp>
#include <hitgrid/sync/detail/sweep_layout.hpp>

/// Plain loops over all positions, which the compiler vectorises for each instruction set.
namespace hitgrid::detail {

/// Copies the caller's positions, with `nowhere` for the absent. Returns whether all are within the limits.
bool copy_positions(Numbers x, Numbers y, Strided<std::uint8_t> present, std::span<Vec2> out);

/// Finds each slot's cell and packed positions. One that does not walk gets the cell `layout.cell_count()`.
/// Returns whether all walk.
bool pack_positions(std::span<const Vec2> before, std::span<const Vec2> now, const SweepLayout& layout,
                    std::uint32_t* cells, PackedMove* moves);

}  // namespace hitgrid::detail
