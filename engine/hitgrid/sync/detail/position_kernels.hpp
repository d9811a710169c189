#pragma once

#include <hitgrid/sync/detail/agent_positions.hpp>
#include <hitgrid/sync/detail/sweep_layout.hpp>
#include <hitgrid/sync/detail/tag.hpp>

/// The loops over all positions, compiled for each instruction set.
namespace hitgrid::detail {

/// Copies the caller's positions, with `nowhere` for the absent. Returns whether all are within the limits.
bool copy_positions(Numbers x, Numbers y, Strided<std::uint8_t> present, std::span<Vec2> out);

/// Finds each slot's cell and packed positions. One that does not walk on the unwrapped ground is left out,
/// in the cell `layout.cell_count()`. Returns whether none is.
bool pack_positions(std::span<const Vec2> before, std::span<const Vec2> now, const SweepLayout& layout,
                    std::uint32_t* cells, PackedMove* moves);

/// Picks pairs of 32-bit numbers in this order, into two columns. It works on up to `max_lanes` more than
/// `count`.
void pick_pairs(const void* pairs, const std::uint32_t* order, std::size_t count, std::uint32_t* firsts,
                std::uint32_t* seconds);

/// Turns an order into tags: a number below `slots` is a walker's slot, and the rest count through `added`.
void tag_order(std::span<std::uint32_t> order, std::uint32_t slots, const Tag* added);

}  // namespace hitgrid::detail
