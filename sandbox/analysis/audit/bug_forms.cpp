#include "analysis/audit/bug_forms.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <hitgrid/geometry/angle.hpp>

#include "solvers/known_wrong.hpp"
#include "solvers/wrong_shots.hpp"

namespace hitgrid::sandbox {
namespace {

/// Keeps the part of a fan between the bearings -180 and 180, with its facing read as `facing`.
void cut_at_half_turn(Cast& cast, double facing) {
  cast = settled(cast);
  const double right = std::max(facing - cast.shape.angle / 2, -180.0);
  const double left = std::min(facing + cast.shape.angle / 2, 180.0);
  if (left < right) cast.mask = 0;
  cast.facing = (left + right) / 2;
  cast.shape.angle = std::max(left - right, 0.0);
}

void look_from_shape(HitCase& hit_case) {
  if (hit_case.walls != nullptr && hit_case.cast.forward_offset != 0) hit_case.cast = settled(hit_case.cast);
}

void flatten_agents(HitCase& hit_case) {
  for (Agent& agent : hit_case.agents) agent.height = 0;
}

template <Bodies Rule>
BugForm body_rule_form() {
  const std::string_view name = bodies_names()[static_cast<std::size_t>(Rule)];
  return {
      fmt::format("bodies={}", name),
      fmt::format("the body rule \"{}\"", name),
      fmt::format("For this shape {}; its casts or skills can say so in a column `bodies`", words_for(Rule)),
      routine_of(Algorithm::reference),
      [](HitCase& hit_case) { hit_case.cast.bodies = Rule; },
      true};
}

}  // namespace

std::string_view words_for(Bodies bodies) {
  switch (bodies) {
    case Bodies::none: return "bodies are ignored";
    case Bodies::reach: return "bodies count only towards reach";
    case Bodies::full: break;
  }
  return "whole bodies count";
}

std::vector<BugForm> bug_forms_for(ShapeKind shape) {
  std::vector<BugForm> forms{body_rule_form<Bodies::full>(), body_rule_form<Bodies::none>(),
                             body_rule_form<Bodies::reach>()};
  for (const Routine& routine : shape == ShapeKind::shot ? wrong_shot_routines() : known_wrong_routines()) {
    if (routine.name != no_bodies_routine)
      forms.push_back({routine.name, routine.name, routine.summary, routine});
  }
  const auto add = [&](const std::string& name, const std::string& subject, const char* summary,
                       void (*edit)(HitCase&)) {
    forms.push_back({name, subject, summary, routine_of(Algorithm::reference), edit});
  };
  add("feet-only", "ignoring agents' heights", "Only an agent's feet are held against the cast's height",
      flatten_agents);
  add("eye-on-shape", "another origin of sight",
      "The server looks from where the forward offset puts the shape, and not from the cast",
      look_from_shape);
  add("no-offsets", "ignoring offsets", "The server applies no facing_offset or forward_offset",
      [](HitCase& hit_case) { hit_case.cast.facing_offset = hit_case.cast.forward_offset = 0; });
  if (shape != ShapeKind::fan) return forms;
  add("wrong-no-wrap", "a form of wrong-no-wrap",
      "Bearings do not wrap, here at 180 degrees as atan2 gives them", [](HitCase& hit_case) {
        cut_at_half_turn(hit_case.cast, turn_between(0, landing_of(hit_case.cast).facing));
      });
  add("wrong-no-wrap", "a form of wrong-no-wrap",
      "Bearings do not wrap: here they end at 180 degrees, while facings run to 360", [](HitCase& hit_case) {
        cut_at_half_turn(hit_case.cast, normal_facing(landing_of(hit_case.cast).facing));
      });
  add("wrong-half-angle", "a form of wrong-half-angle",
      "The half angle and the full one are mixed up, here so that a fan opens half as wide",
      [](HitCase& hit_case) { hit_case.cast.shape.angle /= 2; });
  return forms;
}

}  // namespace hitgrid::sandbox
