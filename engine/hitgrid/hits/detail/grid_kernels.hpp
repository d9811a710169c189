#pragma once

#include <array>
#include <hitgrid/hits/detail/grid_layout.hpp>
#include <hitgrid/hits/detail/targets.hpp>
#include <hitgrid/hits/detail/tasks.hpp>

/// The passes that build a grid, in the widest instructions that the processor has. Each takes a range of
/// members and writes the same places of its arrays. What it writes for an empty slot means nothing.
namespace hitgrid::detail {

/// The longest range for each of the next four.
inline constexpr std::size_t kernel_block = 512;

void find_grid_cells(const Members& members, Range range, const GridLayout& layout, std::uint32_t* keys);
void find_steps(const Members& members, Range range, const GridLayout& layout, std::uint32_t* x,
                std::uint32_t* y);
/// In steps, for a list of members.
void find_bodies(const Members& members, Range range, double scale, float* bodies);
/// For the user's own cells, numbered row by row from `first`.
void find_table_cells(const Members& members, Range range, CellSize size, Cell first, std::int64_t columns,
                      std::uint32_t* keys);

struct ChosenKeys {
  /// The longest range to choose from.
  static constexpr std::size_t most = 2048;

  std::array<std::uint32_t, most + max_lanes> keys;
  std::array<std::uint32_t, most + max_lanes> members;
  std::size_t count;
  std::size_t below;  ///< How many keys lie below those wanted.
};

void choose_keys(const std::uint32_t* keys, Range range, Range wanted, ChosenKeys& chosen);

}  // namespace hitgrid::detail
