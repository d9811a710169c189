#include "simulation/step/population.hpp"

#include <algorithm>

namespace hitgrid::sandbox {
namespace {

void place_roster(const Roster& roster, Frame& frame) {
  std::copy(roster.agents.begin(), roster.agents.end(), frame.agents.begin());
  for (std::size_t slot = 0; slot < roster.tracks.size(); ++slot) {
    const io::Track& track = roster.tracks[slot];
    const std::optional<Agent> agent = track.at(frame.time);
    frame.agents[slot] = agent.value_or(Agent{.position = track.samples.front().agent.position, .layers = 0});
    frame.present[slot] = agent.has_value() ? 1 : 0;
  }
}

}  // namespace

void Population::place(const Scene& scene, Frame& frame) {
  for (const auto& [slot, agent] : under_pins_) frame.agents[slot] = agent;
  under_pins_.clear();

  const std::size_t base = scene.base_count();
  frame.agents.resize(base);
  frame.agents.insert(frame.agents.end(), scene.added.begin(), scene.added.end());
  frame.present.assign(frame.agents.size(), 1);
  if (scene.roster) {
    place_roster(*scene.roster, frame);
  } else {
    motion_.place(scene.crowd, frame.step, std::span(frame.agents).first(base), !crowd_intact_);
  }
  crowd_intact_ = !scene.roster;

  for (const auto& [slot, agent] : scene.pinned) {
    if (slot >= base) break;
    under_pins_.emplace_back(slot, frame.agents[slot]);
    frame.agents[slot] = agent;
    frame.present[slot] = 1;
  }
}

Vec2 Population::heading(const Scene& scene, const Frame& frame, Slot slot) const {
  if (slot >= scene.base_count() || scene.pinned.contains(slot)) return {};
  if (!scene.roster) return motion_.heading(slot);
  if (!scene.is_log()) return {};
  const std::optional<Agent> next = scene.roster->tracks[slot].at(frame.time + 1.0 / steps_per_second);
  const Vec2 pace = next ? next->position - frame.agents[slot].position : Vec2{};
  return length(pace) > 0 ? pace * (1 / length(pace)) : Vec2{};
}

}  // namespace hitgrid::sandbox
