#include "world/movement/sync_meter.hpp"

#include <algorithm>
#include <hitgrid/geometry/detail/checks.hpp>

namespace hitgrid::sandbox {

SyncMeter::SyncMeter(const SyncPolicy& policy, double view) : policy_(policy) {
  validate(policy);
  detail::check_size("the view", view);
  view_.shape = {.kind = ShapeKind::circle, .radius = view};
}

void SyncMeter::sample(Slot slot, double time, Vec2 position) {
  detail::check_slot(slot);
  if (slot >= states_.size()) states_.resize(slot + 1);
  if (states_[slot].sample(policy_, time, position)) {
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
    view_.position = last_sent(sender).position;
    sent_positions_.query(view_, receivers_);
    totals_.messages += receivers_.size() - 1;  // The sender is in its own view.
    totals_.messages_to_all += sent_positions_.size() - 1;
  }
  totals_.updates += senders_.size();
  senders_.clear();
}

void SyncMeter::remove(Slot slot) {
  if (slot >= states_.size()) return;
  states_[slot] = {};
  sent_positions_.remove(slot);
}

}  // namespace hitgrid::sandbox
