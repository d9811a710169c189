#include "analysis/explain/agent_answers.hpp"

#include <algorithm>

#include "analysis/answers/hit_case.hpp"

namespace hitgrid::sandbox {
namespace {

/// The agent, and all that could take its place under a `limit`.
struct LimitCase {
  HitCase hit_case;
  Slot place = 0;
};

LimitCase limit_case_of(const Cast& cast, Slot slot, std::span<const Agent> agents, CellSize cell) {
  const Vec2 origin = pose_of(cast)->origin;
  // Snapping moves the cast and each of two agents by up to half a cell.
  const double reach = distance(agents[slot].position, origin) + 2 * length({cell.width, cell.height});
  std::vector<Slot> nearer;
  LimitCase limited;
  for (Slot other = 0; other < agents.size(); ++other) {
    const Vec2 offset = agents[other].position - origin;
    if (other == slot) limited.place = static_cast<Slot>(nearer.size());
    if (other == slot || dot(offset, offset) <= reach * reach) nearer.push_back(other);
  }
  limited.hit_case = excerpt(cast, agents, nearer);
  return limited;
}

}  // namespace

std::vector<AgentAnswer> agent_answers(const Cast& cast, Slot slot, std::span<const Agent> agents,
                                       std::span<const Routine> routines, const BakeOptions& grid) {
  const HitCase alone = excerpt(cast, agents, {&slot, 1});
  std::optional<LimitCase> limited;
  std::vector<AgentAnswer> all;
  for (const Routine& routine : routines) {
    AgentAnswer& given = all.emplace_back();
    try {
      const std::unique_ptr<Solver> solver = routine.start(grid);
      given.hit = !answer(*solver, alone).empty();
      if (!given.hit || cast.limit == 0) continue;
      if (!limited) limited = limit_case_of(cast, slot, agents, grid.cell);
      given.hit = std::ranges::binary_search(answer(*solver, limited->hit_case), limited->place);
      given.dropped_by_limit = !given.hit;
    } catch (const InputError& error) {
      given = {.refusal = error.what()};
    }
  }
  return all;
}

}  // namespace hitgrid::sandbox
