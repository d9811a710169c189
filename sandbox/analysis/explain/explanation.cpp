#include "analysis/explain/explanation.hpp"

#include <fmt/format.h>

#include <array>
#include <hitgrid/geometry/angle.hpp>
#include <hitgrid/hits/shot.hpp>

#include "analysis/answers/hit_case.hpp"
#include "analysis/explain/border_words.hpp"
#include "analysis/explain/chain_links.hpp"
#include "document/wall_setup.hpp"

namespace hitgrid::sandbox {
namespace {

/// One cast and one agent.
struct Subject {
  const Cast& cast;
  Slot slot;
  const Agent& agent;
  const BakeOptions& grid;
  const Explanation& facts;
  const CastWalls& walls;

  bool authored() const { return cast.shape.kind == ShapeKind::stencil; }
  std::string standing() const {
    return pose_of(cast) ? sandbox::standing(cast, agent) : "where the throw does not land";
  }
  PlacedShape placed() const { return {shape_in_force(cast), facts.pose}; }
};

std::string cell_text(Cell cell) { return fmt::format("({}, {})", cell.x, cell.y); }

/// Where the offsets put the shape, which is easily forgotten.
std::string offset_remark(const Cast& cast) {
  std::string text;
  if (cast.facing_offset != 0) text = fmt::format("turned by {} degrees", readable(cast.facing_offset));
  if (cast.forward_offset != 0)
    text += fmt::format("{}moved {} ahead", text.empty() ? "" : " and ", readable(cast.forward_offset));
  return text.empty() ? text : "; the shape is " + text;
}

std::string rule_reason(const Subject& subject, const AgentAnswer& given) {
  const Cast& cast = subject.cast;
  if (!given.refusal.empty()) return "no answer: " + given.refusal;
  const std::string filter = words_for(subject.facts.ruling, cast, subject.agent, subject.walls).particular;
  if (!filter.empty()) return "missed: " + filter;
  std::string place = subject.authored() ? fmt::format("its cell offset {} is {} the stencil",
                                                       cell_text(subject.facts.cell_offset),
                                                       given.hit || given.dropped_by_limit ? "in" : "not in")
                                         : standing(cast, subject.agent);
  const bool shot = cast.shape.kind == ShapeKind::shot;
  if (const std::optional<Touch> touch =
          shot ? Flight(cast).touch(subject.slot, subject.agent) : std::nullopt)
    place = fmt::format("the shot touches it after flying {}", readable(touch->distance));
  place += offset_remark(cast);
  if (given.dropped_by_limit)
    return fmt::format("dropped by limit {}: {}, but others come first", cast.limit, place);
  return (given.hit ? "hit: " : "missed: ") + place;
}

/// The subject's cast is the deciding link.
std::string chain_reason(const Subject& subject, const DecidingLink& link, bool hit) {
  const Cast& cast = subject.cast;
  const std::string filter = words_for(subject.facts.ruling, cast, subject.agent, subject.walls).particular;
  if (!filter.empty()) return fmt::format("missed at link {}: {}", link.number, filter);
  const std::string place = standing(cast, subject.agent);
  if (hit) return fmt::format("hit as link {} of {}: {}", link.number, link.length, place);
  if (!subject.facts.ruling.hit())
    return fmt::format("missed: link {} comes nearest, and it stands {}", link.number, place);
  if (link.number > cast.limit)
    return fmt::format("dropped by limit {}: one more link would reach it", cast.limit);
  return fmt::format("missed: link {} reaches it, but takes a nearer agent", link.number);
}

/// Why a routine with another tile line differs, or empty if the line is not the cause.
std::string line_cause(const Subject& subject, TileLine lines) {
  CastWalls theirs = subject.walls;
  theirs.lines = lines;
  const Ruling& ours = subject.facts.ruling;
  const Ruling other = ruling(subject.cast, subject.slot, subject.agent, theirs.rules(subject.grid.cell));
  if (other.hit() == ours.hit()) return {};
  return ours.hit() ? "its line goes through " + theirs.name_of(other.blocker)
                    : "its line passes " + subject.walls.name_of(ours.blocker);
}

std::string snapped_cause(const Subject& subject) {
  const auto snap = [&](Vec2 point) {
    return centre_of(cell_of(point, subject.grid.cell), subject.grid.cell);
  };
  const Cast& cast = subject.cast;
  Cast snapped{.shape = cast.shape,
               .position = snap(subject.facts.pose.origin),
               .facing = subject.facts.pose.facing,
               .bodies = cast.bodies,
               .extra_reach = cast.extra_reach};
  if (cast.aim) snapped.facing = facing_of(snap(*cast.aim) - snap(cast.position)) + cast.facing_offset;
  return fmt::format("at its cell's centre it is {}; in truth it stands {}",
                     standing(snapped, {snap(subject.agent.position), subject.agent.body}),
                     subject.standing());
}

std::string stencil_cause(const Subject& subject, bool hit) {
  std::string text = fmt::format("its cell is {}, but it stands {}", hit ? "in" : "out", subject.standing());
  if (!hit && !subject.placed().hits(subject.agent.position)) return text + "; a stencil ignores bodies";
  const double facing = normal_facing(subject.facts.pose.facing);
  const double baked = facing_number(facing, subject.grid.directions) * 360.0 / subject.grid.directions;
  if (!info_of(subject.cast.shape.kind).round && readable(baked) != readable(facing)) {
    text += fmt::format("; the stencil faces {}, the cast {}", readable(baked), readable(facing));
  }
  return text;
}

std::string routine_reason(const Subject& subject, const Routine& routine, TileLine lines,
                           const AgentAnswer& rule, const AgentAnswer& theirs) {
  const std::optional<Algorithm> algorithm = algorithm_named(routine.name);
  const bool baked = algorithm == Algorithm::stencil || algorithm == Algorithm::stencil_list;
  const std::string_view own_name = baked ? "the stencil" : std::string_view(routine.name);
  const std::string name =
      lines == subject.walls.lines ? std::string(own_name) : name_with_line(std::string(own_name), lines);
  if (!theirs.refusal.empty()) return fmt::format("no answer from {}: {}", name, theirs.refusal);
  const std::string_view verb = theirs.hit ? "hit" : "missed";
  if (theirs.hit == rule.hit) return fmt::format("{} by {} too", verb, name);

  std::string cause = line_cause(subject, lines);
  if (!cause.empty()) return fmt::format("{} by {} only: {}", verb, name, cause);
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
    cause = "it stands " + subject.standing();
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
  if (facts.gap)
    facts.nearest = PlacedCast(cast, facts.pose).shape_for(agent.body).nearest_on_border(agent.position);
  return facts;
}

}  // namespace

Explanation explain(const Cast& cast, Slot slot, std::span<const Agent> agents, const Routine& routine,
                    const BakeOptions& grid, const CastWalls& walls, std::optional<TileLine> routine_lines) {
  const TileLine lines = routine_lines.value_or(walls.lines);
  const std::array pair{routine_of(Algorithm::reference), routine};
  std::vector<AgentAnswer> both = agent_answers(cast, slot, agents, pair, grid, walls);
  if (lines != walls.lines)
    both[1] = agent_answers(cast, slot, agents, {&routine, 1}, grid, {walls.set, walls.map, lines})[0];
  const bool chained = cast.shape.kind == ShapeKind::chain && both[0].refusal.empty();
  const DecidingLink link =
      chained ? deciding_link(cast, slot, agents, walls.rules(grid.cell)) : DecidingLink{cast};
  Explanation facts = measure(link.circle, agents[slot], grid.cell);
  if (both[0].refusal.empty()) facts.ruling = ruling(link.circle, slot, agents[slot], walls.rules(grid.cell));
  const Subject subject{link.circle, slot, agents[slot], grid, facts, walls};
  facts.hit = both[0].hit;
  facts.routine_hit = both[1].hit;
  facts.reason = chained ? chain_reason(subject, link, facts.hit) : rule_reason(subject, both[0]);
  facts.routine_reason = routine_reason(subject, routine, lines, both[0], both[1]);
  return facts;
}

std::string reason_for(const Cast& cast, Slot slot, std::span<const Agent> agents, CellSize cell,
                       const CastWalls& walls) {
  return explain(cast, slot, agents, routine_of(Algorithm::reference), {cell}, walls).reason;
}

}  // namespace hitgrid::sandbox
