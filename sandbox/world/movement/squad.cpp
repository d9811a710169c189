#include "world/movement/squad.hpp"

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

void Squad::turn_to(double facing, std::span<const Agent> agents) {
  Squad turned = *this;
  turned.pose.facing = facing;
  turned.pose.origin = pose.origin + (mean_of(slots()) - mean_of(turned.slots()));
  turned.reassign(agents);
  *this = std::move(turned);
}

void Squad::dismiss(Slot member, std::span<const Agent> agents) {
  if (std::erase(members, member) > 0) reassign(agents);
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

std::size_t Squad::caught(const Cast& cast, Pattern pattern, std::span<const Agent> agents) const {
  const std::vector<Vec2> places =
      slot_positions({pattern, formation.spacing, formation.offsets}, pose, members.size());
  // Members keep their own slots in the index, so that the cast's caster and target mean the same.
  AgentIndex index;
  for (std::size_t place = 0; place < members.size(); ++place) {
    const Agent& member = agents[members[place]];
    index.set(members[place], {places[place], member.body, member.layers});
  }
  std::vector<Slot> hits;
  index.query(cast, hits);
  return hits.size();
}

}  // namespace hitgrid::sandbox
