#include "simulation/playback.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace hitgrid::sandbox {
namespace {

constexpr double stepping_budget_ms = 8;

// A timed cast's hit is always new. Any other's lasts from step to step, and is new only at first.
const LiveCast* first_hitting(const World& world, std::optional<Slot> agent, bool timed) {
  if (!agent) return nullptr;
  const std::vector<LiveCast>& casts = world.frame().casts;
  const auto found = std::ranges::find_if(casts, [&](const LiveCast& live) {
    return world.scene().casts[live.index].time.has_value() == timed &&
           (live.hit_by_a(*agent) || live.hit_by_b(*agent));
  });
  return found != casts.end() ? &*found : nullptr;
}

const LiveCast* shot_hitting(const Frame& frame, std::optional<Slot> agent) {
  for (const CastUse& use : frame.uses) {
    if (agent && std::ranges::count(use.hits, TimedHit{*agent, frame.step}) > 0) return &use.live;
  }
  return nullptr;
}

std::string disagreement(const World& world) {
  for (const LiveCast& live : world.frame().casts) {
    if (live.missed.empty() && live.extra.empty()) continue;
    const Slot slot = live.missed.empty() ? live.extra.front() : live.missed.front();
    return fmt::format("A and B disagree on agent {} in cast {}", io::to_text(world.scene().id_of(slot)),
                       io::to_text(world.scene().casts[live.index].id));
  }
  return {};
}

}  // namespace

void Playback::step(World& world, const LiveInput& input) {
  const bool was_hit = first_hitting(world, pause_on_hit_of, false) != nullptr;
  world.step(input);
  reason = world.frame().pause_reason;
  if (pause_on_disagreement && reason.empty()) reason = disagreement(world);
  const LiveCast* hitter = first_hitting(world, pause_on_hit_of, true);
  if (hitter == nullptr) hitter = shot_hitting(world.frame(), pause_on_hit_of);
  if (hitter == nullptr && !was_hit) hitter = first_hitting(world, pause_on_hit_of, false);
  if (hitter != nullptr) {
    reason = fmt::format("Cast {} hit agent {}", io::to_text(world.scene().casts[hitter->index].id),
                         io::to_text(world.scene().id_of(*pause_on_hit_of)));
  }
  if (reason.empty() && !waits_at && world.at_end_of_log()) reason = "The log ends here";
  if (!reason.empty()) playing = false;
}

void Playback::advance(World& world, double seconds, const LiveInput& input) {
  if (!playing) {
    owed_steps_ = 0;
    world.point(input.mouse);
    return;
  }
  owed_steps_ += seconds * speed * steps_per_second;
  const Stopwatch watch;
  while (playing && owed_steps_ >= 0.5 && watch.ms() < stepping_budget_ms) {
    if (waits_at && (world.frame().time >= *waits_at || world.at_end_of_log())) break;
    step(world, input);
    if (!world.frame().later_in_step) --owed_steps_;
  }
  owed_steps_ = std::min(owed_steps_, 0.5);
}

}  // namespace hitgrid::sandbox
