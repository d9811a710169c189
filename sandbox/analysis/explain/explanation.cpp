#include "analysis/explain/explanation.hpp"

#include <fmt/format.h>

#include <array>
#include <hitgrid/geometry/angle.hpp>

#include "analysis/answers/hit_case.hpp"
#include "analysis/explain/border_words.hpp"
#include "analysis/explain/reason_words.hpp"

namespace hitgrid::sandbox {
namespace {

/// One cast and one agent.
struct Subject {
  const Cast& cast;
  Slot slot;
  const Agent& agent;
  const BakeOptions& grid;
  const Explanation& facts;

  bool authored() const { return cast.shape.kind == ShapeKind::stencil; }
  PlacedShape placed() const { return {cast.shape, facts.pose}; }
};

std::string cell_text(Cell cell) { return fmt::format("({}, {})", cell.x, cell.y); }

/// Where the agent stands and what its body adds, to follow "it stands".
std::string standing(const PlacedShape& placed, const Agent& agent) {
  std::string text = whereabouts(placed, agent.position);
  const double away = placed.distance(agent.position);
  const double gap = away - agent.body;
  if (agent.body > 0) {
    text += fmt::format(", and its body of {} ", readable(agent.body));
    if (std::abs(gap) <= tolerance) return text + "just touches";
    text += fmt::format(fmt::runtime(gap > 0 ? "falls {} short" : "reaches {} in"), readable(std::abs(gap)));
  } else if (gap > tolerance / 100 && gap <= tolerance) {
    text += ", within the tolerance of " + readable(tolerance);
  }
  if (gap > tolerance && gap < 5 * tolerance) text += ", past the tolerance of " + readable(tolerance);
  return text;
}

std::string rule_reason(const Subject& subject, const AgentAnswer& given) {
  if (!given.refusal.empty()) return "no answer: " + given.refusal;
  const Ruling rule = ruling(subject.cast, subject.slot, subject.agent, {.cell = subject.grid.cell});
  const std::string filter = words_for(rule, subject.cast, subject.agent).particular;
  if (!filter.empty()) return "missed: " + filter;
  const std::string place =
      subject.authored()
          ? fmt::format("its cell offset {} is {} the stencil", cell_text(subject.facts.cell_offset),
                        given.hit || given.dropped_by_limit ? "in" : "not in")
          : standing(subject.placed(), subject.agent);
  if (given.dropped_by_limit) {
    return fmt::format("dropped by limit {}: {}, but others come first", subject.cast.limit, place);
  }
  return (given.hit ? "hit: " : "missed: ") + place;
}

std::string snapped_cause(const Subject& subject) {
  const auto snap = [&](Vec2 point) {
    return centre_of(cell_of(point, subject.grid.cell), subject.grid.cell);
  };
  const Cast& cast = subject.cast;
  Pose pose{snap(subject.facts.pose.origin), cast.facing};
  if (cast.aim) pose.facing = facing_of(snap(*cast.aim) - snap(cast.position));
  return fmt::format("at its cell's centre it is {}; in truth it stands {}",
                     standing({cast.shape, pose}, {snap(subject.agent.position), subject.agent.body}),
                     standing(subject.placed(), subject.agent));
}

std::string stencil_cause(const Subject& subject, bool hit) {
  std::string text = fmt::format("its cell is {}, but it stands {}", hit ? "in" : "out",
                                 standing(subject.placed(), subject.agent));
  if (!hit && !subject.placed().hits(subject.agent.position)) return text + "; a stencil ignores bodies";
  const double facing = normal_facing(subject.facts.pose.facing);
  const double baked = facing_number(facing, subject.grid.directions) * 360.0 / subject.grid.directions;
  if (!info_of(subject.cast.shape.kind).round && readable(baked) != readable(facing)) {
    text += fmt::format("; the stencil faces {}, the cast {}", readable(baked), readable(facing));
  }
  return text;
}

std::string routine_reason(const Subject& subject, const Routine& routine, const AgentAnswer& rule,
                           const AgentAnswer& theirs) {
  const std::optional<Algorithm> algorithm = algorithm_named(routine.name);
  const bool baked = algorithm == Algorithm::stencil || algorithm == Algorithm::stencil_list;
  const std::string name = baked ? "the stencil" : routine.name;
  if (!theirs.refusal.empty()) return fmt::format("no answer from {}: {}", name, theirs.refusal);
  const std::string_view verb = theirs.hit ? "hit" : "missed";
  if (theirs.hit == rule.hit) return fmt::format("{} by {} too", verb, name);

  std::string cause;
  if (theirs.dropped_by_limit) {
    cause = fmt::format("among its own hits, others fill the limit of {}", subject.cast.limit);
  } else if (rule.dropped_by_limit) {
    cause = fmt::format("among its own hits, the limit of {} has room for it", subject.cast.limit);
  } else if (subject.authored()) {
    cause = fmt::format("its cell offset {} is {} the stencil", cell_text(subject.facts.cell_offset),
                        rule.hit ? "in" : "not in");
  } else if (baked) {
    cause = stencil_cause(subject, theirs.hit);
  } else if (algorithm == Algorithm::snapped) {
    cause = snapped_cause(subject);
  } else {
    cause = "it stands " + standing(subject.placed(), subject.agent);
  }
  if (routine.kind == RoutineKind::known_wrong) cause += ". " + routine.summary;
  return fmt::format("{} by {} only: {}", verb, name, cause);
}

Explanation measure(const Cast& cast, const Agent& agent, CellSize cell) {
  Explanation facts;
  facts.pose = landing_of(cast);
  const Vec2 offset = agent.position - facts.pose.origin;
  facts.distance = length(offset);
  facts.bearing = facts.distance > 0 ? turn_between(facts.pose.facing, facing_of(offset)) : 0;
  facts.cell_offset = cell_of(agent.position, cell) - cell_of(facts.pose.origin, cell);
  facts.gap = hit_gap(cast, agent);
  if (facts.gap) facts.nearest = PlacedShape(cast.shape, facts.pose).nearest_on_border(agent.position);
  return facts;
}

}  // namespace

Explanation explain(const Cast& cast, Slot slot, std::span<const Agent> agents, const Routine& routine,
                    const BakeOptions& grid) {
  const std::array pair{routine_of(Algorithm::reference), routine};
  const std::vector<AgentAnswer> both = agent_answers(cast, slot, agents, pair, grid);
  Explanation facts = measure(cast, agents[slot], grid.cell);
  const Subject subject{cast, slot, agents[slot], grid, facts};
  facts.hit = both[0].hit;
  facts.routine_hit = both[1].hit;
  facts.reason = rule_reason(subject, both[0]);
  facts.routine_reason = routine_reason(subject, routine, both[0], both[1]);
  return facts;
}

std::string reason_for(const Cast& cast, Slot slot, std::span<const Agent> agents, CellSize cell) {
  return explain(cast, slot, agents, routine_of(Algorithm::reference), {cell}).reason;
}

}  // namespace hitgrid::sandbox
