#include "analysis/explain/chain_links.hpp"

#include <algorithm>
#include <tuple>

namespace hitgrid::sandbox {

DecidingLink deciding_link(const Cast& chain, Slot slot, std::span<const Agent> agents,
                           const RuleOptions& rules) {
  const std::vector<Slot> near = within_chain(chain, slot, agents);
  HitCase hit_case = excerpt(chain, agents, near);
  hit_case.walls = rules.walls;
  hit_case.lines = rules.lines;
  const std::unique_ptr<Solver> solver = routine_of(Algorithm::exact).start({rules.cell});
  std::vector<Slot> hits;
  for (const Slot place : answer(*solver, hit_case)) hits.push_back(near[place]);

  const Agent& agent = agents[slot];
  const bool is_hit = std::ranges::count(hits, slot) > 0;
  DecidingLink link{chain, 1, hits.size()};
  DecidingLink nearest = link;
  while (!hits.empty()) {
    // A link hits the nearest of all agents, which is therefore the nearest of those that the chain hits.
    const Vec2 centre = landing_of(link.circle).origin;
    const auto next = std::ranges::min_element(hits, {}, [&](Slot other) {
      const Agent& candidate = agents[other];
      return std::tuple(!ruling(link.circle, other, candidate, rules).hit(),
                        distance(candidate.position, centre), other);
    });
    if (*next == slot) return link;
    link.circle = next_link(link.circle, agents[*next]);
    ++link.number;
    hits.erase(next);
    const bool matters = link.number <= chain.limit || ruling(link.circle, slot, agent, rules).hit();
    if (!is_hit && matters && hit_gap(link.circle, agent) < hit_gap(nearest.circle, agent)) nearest = link;
  }
  return nearest;
}

std::vector<Slot> within_chain(const Cast& chain, Slot slot, std::span<const Agent> agents) {
  double body = 0;
  for (const Agent& agent : agents) body = std::max(body, agent.body);
  const double reach = chain.limit * (shape_in_force(chain).radius + body + 2 * tolerance);
  const Vec2 origin = landing_of(chain).origin;
  std::vector<Slot> slots;
  for (Slot other = 0; other < agents.size(); ++other) {
    if (other == slot || distance(agents[other].position, origin) <= reach) slots.push_back(other);
  }
  return slots;
}

}  // namespace hitgrid::sandbox
