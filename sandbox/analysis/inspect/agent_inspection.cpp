#include "analysis/inspect/agent_inspection.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/inspect/flight_inspection.hpp"
#include "base/words.hpp"

namespace hitgrid::sandbox {
namespace {

// The unit vector along which the distance from the shape falls fastest.
Vec2 inwards(const PlacedShape& placed, Vec2 point, Vec2 nearest) {
  Vec2 way = (nearest - point) * (placed.distance(point) > 0 ? 1 : -1);
  if (length(way) < tolerance / 100) {
    // On the border the nearest point gives no direction, so the slope does.
    const auto fall = [&](Vec2 step) {
      return placed.distance(point - step) - placed.distance(point + step);
    };
    way = {fall({100 * tolerance, 0}), fall({0, 100 * tolerance})};
  }
  return length(way) > 0 ? way * (1 / length(way)) : Vec2{1, 0};
}

std::vector<Routine> routines_to_ask(const World& world) {
  const Scene& scene = world.scene();
  std::vector<Routine> asked;
  for (const Routine& routine : world.routines().all()) {
    if (routine.kind != RoutineKind::known_wrong || routine.name == scene.a || routine.name == scene.b)
      asked.push_back(routine);
  }
  return asked;
}

/// Against the agents as the frame has them.
AgentInspection inspect_at_rest(const World& world, const LiveCast& live, Slot slot) {
  const Scene& scene = world.scene();
  const Frame& frame = world.frame();
  // Those on other maps must not be hit, nor fill a `limit`.
  std::vector<Agent> on_its_map;
  if (!live.map.blank() && !frame.maps.empty()) on_its_map = frame.agents;
  for (Slot other = 0; other < on_its_map.size(); ++other) {
    if (!frame.exists_on(live.map, other)) on_its_map[other].layers = 0;
  }
  const std::vector<Agent>& agents = on_its_map.empty() ? frame.agents : on_its_map;

  const std::vector<Routine> asked = routines_to_ask(world);
  const Routine* b = world.routines().find(scene.b);
  const CastWalls walls = walls_met(scene, live);
  AgentInspection result{explain(live.cast, slot, agents, b != nullptr ? *b : asked.front(), scene.grid,
                                 walls, scene.walls.lines_b)};
  Explanation& why = result.why;
  if (!frame.exists_on(live.map, slot)) {
    why.reason = fmt::format("missed: it is on the map {}, and the cast on {}",
                             in_quotes(frame.map_of(slot).text()), in_quotes(live.map.text()));
  }
  if (why.nearest) {
    const Agent& agent = agents[slot];
    const Vec2 way =
        inwards(PlacedCast(live.cast, why.pose).shape_for(agent.body), agent.position, *why.nearest);
    result.gap_line = {agent.position + way * body_in_force(live.cast, agent.body), *why.nearest};
  }

  std::vector<AgentAnswer> given = agent_answers(live.cast, slot, agents, asked, scene.grid, walls);
  for (std::size_t index = 0; index < asked.size(); ++index)
    result.answers.emplace_back(name_with_line(asked[index].name, walls.lines), std::move(given[index]));
  if (b != nullptr && !scene.b_off && scene.walls.lines_b != walls.lines)
    result.answers.emplace_back(name_with_line(scene.b, scene.walls.lines_b), AgentAnswer{why.routine_hit});
  return result;
}

AgentInspection inspect_in_flight(const World& world, const LiveCast& live, Slot slot) {
  AgentInspection result = inspect_flight(world.scene(), live, slot);
  // Every routine leaves a flight to the hit rule.
  result.why.routine_hit = result.why.hit;
  for (const Routine& routine : routines_to_ask(world))
    result.answers.emplace_back(routine.name, AgentAnswer{result.why.hit});
  return result;
}

}  // namespace

CastWalls walls_met(const Scene& scene, const LiveCast& live) {
  return {scene.walls_for(live.index), scene.wall_map(live.map), scene.walls.lines_a};
}

bool can_inspect(const World& world, const LiveCast& live, Slot slot) {
  return world.frame().exists(slot) ||
         (meets_in_flight(world.scene(), live, slot) && !world.scene().removed.contains(slot));
}

AgentInspection inspect_agent(const World& world, const LiveCast& live, Slot slot) {
  const Scene& scene = world.scene();
  AgentInspection result = meets_in_flight(scene, live, slot) ? inspect_in_flight(world, live, slot)
                                                              : inspect_at_rest(world, live, slot);
  Explanation& why = result.why;
  const SceneCast& entry = scene.casts[live.index];
  if (scene.b_off) {
    why.routine_hit = why.hit;
  } else if (const bool b_hit = live.hit_by_b(slot);
             b_hit != why.routine_hit || scene.b == recorded_answers) {
    // B may be a file of answers, or may look at the server's positions.
    why.routine_hit = b_hit;
    why.routine_reason = fmt::format("{} by {}{}", b_hit ? "hit" : "missed", scene.b,
                                     world.frame().b_uses_believed ? ", at the server's position" : "");
    if (is_spared(scene, live, slot)) why.routine_reason = "spared by your server, which is no fault";
  }
  if (scene.has_answers)
    result.answers.emplace_back(recorded_answers,
                                AgentAnswer{std::ranges::binary_search(entry.answers, slot)});
  return result;
}

bool is_spared(const Scene& scene, const LiveCast& live, Slot slot) {
  return scene.running_b() == recorded_answers &&
         std::ranges::binary_search(scene.casts[live.index].spared, slot);
}

std::optional<CastAndAgent> next_disagreement(const Frame& frame, std::size_t cast,
                                              std::optional<Slot> agent) {
  std::vector<CastAndAgent> all;
  for (const LiveCast& live : frame.casts) {
    for (const Slot slot : live.missed) all.emplace_back(live.index, slot);
    for (const Slot slot : live.extra) all.emplace_back(live.index, slot);
  }
  if (all.empty()) return std::nullopt;
  std::ranges::sort(all);
  const auto next = std::ranges::lower_bound(all, CastAndAgent{cast, agent ? *agent + 1 : 0});
  return next != all.end() ? *next : all.front();
}

}  // namespace hitgrid::sandbox
