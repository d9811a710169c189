#include "editing/group_edits.hpp"

#include <algorithm>
#include <hitgrid/geometry/angle.hpp>

#include "editing/agent_edits.hpp"

namespace hitgrid::sandbox {
namespace {

GroupMember& member_in(AgentGroup& group, Slot slot) {
  return *std::ranges::find(group.members, slot, &GroupMember::slot);
}

}  // namespace

std::vector<Vec2> group_offsets(std::size_t count, double spacing) {
  // Rings of 6, 12, 18 and so on. The last is spread evenly.
  std::vector<Vec2> offsets{{}};
  for (std::size_t ring = 1; offsets.size() < count; ++ring) {
    const std::size_t places = std::min(6 * ring, count - offsets.size());
    for (std::size_t place = 0; place < places; ++place) {
      offsets.push_back(direction_of(360 * static_cast<double>(place) / static_cast<double>(places)) *
                        (static_cast<double>(ring) * spacing));
    }
  }
  return offsets;
}

Slot add_group(Scene& scene, const Agent& model, std::span<const Vec2> offsets) {
  AgentGroup group{.waypoints = {{model.position}}};
  for (const Vec2 offset : offsets) {
    Agent agent = model;
    agent.position = model.position + offset;
    group.members.push_back({add_agent(scene, agent), offset});
  }
  scene.fight.groups.push_back(group);
  return group.members.front().slot;
}

void add_waypoint(Scene& scene, Slot slot, Vec2 from, Vec2 to) {
  std::vector<AgentGroup>& groups = scene.fight.groups;
  if (!scene.fight.group_of(slot)) groups.push_back({.members = {{slot, {}}}, .waypoints = {{from}}});
  groups[*scene.fight.group_of(slot)].waypoints.push_back({to});
}

void change_agent(Scene& scene, Slot slot, Vec2 from, const Agent& agent) {
  scene.put_agent(slot, agent);
  const std::optional<std::size_t> place = scene.fight.group_of(slot);
  if (!place) return;
  AgentGroup& group = scene.fight.groups[*place];
  const Vec2 shift = agent.position - from;
  if (group.members.size() > 1) {
    Vec2& offset = member_in(group, slot).offset;
    offset = offset + shift;
    return;
  }
  for (Waypoint& waypoint : group.waypoints) waypoint.at = waypoint.at + shift;
}

}  // namespace hitgrid::sandbox
