#include "simulation/movement/squad_system.hpp"

#include <algorithm>
#include <numeric>

#include "simulation/movement/squad_orders.hpp"

namespace hitgrid::sandbox {
namespace {

/// Empty if all can walk straight to their slots.
std::vector<WalkPath> paths_to_slots(const Squad& squad, std::span<const Agent> agents,
                                     const WalkingGround& ground) {
  std::vector<WalkPath> paths;
  bool straight = true;
  for (const Vec2 goal : squad.slots()) {
    const Vec2 from = agents[squad.members[paths.size()]].position;
    paths.push_back(ground.path(from, goal));
    straight = straight && paths.back().back() == goal && paths.back().size() <= 2;
  }
  if (straight) paths.clear();
  return paths;
}

/// As `Squad::march` from the paths' starts: each keeps the pace at which all would arrive together.
bool march_along(const Squad& squad, std::span<const WalkPath> paths, double stride, double steps,
                 std::span<Agent> agents) {
  const std::vector<Vec2> goals = squad.slots();
  double farthest = 0;
  for (std::size_t place = 0; place < paths.size(); ++place)
    farthest = std::max(farthest, distance(paths[place].front(), goals[place]));
  bool arrived = true;
  for (std::size_t place = 0; place < paths.size(); ++place) {
    const double share = distance(paths[place].front(), goals[place]) / farthest;
    const std::optional<Vec2> at = place_along(paths[place], stride * share, steps);
    agents[squad.members[place]].position = at.value_or(paths[place].back());
    arrived = arrived && !at;
  }
  return arrived;
}

}  // namespace

bool SquadSystem::walk(const Leg& leg, double speed, std::int64_t step, std::span<Agent> members) {
  std::ranges::copy(leg.start, members.begin());
  const auto steps = static_cast<double>(std::max<std::int64_t>(0, step - leg.order.step));
  if (!leg.paths.empty()) return march_along(leg.squad, leg.paths, speed / steps_per_second, steps, members);
  return leg.squad.march(members, speed * steps / steps_per_second);
}

const SquadSystem::Leg& SquadSystem::leg_at(LegCache& cache, const SquadPlan& plan, const SceneWalls& walls,
                                            std::int64_t step) {
  if (cache.size != plan.size || cache.speed != plan.speed || cache.body != plan.body || cache.walls != walls)
    cache = {plan.size, plan.speed, plan.body, walls, {}};
  std::vector<Leg>& legs = cache.legs;
  legs.erase(std::ranges::mismatch(legs, plan.orders, {}, &Leg::order).in1, legs.end());

  const std::size_t wanted = order_at(plan, step);
  while (legs.size() <= wanted) {
    const SquadOrder& order = plan.orders[legs.size()];
    Leg leg{order,
            {order.formation, {order.at, order.facing}, {}},
            std::vector(plan.size, Agent{order.at, plan.body})};
    std::vector<Slot>& members = leg.squad.members;
    if (legs.empty()) {
      members.resize(plan.size);
      std::iota(members.begin(), members.end(), Slot{0});
    } else {
      members = legs.back().squad.members;
      walk(legs.back(), plan.speed, order.step, leg.start);
    }
    for (const Slot leaver : order.leavers) {
      std::erase(members, leaver);
      leg.start[leaver].layers = 0;
    }
    const WalkingGround ground(walls.get(), 0, plan.body);
    if (legs.empty()) {
      const std::vector<Vec2> slots = leg.squad.slots();
      for (std::size_t place = 0; place < members.size(); ++place)
        leg.start[members[place]].position = ground.path(order.at, slots[place]).back();
    } else {
      leg.squad.reassign(leg.start);
    }
    if (walls) leg.paths = paths_to_slots(leg.squad, leg.start, ground);
    legs.push_back(std::move(leg));
  }
  return legs[wanted];
}

void SquadSystem::update(const Scene& scene, Frame& frame, bool /*stepped*/, Profiler& profiler) {
  const std::vector<SquadPlan>& plans = scene.movement.squads;
  squads_.clear();
  caches_->resize(plans.size());
  if (plans.empty()) return;
  const Profiler::Zone zone(profiler, "squads");
  for (std::size_t index = 0; index < plans.size(); ++index) {
    const SquadPlan& plan = plans[index];
    const Leg& leg = leg_at((*caches_)[index], plan, walls_of_scene(scene), frame.step);
    LiveSquad live{static_cast<Slot>(frame.agents.size()), leg.squad};
    frame.agents.resize(live.first + plan.size);
    frame.present.resize(frame.agents.size(), 0);
    live.arrived = walk(leg, plan.speed, frame.step, std::span(frame.agents).subspan(live.first));
    for (Slot& member : live.squad.members) {
      member += live.first;
      frame.present[member] = 1;
    }
    squads_.push_back(std::move(live));
  }
}

std::size_t SquadSystem::memory_bytes() const {
  std::size_t bytes = 0;
  for (const LiveSquad& live : squads_) bytes += sizeof live + live.squad.members.size() * sizeof(Slot);
  return bytes;
}

std::optional<std::size_t> SquadSystem::squad_of(Slot member) const {
  for (std::size_t index = 0; index < squads_.size(); ++index) {
    if (std::ranges::count(squads_[index].squad.members, member) > 0) return index;
  }
  return std::nullopt;
}

}  // namespace hitgrid::sandbox
