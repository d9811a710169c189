#include "simulation/step/agent_placer.hpp"

#include <utility>

namespace hitgrid::sandbox {

void AgentPlacer::place(const Scene& scene, Frame& frame, std::optional<std::size_t> order) {
  for (const auto& [slot, agent] : std::exchange(overridden_, {})) frame.agents[slot] = agent;
  const Crowd crowd = scene.has_crowd() ? scene.crowd : Crowd{};
  const SceneWalls walls = crowd.count > 0 ? walls_of_scene(scene) : nullptr;
  if (recorded_ != scene.source || crowd_.crowd() != crowd || crowd_walls_ != walls) {
    recorded_ = scene.source;
    crowd_ = CrowdSource(crowd, walls.get());
    crowd_walls_ = walls;
    placed_ = 0;
  }

  const std::size_t base = source().size();
  frame.agents.resize(base);
  frame.present.assign(base, 1);
  frame.maps.resize(source().has_maps() ? base : 0);
  const bool kept = std::exchange(placed_, base) == base;
  source().place({frame.step, frame.time, frame.agents, frame.present, kept, frame.maps, order});
  frame.agents.insert(frame.agents.end(), scene.added.begin(), scene.added.end());
  frame.present.resize(frame.agents.size(), 1);

  for (const auto& [slot, agent] : scene.pinned) {
    if (slot >= base) break;
    overridden_.emplace_back(slot, std::exchange(frame.agents[slot], agent));
    frame.present[slot] = 1;
  }
  for (const AgentGroup& group : scene.fight.groups) {
    const Vec2 centre = place_of(group, static_cast<double>(frame.step) / steps_per_second).at;
    for (const auto& [slot, offset] : group.members) {
      if (slot >= frame.agents.size() || scene.removed.contains(slot)) continue;
      if (slot < base && !scene.pinned.contains(slot)) overridden_.emplace_back(slot, frame.agents[slot]);
      frame.agents[slot].position = centre + offset;
    }
  }
  for (const Slot slot : scene.removed) {
    if (slot >= frame.agents.size()) break;
    if (slot < base && !scene.pinned.contains(slot)) overridden_.emplace_back(slot, frame.agents[slot]);
    frame.agents[slot].layers = 0;
    frame.present[slot] = 0;
  }
}

Vec2 AgentPlacer::heading(const Scene& scene, const Frame& frame, Slot slot) const {
  if (const std::optional<std::size_t> group = scene.fight.group_of(slot))
    return place_of(scene.fight.groups[*group], static_cast<double>(frame.step) / steps_per_second).heading;
  if (slot >= placed_ || scene.pinned.contains(slot)) return {};
  const Vec2 motion = source().motion_of(slot, frame.time);
  return length(motion) > 0 ? motion * (1 / length(motion)) : Vec2{};
}

}  // namespace hitgrid::sandbox
