#include "analysis/fight/safe_ground.hpp"

#include <algorithm>
#include <utility>

#include <cstdlib>
#include "analysis/fight/cast_ground.hpp"

namespace hitgrid::sandbox {
namespace {

std::vector<Slot> agents_under(const AgentIndex& index, const World& world, const LiveCast& threat) {
  const Frame& frame = world.frame();
  std::vector<Slot> slots;
  index.query(threat.cast, slots,
              {.accept = [&](std::size_t /*cast*/, Slot slot) { return frame.exists_on(threat.map, slot); },
               .walls = world.scene().walls_on(threat.map)});
  return slots;
}

}  // namespace

GroundSamples GroundSamples::over(const Box& box, double spacing, double body, double elevation) {
  const double side = std::exp2(std::ceil(std::log2(spacing)));
  const auto line = [&](double value) {
    return std::trunc(std::clamp(value, -max_coordinate, max_coordinate) / side);
  };
  const Vec2 first{line(box.min.x - side), line(box.min.y - side)};
  return {first * side,
          side,
          static_cast<int>(line(box.max.x + side) - first.x),
          static_cast<int>(line(box.max.y + side) - first.y),
          body,
          elevation};
}

Vec2 GroundSamples::at(std::size_t number) const {
  const std::div_t place = std::div(static_cast<int>(number), columns);
  return corner + Vec2{place.rem + 0.5, place.quot + 0.5} * spacing;
}

void SafeGround::index_agents(const World& world) {
  if (agent_index_.method().grid != world.scene().grid)
    agent_index_ = AgentIndex({.grid = world.scene().grid});
  agent_index_.assign(world.frame().arrays(world.frame().agents));
}

std::vector<LiveCast> SafeGround::list_threats(const World& world) const {
  std::vector<LiveCast> threats;
  const auto add = [&](Cast cast, io::MapName map) {
    if (cast.shape.kind == ShapeKind::chain) cast.shape.kind = ShapeKind::circle;
    cast.limit = 0;
    threats.push_back({.cast = cast, .map = map});
  };
  const auto add_with_links = [&](const LiveCast& live) {
    add(live.cast, live.map);
    if (live.cast.shape.kind != ShapeKind::chain) return;
    std::vector<Slot> links = agents_under(agent_index_, world, live);
    if (links.size() == live.cast.limit) links.pop_back();
    for (const Slot slot : links) add(next_link(live.cast, world.frame().agents[slot]), live.map);
  };
  for (const LiveCast& live : world.frame().casts) add_with_links(live);
  for (const CastUse& use : world.frame().uses) {
    if (use.phase == Phase::winding_up) add_with_links(use.live);
    if (use.phase == Phase::flying) add(rest_of_flight(use.live.cast, use.flown), use.live.map);
  }
  return threats;
}

void SafeGround::find_agents_in_danger(const World& world) {
  in_danger_.clear();
  for (const LiveCast& threat : threats_)
    std::ranges::copy(agents_under(agent_index_, world, threat), std::back_inserter(in_danger_));
  std::ranges::sort(in_danger_);
  in_danger_.erase(std::unique(in_danger_.begin(), in_danger_.end()), in_danger_.end());
}

void SafeGround::index_samples(const Scene& scene) {
  std::vector<Agent> bodies(static_cast<std::size_t>(samples_.columns) *
                            static_cast<std::size_t>(samples_.rows));
  open_.assign(bodies.size(), 1);
  const Walls* walls = scene.walls_on({});
  for (std::size_t number = 0; number < bodies.size(); ++number) {
    bodies[number] = {samples_.at(number), samples_.body, all_layers, samples_.elevation};
    if (walls != nullptr && walls->solid_at(bodies[number].position,
                                            {.elevation = samples_.elevation, .walking = true}) != no_wall)
      open_[number] = 0;
  }
  sample_index_ = AgentIndex({.grid = scene.grid});
  sample_index_.assign(bodies);
}

bool SafeGround::update(const World& world, const GroundSamples& samples) {
  const Scene& scene = world.scene();
  bool changed = false;
  if (std::exchange(revision_, world.revision()) != world.revision()) {
    index_agents(world);
    const std::vector<LiveCast> before = std::exchange(threats_, list_threats(world));
    changed = before != threats_;
    find_agents_in_danger(world);
  }

  if (!scene_ || samples != samples_ || scene_->walls.set != scene.walls.set || scene_->grid != scene.grid) {
    samples_ = samples;
    index_samples(scene);
    changed = true;
  }
  changed |= std::exchange(scene_, world.shared_scene()) != world.shared_scene();
  if (!changed) return false;

  safe_ = open_;
  std::vector<Slot> hit;
  for (const LiveCast& threat : threats_) {
    Cast cast = threat.cast;
    if (cast.shape.kind == ShapeKind::target) continue;
    cast.caster = no_slot;
    sample_index_.query(cast, hit, {.walls = scene.walls_on(threat.map)});
    for (const Slot number : hit) safe_[number] = 0;
  }
  return true;
}

}  // namespace hitgrid::sandbox
