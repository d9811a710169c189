#include "analysis/sync/sync_meter.hpp"

#include <algorithm>
#include <hitgrid/geometry/checks.hpp>
#include <utility>

namespace hitgrid::sandbox {

SyncMeter::SyncMeter(const SyncPolicy& policy, const View& view) : policy_(policy), view_(view) {
  validate(policy);
  check_size("the view", view.radius);
  validate(view);
}

SyncMeter::SyncMeter(const SyncPolicy& policy, double radius) : SyncMeter(policy, View::circle(radius)) {}

void SyncMeter::sample(Slot slot, double time, Vec2 position, io::MapName map) {
  check_slot(slot);
  if (slot >= agents_.size()) agents_.resize(slot + 1);
  Sender& agent = agents_[slot];
  const bool sends = agent.state.sample(policy_, time, position);
  if (sends) senders_.push_back(slot);
  if (map != agent.map) leave_map(agent);
  agent.map = map;
  if (agent.receiver == no_slot) {
    agent.receiver = maps_.try_emplace(map, view_).first->second.add(last_sent(slot).position);
    ++present_;
  } else if (sends) {
    maps_.at(map).move(agent.receiver, position);
  }
  const double error = distance(position, last_sent(slot).predict(time));
  ++totals_.samples;
  totals_.error_sum += error;
  totals_.error_max = std::max(totals_.error_max, error);
}

void SyncMeter::broadcast() {
  // One sender at a time: a batch would hold every message of a dense crowd in memory.
  for (const Slot sender : senders_) {
    totals_.messages += in_view_of(agents_[sender]) - 1;  // The sender is in its own view.
    totals_.messages_to_all += present_ - 1;
  }
  totals_.updates += senders_.size();
  senders_.clear();
}

void SyncMeter::remove(Slot slot) {
  if (slot >= agents_.size()) return;
  leave_map(agents_[slot]);
  agents_[slot] = {};
}

void SyncMeter::step(double time, std::span<const Agent> agents, std::span<const std::uint8_t> present,
                     std::span<const io::MapName> maps) {
  for (Slot slot = 0; slot < std::max(agents.size(), agents_.size()); ++slot) {
    if (slot < agents.size() && (present.empty() || present[slot] != 0)) {
      sample(slot, time, agents[slot].position, slot < maps.size() ? maps[slot] : io::MapName());
    } else {
      remove(slot);
    }
  }
  broadcast();
}

void SyncMeter::leave_map(Sender& agent) {
  if (agent.receiver == no_slot) return;
  const auto map = maps_.find(agent.map);
  map->second.remove(std::exchange(agent.receiver, no_slot));
  if (map->second.empty()) maps_.erase(map);
  --present_;
}

std::size_t SyncMeter::in_view_of(const Sender& agent) {
  const Vec2 position = agent.state.last_sent().position;
  std::size_t count = 0;
  if (agent.map.blank()) {
    for (auto& [name, receivers] : maps_) count += receivers.in_view_of(position);
    return count;
  }
  for (const io::MapName name : {agent.map, io::MapName()}) {
    if (const auto map = maps_.find(name); map != maps_.end()) count += map->second.in_view_of(position);
  }
  return count;
}

}  // namespace hitgrid::sandbox
