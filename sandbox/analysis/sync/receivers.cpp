#include "analysis/sync/receivers.hpp"

namespace hitgrid::sandbox {

Slot SlotPool::take() {
  if (free_.empty()) return next_++;
  const Slot slot = free_.back();
  free_.pop_back();
  return slot;
}

Slot Receivers::add(Vec2 position) {
  const Slot slot = slots_.take();
  positions_.set(slot, {position});
  count_in_block(slot, 1);
  return slot;
}

void Receivers::move(Slot slot, Vec2 position) {
  count_in_block(slot, -1);
  positions_.move(slot, position);
  count_in_block(slot, 1);
}

void Receivers::remove(Slot slot) {
  count_in_block(slot, -1);
  positions_.remove(slot);
  slots_.give_back(slot);
}

void Receivers::count_in_block(Slot slot, int change) {
  if (view_.kind != ViewKind::blocks) return;
  const auto entry =
      block_counts_.try_emplace(cell_of(positions_.find(slot)->position, view_.block), 0).first;
  entry->second += change;
  if (entry->second == 0) block_counts_.erase(entry);
}

std::size_t Receivers::in_view_of(Vec2 position) {
  if (view_.kind == ViewKind::circle) {
    positions_.query(Cast{.shape = Shape::circle(view_.radius), .position = position}, found_);
    return found_.size();
  }
  const Cell own = cell_of(position, view_.block);
  std::int64_t count = 0;
  for (const std::int64_t column : {own.x - 1, own.x, own.x + 1}) {
    const auto end = block_counts_.upper_bound({column, own.y + 1});
    for (auto block = block_counts_.lower_bound({column, own.y - 1}); block != end; ++block)
      count += block->second;
  }
  return static_cast<std::size_t>(count);
}

}  // namespace hitgrid::sandbox
