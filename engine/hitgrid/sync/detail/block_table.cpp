#include <hitgrid/geometry/random.hpp>
#include <hitgrid/hits/detail/memory.hpp>
#include <hitgrid/sync/detail/block_table.hpp>

namespace hitgrid::detail {
namespace {

constexpr std::size_t middle = 4;
constexpr std::size_t opposite(std::size_t place) { return 8 - place; }

/// A block keeps a short list, even when free, but not the room of a crowd that has passed through.
constexpr std::size_t kept_capacity = 16;

}  // namespace

std::size_t BlockTable::Hash::operator()(Cell cell) const noexcept {
  return static_cast<std::size_t>(Random(Random(cell.x).next() + cell.y).next());
}

BlockId BlockTable::obtain(Cell cell, BlockId neighbour) {
  if (const Cell offset = cell - blocks_[neighbour].cell; is_around(offset)) {
    const BlockId linked = blocks_[neighbour].around[middle + offset.y * 3 + offset.x];
    if (linked != no_block) return linked;
  }
  if (const auto found = ids_.find(cell); found != ids_.end()) return found->second;

  if (free_.empty()) {
    free_.push_back(static_cast<BlockId>(blocks_.size()));
    blocks_.emplace_back();
  }
  const BlockId id = free_.back();
  free_.pop_back();
  ids_.emplace(cell, id);
  blocks_[id].cell = cell;
  for (std::size_t place = 0; place < block_offsets.size(); ++place) {
    const auto found = ids_.find(cell + block_offsets[place]);
    if (found == ids_.end()) continue;
    blocks_[id].around[place] = found->second;
    blocks_[found->second].around[opposite(place)] = id;
  }
  return id;
}

void BlockTable::release_if_empty(BlockId id) {
  Block& block = blocks_[id];
  if (block.members.capacity() > 4 * block.members.size() + kept_capacity) block.members.shrink_to_fit();
  if (!block.members.empty() || block.around[middle] == no_block) return;
  for (std::size_t place = 0; place < block_offsets.size(); ++place) {
    blocks_[block.around[place]].around[opposite(place)] = no_block;
  }
  block.around = {};
  ids_.erase(block.cell);
  free_.push_back(id);
}

std::size_t BlockTable::memory_bytes() const {
  // A node of the map holds its entry, a link and perhaps the hash.
  const std::size_t node = sizeof(decltype(ids_)::value_type) + 2 * sizeof(void*);
  std::size_t bytes = bytes_of(blocks_, free_) + ids_.size() * node + ids_.bucket_count() * sizeof(void*);
  for (const Block& block : blocks_) bytes += bytes_of(block.members);
  return bytes;
}

}  // namespace hitgrid::detail
