#include "analysis/explain/verdicts.hpp"

#include <algorithm>

#include "analysis/answers/trial.hpp"

namespace hitgrid::sandbox {
namespace {

/// The agent, and all that could take its place under a `limit`.
struct Contest {
  Trial trial;
  Slot place = 0;
};

Contest contest_for(const Cast& cast, Slot slot, std::span<const Agent> agents, CellSize cell) {
  const Vec2 origin = pose_of(cast)->origin;
  // Snapping moves the cast and each of two agents by up to half a cell.
  const double reach = distance(agents[slot].position, origin) + 2 * length({cell.width, cell.height});
  std::vector<Slot> rivals;
  Contest contest;
  for (Slot other = 0; other < agents.size(); ++other) {
    const Vec2 offset = agents[other].position - origin;
    if (other == slot) contest.place = static_cast<Slot>(rivals.size());
    if (other == slot || dot(offset, offset) <= reach * reach) rivals.push_back(other);
  }
  contest.trial = excerpt(cast, agents, rivals);
  return contest;
}

}  // namespace

std::vector<Verdict> verdicts(const Cast& cast, Slot slot, std::span<const Agent> agents,
                              std::span<const Routine> routines, const BakeOptions& grid) {
  const Trial alone = excerpt(cast, agents, {&slot, 1});
  std::optional<Contest> contest;
  std::vector<Verdict> all;
  for (const Routine& routine : routines) {
    Verdict& verdict = all.emplace_back();
    try {
      const std::unique_ptr<Solver> solver = routine.start(grid);
      verdict.hit = !answer(*solver, alone).empty();
      if (!verdict.hit || cast.limit == 0) continue;
      if (!contest) contest = contest_for(cast, slot, agents, grid.cell);
      verdict.hit = std::ranges::binary_search(answer(*solver, contest->trial), contest->place);
      verdict.dropped_by_limit = !verdict.hit;
    } catch (const InputError& error) {
      verdict = {.refusal = error.what()};
    }
  }
  return all;
}

}  // namespace hitgrid::sandbox
