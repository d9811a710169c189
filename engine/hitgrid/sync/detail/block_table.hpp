#pragma once

#include <algorithm>
#include <array>
#include <hitgrid/geometry/cell.hpp>
#include <hitgrid/geometry/limits.hpp>
#include <unordered_map>
#include <vector>

namespace hitgrid::detail {

using BlockId = std::uint32_t;
/// Stands for every block that is not stored. It is always empty, so that loops need not test for it.
inline constexpr BlockId no_block = 0;

/// The 3 by 3 blocks around one, row by row. Places i and 8 - i are opposite.
inline constexpr std::array<Cell, 9> block_offsets{
    {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {0, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

constexpr bool is_around(Cell offset) {
  return std::max(static_cast<std::uint64_t>(offset.x + 1), static_cast<std::uint64_t>(offset.y + 1)) <= 2;
}

struct Block {
  Cell cell;
  std::vector<Slot> members;
  std::array<BlockId, 9> around{};
};

/// Only the blocks in use, each linked to its neighbours, so that a view needs no search.
class BlockTable {
 public:
  Block& operator[](BlockId id) { return blocks_[id]; }
  const Block& operator[](BlockId id) const { return blocks_[id]; }
  /// The number of blocks in use.
  std::size_t size() const { return ids_.size(); }
  /// Above every id.
  std::size_t id_limit() const { return blocks_.size(); }

  /// Adds the block if it is not there. It is found sooner from a `neighbour`.
  BlockId obtain(Cell cell, BlockId neighbour = no_block);
  /// Frees the block if it has no members. It may be free already. Otherwise it gives back spare room.
  void release_if_empty(BlockId id);

  std::size_t memory_bytes() const;

 private:
  struct Hash {
    std::size_t operator()(Cell cell) const noexcept;
  };

  std::vector<Block> blocks_ = std::vector<Block>(1);
  std::vector<BlockId> free_;
  std::unordered_map<Cell, BlockId, Hash> ids_;
};

}  // namespace hitgrid::detail
