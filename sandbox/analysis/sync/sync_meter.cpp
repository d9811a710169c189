#include "analysis/sync/sync_meter.hpp"

#include <algorithm>
#include <hitgrid/geometry/checks.hpp>

namespace hitgrid::sandbox {

SyncMeter::SyncMeter(const SyncPolicy& policy, const View& view) : policy_(policy), view_(view) {
  validate(policy);
  check_size("the view", view.radius);
  validate(view);
}

SyncMeter::SyncMeter(const SyncPolicy& policy, double radius) : SyncMeter(policy, View::circle(radius)) {}

void SyncMeter::sample(Slot slot, double time, Vec2 position) {
  check_slot(slot);
  if (slot >= states_.size()) states_.resize(slot + 1);
  const bool known = states_[slot].started();
  const Vec2 sent_before = last_sent(slot).position;
  if (states_[slot].sample(policy_, time, position)) {
    if (known) count_in_block(sent_before, -1);
    count_in_block(position, 1);
    sent_positions_.set(slot, {position});
    senders_.push_back(slot);
  }
  const double error = distance(position, last_sent(slot).predict(time));
  ++totals_.samples;
  totals_.error_sum += error;
  totals_.error_max = std::max(totals_.error_max, error);
}

void SyncMeter::broadcast() {
  // One sender at a time: a batch would hold every message of a dense crowd in memory.
  for (const Slot sender : senders_) {
    totals_.messages += in_view_of(last_sent(sender).position) - 1;  // The sender is in its own view.
    totals_.messages_to_all += sent_positions_.size() - 1;
  }
  totals_.updates += senders_.size();
  senders_.clear();
}

void SyncMeter::remove(Slot slot) {
  if (slot >= states_.size() || !states_[slot].started()) return;
  count_in_block(last_sent(slot).position, -1);
  states_[slot] = {};
  sent_positions_.remove(slot);
}

void SyncMeter::step(double time, std::span<const Agent> agents, std::span<const std::uint8_t> present) {
  for (Slot slot = 0; slot < std::max(agents.size(), states_.size()); ++slot) {
    if (slot < agents.size() && (present.empty() || present[slot] != 0)) {
      sample(slot, time, agents[slot].position);
    } else {
      remove(slot);
    }
  }
  broadcast();
}

void SyncMeter::count_in_block(Vec2 position, int change) {
  if (view_.kind != ViewKind::blocks) return;
  const auto entry = block_counts_.try_emplace(cell_of(position, view_.block), 0).first;
  entry->second += change;
  if (entry->second == 0) block_counts_.erase(entry);
}

std::size_t SyncMeter::in_view_of(Vec2 position) {
  if (view_.kind == ViewKind::circle) {
    sent_positions_.query(Cast{.shape = Shape::circle(view_.radius), .position = position}, receivers_);
    return receivers_.size();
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
