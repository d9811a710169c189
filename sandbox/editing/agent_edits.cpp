#include "editing/agent_edits.hpp"

#include <algorithm>
#include <utility>

namespace hitgrid::sandbox {
namespace {

/// Each place in which a cast, a group or an alarm names an agent.
std::vector<Slot*> agent_references(Scene& scene) {
  std::vector<Slot*> references;
  for (SceneCast& entry : scene.casts) {
    references.insert(references.end(), {&entry.cast.caster, &entry.cast.target, &entry.aim_at});
    if (entry.anchor == Anchor::agent) references.push_back(&entry.rider);
  }
  for (AgentGroup& group : scene.fight.groups) {
    for (GroupMember& member : group.members) references.push_back(&member.slot);
  }
  if (scene.areas.alarm && scene.areas.alarm->agent) references.push_back(&*scene.areas.alarm->agent);
  return references;
}

void leave_group(Scene& scene, Slot slot) {
  for (AgentGroup& group : scene.fight.groups)
    std::erase_if(group.members, [&](const GroupMember& member) { return member.slot == slot; });
  std::erase_if(scene.fight.groups, [](const AgentGroup& group) { return group.members.empty(); });
}

}  // namespace

Slot add_agent(Scene& scene, const Agent& agent) {
  scene.added.push_back(agent);
  return static_cast<Slot>(scene.agent_count() - 1);
}

void remove_agent(Scene& scene, Slot slot) {
  if (slot >= scene.agent_count()) return;
  scene.pinned.erase(slot);
  leave_group(scene, slot);
  scene.removed.insert(slot);
  // The last one added can go without a trace, unless the next would inherit something that names it.
  const std::vector<Slot*> references = agent_references(scene);
  while (!scene.added.empty()) {
    const auto last = static_cast<Slot>(scene.agent_count() - 1);
    const bool named = std::ranges::any_of(references, [&](const Slot* other) { return *other == last; });
    if (named || scene.removed.erase(last) == 0) break;
    scene.added.pop_back();
  }
}

void name_layer(Scene& scene, std::size_t bit, std::string name) {
  std::vector<std::string>& names = scene.layer_names;
  names.resize(std::max(names.size(), bit + 1));
  names[bit] = std::move(name);
  while (!names.empty() && names.back().empty()) names.pop_back();
}

Slot slot_after_resize(Slot slot, std::int64_t before, std::int64_t after) {
  if (slot == no_slot) return no_slot;
  if (slot >= before) return static_cast<Slot>(slot - before + after);
  return slot < after ? slot : no_slot;
}

void set_crowd(Scene& scene, const Crowd& crowd) {
  const std::int64_t before = std::exchange(scene.crowd, crowd).count;
  if (!scene.has_crowd() || before == crowd.count) return;
  const auto moved = [&](Slot slot) { return slot_after_resize(slot, before, crowd.count); };
  for (Slot* slot : agent_references(scene)) *slot = moved(*slot);
  leave_group(scene, no_slot);
  for (SceneCast& entry : scene.casts) {
    if (entry.anchor != Anchor::agent || entry.rider != no_slot) continue;
    entry.anchor = Anchor::ground;
    entry.rider = 0;
  }
  if (scene.areas.alarm && scene.areas.alarm->agent == no_slot) scene.areas.alarm.reset();
  for (const Slot slot : std::exchange(scene.removed, {})) {
    if (moved(slot) != no_slot) scene.removed.insert(moved(slot));
  }
}

}  // namespace hitgrid::sandbox
