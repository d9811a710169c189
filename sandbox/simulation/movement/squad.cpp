#include "simulation/movement/squad.hpp"

#include <algorithm>
#include <hitgrid/formation/assignment.hpp>
#include <hitgrid/hits/agent_index.hpp>

namespace hitgrid::sandbox {
namespace {

Vec2 mean_of(std::span<const Vec2> points) {
  Vec2 sum;
  for (const Vec2 point : points) sum = sum + point;
  return points.empty() ? sum : sum * (1 / static_cast<double>(points.size()));
}

}  // namespace

void Squad::reassign(std::span<const Agent> agents) {
  std::vector<Vec2> positions;
  positions.reserve(members.size());
  for (const Slot member : members) positions.push_back(agents[member].position);
  std::vector<Slot> holders = assign_slots(positions, slots());
  for (Slot& holder : holders) holder = members[holder];
  members = std::move(holders);
}

Vec2 Squad::centre() const { return members.empty() ? pose.origin : mean_of(slots()); }

Pose Squad::pose_around(Vec2 middle, double facing) const {
  return {middle - mean_of(slot_positions(formation, {{}, facing}, members.size())), facing};
}

bool Squad::march(std::span<Agent> agents, double stride) const {
  const std::vector<Vec2> goals = slots();
  double farthest = 0;
  for (std::size_t place = 0; place < members.size(); ++place) {
    farthest = std::max(farthest, distance(agents[members[place]].position, goals[place]));
  }
  const bool arrives = farthest <= stride;
  for (std::size_t place = 0; place < members.size(); ++place) {
    Vec2& position = agents[members[place]].position;
    position = arrives ? goals[place] : position + (goals[place] - position) * (stride / farthest);
  }
  return arrives;
}

std::vector<std::size_t> Squad::caught(const Cast& cast, const Formation& tried,
                                       std::span<const Agent> agents, const BakeOptions& grid) const {
  const std::vector<Vec2> places = slot_positions(tried, pose, members.size());
  // The index holds the members by place, so that its size does not follow the crowd's.
  const auto place_of = [&](Slot slot) {
    const auto found = std::ranges::find(members, slot);
    return found != members.end() ? static_cast<Slot>(found - members.begin()) : no_slot;
  };
  AgentIndex index(Method{.grid = grid});
  for (Slot place = 0; place < members.size(); ++place) {
    const Agent& member = agents[members[place]];
    index.set(place, {places[place], member.body, member.layers});
  }
  Cast among_members = cast;
  among_members.caster = place_of(cast.caster);
  among_members.target = place_of(cast.target);
  std::vector<Slot> hits;
  index.query(among_members, hits);
  std::ranges::sort(hits);
  return {hits.begin(), hits.end()};
}

}  // namespace hitgrid::sandbox
