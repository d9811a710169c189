#include "analysis/areas/occupancy.hpp"

#include <algorithm>
#include <utility>

namespace hitgrid::sandbox {

void AreaOccupancy::update(const World& world) {
  if (std::exchange(revision_, world.revision()) == world.revision()) return;
  const auto& system = world.system<AreaSystem>();
  const Frame& frame = world.frame();
  const std::int64_t steps = frame.step - std::exchange(step_, frame.step);
  const bool edited = std::exchange(scene_, world.shared_scene()) != world.shared_scene();
  const bool other_map = std::exchange(indexed_, system.indexed()) != system.indexed();
  const bool jumped = steps < 0 || steps > steps_per_second;
  const double margin = scene_->areas.margin;
  // Without a margin, where an agent is does not depend on where it was.
  if (other_map || margin != tracker_.margin() || (jumped && margin > 0))
    tracker_ = AreaTracker(system.map(), margin);
  if (other_map || jumped) log_.clear();

  const Stopwatch watch;
  const AgentArrays agents = frame.arrays(frame.agents);
  const io::MapName here(indexed_->name);
  std::vector<std::uint8_t> present = frame.present;
  for (Slot slot = 0; slot < frame.maps.size(); ++slot) present[slot] = frame.exists_on(here, slot) ? 1 : 0;
  on_other_maps_ =
      frame.maps.empty() ? 0 : std::ranges::count(present, 0) - std::ranges::count(frame.present, 0);
  events_.clear();
  tracker_.update(agents.count, agents.x, agents.y, agents.elevation, events_,
                  frame.maps.empty() ? agents.present : present.data());
  if (edited || other_map || jumped || steps == 0) return;
  update_ms_ = watch.ms();
  events_per_step_ = static_cast<double>(events_.size()) / static_cast<double>(steps);
  for (const AreaEvent& event : std::span(events_).last(std::min(events_.size(), kept_crossings))) {
    const auto agent = event.slot == system.walker_slot() ? std::nullopt : std::optional(event.slot);
    log_crossing(log_, frame.step, agent, system.map(), event);
  }
}

}  // namespace hitgrid::sandbox
