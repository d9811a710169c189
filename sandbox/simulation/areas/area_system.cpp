#include "simulation/areas/area_system.hpp"

#include <algorithm>
#include <utility>

namespace hitgrid::sandbox {
namespace {

// The tracker's two slots.
constexpr Slot tracked_walker = 0;
constexpr Slot tracked_agent = 1;

bool triggers(const AreaAlarm& alarm, const Crossing& crossing) {
  return crossing.entered && crossing.agent == alarm.agent &&
         (alarm.area == 0 || alarm.area == crossing.area);
}

}  // namespace

void log_crossing(CrossingLog& log, std::int64_t step, std::optional<Slot> agent, const AreaMap& map,
                  const AreaEvent& event) {
  const Area& area = map.areas()[event.area];
  log.push_back({step, agent, event.kind == AreaEvent::Kind::enter, area.id, title_of(area)});
  if (log.size() > kept_crossings) log.pop_front();
}

void AreaSystem::take_map(const AreaSetup& setup) {
  const bool same_world = indexed_->name == setup.current_map();
  if (same_world && indexed_->source == setup.list && tracker_.margin() == setup.margin) return;
  indexed_ = index_current_map(setup);
  if (same_world && tracker_.margin() == setup.margin) {
    tracker_.reload(indexed_->map);
    return;
  }
  tracker_ = AreaTracker(indexed_->map, setup.margin);
  watched_.reset();
  log_.clear();
}

void AreaSystem::move_walker(const Scene& scene, Frame& frame, bool stepped) {
  const AreaSetup& setup = scene.areas;
  if (!setup.walker) {
    walk_ = {};
    walker_slot_.reset();
    return;
  }
  const WalkingGround ground(scene.walls_on(io::MapName(indexed_->name)), setup.walker->elevation,
                             std::min(setup.walker->speed / steps_per_second, 2.0));
  if (stepped) walk_.steer(*setup.walker, frame.step, frame.input.steer, ground);
  place_ = walk_.place(*setup.walker, frame.step, ground);
  walker_slot_ = static_cast<Slot>(frame.agents.size());
  frame.agents.push_back({.position = place_.at, .elevation = setup.walker->elevation});
  frame.present.push_back(1);
}

void AreaSystem::follow(const Scene& scene, Frame& frame, bool stepped) {
  const std::optional<AreaAlarm>& alarm = scene.areas.alarm;
  const io::MapName here(indexed_->name);
  std::vector<AreaEvent> events;
  const auto track = [&](Slot tracked, std::optional<Slot> slot) {
    if (slot && frame.exists_on(here, *slot)) {
      tracker_.move(tracked, frame.agents[*slot].position, frame.agents[*slot].elevation, events);
    } else {
      tracker_.remove(tracked, events);
    }
  };
  if (const auto chosen = alarm ? alarm->agent : std::nullopt; std::exchange(watched_, chosen) != chosen) {
    // Being chosen is not a crossing.
    tracker_.remove(tracked_agent, events);
    track(tracked_agent, watched_);
    events.clear();
  }
  track(tracked_walker, walker_slot_);
  track(tracked_agent, watched_);
  for (const AreaEvent& event : events) {
    log_crossing(log_, frame.step, event.slot == tracked_walker ? std::nullopt : watched_, map(), event);
    if (!stepped || !alarm || !triggers(*alarm, log_.back())) continue;
    frame.pause_reason = (watched_ ? "Agent " + io::to_text(scene.id_of(*watched_)) : "The walker") +
                         " entered " + log_.back().name;
  }
}

void AreaSystem::update(const Scene& scene, Frame& frame, bool stepped, Profiler& profiler) {
  const Profiler::Zone zone(profiler, "areas");
  take_map(scene.areas);
  move_walker(scene, frame, stepped);
  // Crossings are found once a step, so that a rewind finds them in the same steps.
  if (!frame.later_in_step) follow(scene, frame, stepped);
}

std::vector<AreaIndex> AreaSystem::areas_of_walker() const {
  std::vector<AreaIndex> found;
  tracker_.areas_of(tracked_walker, found);
  return found;
}

std::size_t AreaSystem::memory_bytes() const {
  return sizeof(*this) + tracker_.memory_bytes() + log_.size() * sizeof(Crossing);
}

}  // namespace hitgrid::sandbox
