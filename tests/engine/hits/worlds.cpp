#include "engine/hits/worlds.hpp"

// The engine's choice of instruction sets must come before Highway.
#include <hitgrid/hits/detail/targets.hpp>

// Highway.
#include <hwy/targets.h>

#include <algorithm>

#include "support/random_shapes.hpp"

namespace hitgrid::testing {

Vec2 within_limits(Vec2 point) {
  return {std::clamp(point.x, allowed.min.x, allowed.max.x),
          std::clamp(point.y, allowed.min.y, allowed.max.y)};
}

Cast random_cast(Random& random, Vec2 position, double size) {
  const double facing = random.chance(0.5) ? 45.0 * random.whole(-16, 16) : random.between(-720, 720);
  return {.shape = test::random_shape(random, size),
          .position = position,
          .facing = random.chance(0.03) ? facing * 1e13 : facing};
}

void add_filters(Random& random, World& world, double size) {
  for (Agent& agent : world.agents) agent.layers = random.below(8);
  for (Cast& cast : world.casts) {
    const Slots near = expected_hits({world.agents.begin(), world.agents.end()}, cast);
    const Slot someone = near.empty() ? 0 : near[random.below(near.size())];
    if (random.chance(0.3)) cast.aim = within_limits(cast.position + random.scatter(size));
    if (random.chance(0.3)) cast.range = size;
    if (random.chance(0.4)) cast.caster = someone;
    if (random.chance(0.4)) cast.mask = random.below(8);
    if (random.chance(0.5)) cast.limit = random.chance(0.8) ? random.whole(1, 6) : random.whole(30, 60);
    if (random.chance(0.1)) {
      cast.shape = Shape::target(size / 2);
      cast.target = someone;
    }
  }
}

void add_edge_agents(Random& random, const Cast& cast, double size, bool bodies, std::vector<Agent>& agents) {
  const PlacedShape placed(cast.shape, {cast.position, cast.facing});
  for (int number = 0; number < 40; ++number) {
    Vec2 from = cast.position + random.scatter(size);
    // The axis, ahead and behind, is where a fan's two halves meet.
    if (number < 8) from = placed.to_world({random.between(-size, size), 0});
    const Vec2 border = placed.nearest_on_border(from);
    const double away = distance(from, border);
    const double body = bodies && random.chance(0.7) ? random.between(0, size / 4) : 0;
    const double offset = std::pow(10, random.between(-9, std::log10(size / 100))) * random.whole(-1, 1);
    const Vec2 position =
        number < 4 || away == 0 ? from : border + (from - border) * ((body + tolerance + offset) / away);
    agents.push_back({within_limits(position), body});
  }
}

World crowds(Random& random, std::span<const Vec2> centres, double half_side, int agents_each, int casts,
             double cast_size) {
  World world;
  for (int number = 0; number < agents_each; ++number) {
    for (const Vec2 centre : centres) {
      world.agents.push_back({within_limits(random.inside(Box{centre, centre}.grown(half_side)))});
    }
  }
  for (int number = 0; number < casts; ++number) {
    world.casts.push_back(
        random_cast(random, world.agents[random.below(world.agents.size())].position, cast_size));
  }
  return world;
}

Slots expected_hits(const Roster& roster, const Cast& cast, const Method& method) {
  std::optional<Pose> pose = pose_of(cast);
  if (!pose) return {};
  const CellSize cell = method.grid.cell;
  std::optional<CellSet> cells;
  if (cast.shape.kind == ShapeKind::stencil) {
    cells = cast.stencil->at(pose->facing);
  } else if (method.algorithm == Algorithm::stencil || method.algorithm == Algorithm::stencil_list) {
    const int directions = method.grid.directions;
    cells = bake_facing(cast.shape, 360.0 * facing_number(pose->facing, directions) / directions, cell,
                        method.grid.rule);
  }
  const auto moved = [&](Vec2 point) {
    return method.algorithm == Algorithm::snapped && !cells ? centre_of(cell_of(point, cell), cell) : point;
  };
  if (cast.aim) pose->facing = facing_of(moved(*cast.aim) - moved(cast.position));
  pose->origin = moved(pose->origin);

  const PlacedShape placed(cast.shape, *pose);
  std::vector<std::pair<double, Slot>> found;
  for (Slot slot = 0; slot < roster.size(); ++slot) {
    if (!roster[slot] || slot == cast.caster || (roster[slot]->layers & cast.mask) == 0) continue;
    if ((roster[slot]->layers & (cast.require_mask | cast.exclude_mask)) != cast.require_mask ||
        (cast.require_mask & cast.exclude_mask) != 0)
      continue;
    if (cast.shape.kind == ShapeKind::target && slot != cast.target) continue;
    const Vec2 position = moved(roster[slot]->position);
    const bool hit = cells ? cells->contains(cell_of(position, cell) - cell_of(pose->origin, cell))
                           : placed.hits(position, roster[slot]->body);
    if (hit) found.emplace_back(dot(position - pose->origin, position - pose->origin), slot);
  }
  if (cast.limit != 0 && found.size() > cast.limit) {
    std::sort(found.begin(), found.end());
    found.resize(cast.limit);
  }
  Slots slots(found.size());
  std::transform(found.begin(), found.end(), slots.begin(), [](const auto& hit) { return hit.second; });
  std::sort(slots.begin(), slots.end());
  return slots;
}

Slots sorted_hits(const AgentIndex& index, const Cast& cast) {
  Slots hits;
  index.query(cast, hits, {.sorted = true});
  return hits;
}

AgentIndex index_of(std::span<const Agent> agents, const Method& method) {
  AgentIndex index(method);
  index.assign(agents);
  return index;
}

void for_each_instruction_set(const std::function<void(const std::string& name)>& check) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    check(hwy::TargetName(target));
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace hitgrid::testing
