#include "analysis/sync/receivers.hpp"

#include <algorithm>
#include <utility>

namespace hitgrid::sandbox {
namespace {

/// The index lists a view of up to so many agents sooner than a tree counts it.
constexpr std::size_t quickly_listed = 1000;
/// Building a tree costs about as much as listing each agent so many times.
constexpr std::size_t listings_for_a_tree = 100;

}  // namespace

Slot SlotPool::take() {
  if (free_.empty()) return next_++;
  const Slot slot = free_.back();
  free_.pop_back();
  return slot;
}

Slot Receivers::add(Vec2 position) {
  const Slot slot = slots_.take();
  positions_.set(slot, {position});
  if (tree_) tree_->add(slot, position);
  count_in_block(slot, 1);
  return slot;
}

void Receivers::move(Slot slot, Vec2 position) {
  count_in_block(slot, -1);
  positions_.move(slot, position);
  if (tree_) tree_->move(slot, position);
  count_in_block(slot, 1);
}

void Receivers::remove(Slot slot) {
  count_in_block(slot, -1);
  positions_.remove(slot);
  if (tree_) tree_->remove(slot);
  slots_.give_back(slot);
}

void Receivers::count_in_block(Slot slot, int change) {
  if (view_.kind != ViewKind::blocks) return;
  const auto entry =
      block_counts_.try_emplace(cell_of(positions_.find(slot)->position, view_.block), 0).first;
  entry->second += change;
  if (entry->second == 0) block_counts_.erase(entry);
}

std::size_t Receivers::in_circle(Vec2 centre) {
  if (tree_ && tree_->is_worn()) tree_.reset();
  if (tree_) return tree_->count_around(centre);

  positions_.query(Cast{.shape = Shape::circle(view_.radius), .position = centre}, found_);
  excess_listed_ = std::max(excess_listed_ + found_.size(), quickly_listed) - quickly_listed;
  if (excess_listed_ > listings_for_a_tree * slots_.limit()) {
    std::vector<CountTree::Member> members;
    for (Slot slot = 0; slot < slots_.limit(); ++slot) {
      if (const std::optional<Agent> agent = positions_.find(slot))
        members.push_back({agent->position, slot});
    }
    tree_.emplace(std::move(members), view_.radius);
    excess_listed_ = 0;
  }
  return found_.size();
}

std::size_t Receivers::in_view_of(Vec2 position) {
  if (view_.kind == ViewKind::circle) return in_circle(position);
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
