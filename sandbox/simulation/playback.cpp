#include "simulation/playback.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace hitgrid::sandbox {
namespace {

constexpr double stepping_budget_ms = 8;

const LiveCast* first_hitting(const Frame& frame, std::optional<Slot> agent) {
  if (!agent) return nullptr;
  const auto found = std::find_if(frame.casts.begin(), frame.casts.end(), [&](const LiveCast& live) {
    return live.hit_by_a(*agent) || live.hit_by_b(*agent);
  });
  return found != frame.casts.end() ? &*found : nullptr;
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
  const bool was_hit = first_hitting(world.frame(), pause_on_hit_of) != nullptr;
  world.step(input);
  reason = world.frame().pause_reason;
  if (pause_on_disagreement && reason.empty()) reason = disagreement(world);
  if (const LiveCast* hitter = first_hitting(world.frame(), pause_on_hit_of); hitter != nullptr && !was_hit) {
    reason = fmt::format("Cast {} hit agent {}", io::to_text(world.scene().casts[hitter->index].id),
                         io::to_text(world.scene().id_of(*pause_on_hit_of)));
  }
  if (reason.empty() && world.at_end_of_log()) reason = "The log ends here";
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
    step(world, input);
    --owed_steps_;
  }
  owed_steps_ = std::min(owed_steps_, 0.5);
}

}  // namespace hitgrid::sandbox
