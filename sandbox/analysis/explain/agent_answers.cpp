#include "analysis/explain/agent_answers.hpp"

#include <algorithm>

#include "analysis/answers/hit_case.hpp"
#include "analysis/explain/chain_links.hpp"

namespace hitgrid::sandbox {
namespace {

/// The agent, and all that could take its place under a `limit`.
struct LimitCase {
  HitCase hit_case;
  Slot place = 0;
};

std::vector<Slot> rivals_of(const Cast& cast, Slot slot, std::span<const Agent> agents, CellSize cell) {
  if (cast.shape.kind == ShapeKind::chain) return within_chain(cast, slot, agents);
  const Pose pose = *pose_of(cast);
  const PlacedCast placed(cast, pose);
  // Snapping moves the cast and each of two agents by up to half a cell.
  const double reach = distance(agents[slot].position, pose.origin) + 2 * length({cell.width, cell.height});
  std::vector<Slot> rivals;
  for (Slot other = 0; other < agents.size(); ++other) {
    const Vec2 offset = agents[other].position - pose.origin;
    const bool rival = cast.shape.kind == ShapeKind::shot ? placed.hits(agents[other])
                                                          : dot(offset, offset) <= reach * reach;
    if (other == slot || rival) rivals.push_back(other);
  }
  return rivals;
}

LimitCase case_among(const Cast& cast, Slot slot, std::span<const Agent> agents, std::span<const Slot> slots,
                     const CastWalls& walls) {
  LimitCase found{excerpt(cast, agents, slots),
                  static_cast<Slot>(std::ranges::find(slots, slot) - slots.begin())};
  found.hit_case.walls = walls.walls();
  found.hit_case.lines = walls.lines;
  return found;
}

}  // namespace

std::vector<AgentAnswer> agent_answers(const Cast& cast, Slot slot, std::span<const Agent> agents,
                                       std::span<const Routine> routines, const BakeOptions& grid,
                                       const CastWalls& walls) {
  const HitCase alone = case_among(cast, slot, agents, {&slot, 1}, walls).hit_case;
  const bool chained = cast.shape.kind == ShapeKind::chain;
  std::optional<LimitCase> limited;
  std::vector<AgentAnswer> all;
  for (const Routine& routine : routines) {
    AgentAnswer& given = all.emplace_back();
    try {
      const std::unique_ptr<Solver> solver = routine.start(grid);
      given.hit = !answer(*solver, alone).empty();
      if (!chained && (!given.hit || cast.limit == 0)) continue;
      if (!limited) limited = case_among(cast, slot, agents, rivals_of(cast, slot, agents, grid.cell), walls);
      given.hit = std::ranges::binary_search(answer(*solver, limited->hit_case), limited->place);
      given.dropped_by_limit = !given.hit && !chained;
    } catch (const InputError& error) {
      given = {.refusal = error.what()};
    }
  }
  return all;
}

}  // namespace hitgrid::sandbox
