#include "simulation/movement/sync_system.hpp"

#include <algorithm>

namespace hitgrid::sandbox {
namespace {

/// On a slow network each agent can have many updates under way, so fewer are followed.
std::size_t sample_limit(const NetworkConditions& network) {
  constexpr double most_updates_under_way = 2e6;
  const double seconds = 2 * network.latency + network.interpolation + network.stall_length;
  return std::min(most_synced,
                  static_cast<std::size_t>(most_updates_under_way / (seconds * steps_per_second + 1)));
}

}  // namespace

void SyncSystem::update(const Scene& scene, Frame& frame, bool stepped, Profiler& profiler) {
  const SyncSetup& sync = scene.movement.sync;
  if (!sync.on) {
    if (step_) *this = {};
    frame.believed = std::vector<Agent>();
    return;
  }
  const Profiler::Zone zone(profiler, "sync");
  const bool carries_on =
      step_ == frame.step - (stepped ? 1 : 0) && slot_count_ == frame.agents.size() && focus_ == sync.focus;
  if (!carries_on) {
    *this = {};
    slot_count_ = frame.agents.size();
    focus_ = sync.focus;
    trails_ = std::make_shared<TrailLog>();
  }
  if (step_ != frame.step) advance(sync, frame);

  frame.a_uses_believed = sync.a_on_server;
  frame.b_uses_believed = sync.b_on_server;
  frame.believed.clear();
  if (!sync.a_on_server && !sync.b_on_server) return;
  frame.believed = frame.agents;
  const std::span<const Slot> slots = sample_.slots();
  for (Slot lane = 0; lane < slots.size(); ++lane) {
    if (slots[lane] != no_slot) frame.believed[slots[lane]].position = network_.server_positions()[lane];
  }
}

void SyncSystem::advance(const SyncSetup& sync, const Frame& frame) {
  step_.reset();  // If the network refuses this step, the next starts afresh.
  sample_.update(frame, sync.focus, sample_limit(sync.network));
  const std::span<const Slot> slots = sample_.slots();
  std::vector<Vec2> truth(slots.size());
  for (Slot lane = 0; lane < slots.size(); ++lane) {
    if (slots[lane] != no_slot) truth[lane] = frame.agents[slots[lane]].position;
  }
  network_.step(network_time(frame.step), truth, sync.policy, sync.network, sample_.present());
  step_ = frame.step;

  if (!TrailLog::wants(frame.step, slots.size())) return;
  std::vector<TrailLog::Entry> entries(slots.size());
  for (Slot lane = 0; lane < slots.size(); ++lane) {
    if (slots[lane] != no_slot) entries[lane] = {slots[lane], in_lane(frame, lane)};
  }
  trails_->record(frame.step, std::move(entries));
}

SyncedPosition SyncSystem::in_lane(const Frame& frame, Slot lane) const {
  return {frame.agents[sample_.slots()[lane]].position, network_.server_positions()[lane],
          network_.observed_positions()[lane]};
}

std::optional<SyncedPosition> SyncSystem::position_of(const Frame& frame, Slot slot) const {
  const Slot lane = sample_.lane_of(slot);
  if (!step_ || lane == no_slot || !frame.exists(slot)) return std::nullopt;
  return in_lane(frame, lane);
}

std::vector<TrailPoint> SyncSystem::trail(const Frame& frame, Slot slot) const {
  const std::optional<SyncedPosition> now = position_of(frame, slot);
  if (!now) return {};
  std::vector<TrailPoint> points =
      trails_->trail(slot, sample_.lane_of(slot), frame.step - trail_steps, frame.step);
  points.push_back({frame.step, *now});
  return points;
}

}  // namespace hitgrid::sandbox
