#include "analysis/answers/hit_details.hpp"

#include <algorithm>

#include "analysis/answers/hit_case.hpp"
#include "solvers/log_shots.hpp"

namespace hitgrid::sandbox {
namespace {

struct MetAgent {
  Slot slot = no_slot;
  Agent agent;
};

void sort_by_distance(std::span<MetAgent> agents, Vec2 origin) {
  std::ranges::sort(agents, {}, [&](const MetAgent& met) {
    const Vec2 offset = met.agent.position - origin;
    return std::pair(dot(offset, offset), met.slot);
  });
}

std::vector<HitDetail> flight_details(const io::Encounter& log, const io::CastRecord& record,
                                      std::span<const Slot> hits) {
  const LogShot shot(log, record);
  std::vector<HitDetail> details;
  for (const Touch& touch : shot.hits(log.tracks, hits))
    details.push_back({touch.slot, shot.time_of(touch), shot.gap(log.tracks[touch.slot])});
  return details;
}

}  // namespace

std::vector<HitDetail> hit_details(const io::Encounter& encounter, const io::CastRecord& record,
                                   std::span<const Slot> hits, CellSize cell) {
  if (encounter.in_flight(record)) return flight_details(encounter, record, hits);
  std::vector<MetAgent> agents;
  for (const Slot slot : hits) agents.push_back({slot, encounter.agent_met(record, slot).value_or(Agent())});
  const RuleOptions rules = encounter.rule_options(record, cell);
  Cast cast = record.cast;
  if (cast.shape.kind == ShapeKind::shot) {
    const Flight flight(cast, rules.walls);
    std::ranges::sort(agents, {}, [&](const MetAgent& met) {
      return std::pair(
          flight.touch(met.slot, met.agent).value_or(Touch{.distance = flight.length()}).distance, met.slot);
    });
  } else {
    sort_by_distance(agents, landing_of(cast).origin);
  }
  const std::optional<double> time =
      encounter.tracks.empty() ? std::nullopt : std::optional(encounter.time_met(record));
  const bool linked = cast.shape.kind == ShapeKind::chain;
  std::vector<HitDetail> details;
  for (std::span rest = agents; !rest.empty(); rest = rest.subspan(1)) {
    if (linked) {
      sort_by_distance(rest, landing_of(cast).origin);
      const auto next = std::ranges::find_if(
          rest, [&](const MetAgent& met) { return ruling(cast, met.slot, met.agent, rules).hit(); });
      if (next != rest.end()) std::iter_swap(rest.begin(), next);
    }
    details.push_back({rest.front().slot, time, hit_gap(cast, rest.front().agent)});
    if (linked) cast = next_link(cast, rest.front().agent);
  }
  return details;
}

}  // namespace hitgrid::sandbox
