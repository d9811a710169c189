#include <fmt/format.h>

#include <algorithm>
#include <hitgrid/geometry/checks.hpp>

#include "analysis/cases/case_export.hpp"
#include "analysis/explain/explanation.hpp"
#include "analysis/hunt/hunter.hpp"
#include "base/words.hpp"
#include "cli/commands.hpp"
#include "cli/encounter_input.hpp"
#include "io/encounter/polygon_points.hpp"

namespace hitgrid::cli {
namespace {

using sandbox::Finding;
using sandbox::Routine;

constexpr std::int64_t default_tries = 20'000;

/// A row for each agent, under the names of the columns of casts. Agents are numbered from 1.
std::string table_of(const Call& call, const std::optional<Finding>& finding, const Routine& a,
                     const Routine& b) {
  io::TableWriter table =
      call.table({"shape",   "x",       "y",     "facing", "aim_x",  "aim_y",  "range", "radius", "inner",
                  "angle",   "length",  "width", "back",   "target", "caster", "mask",  "limit",  "agent",
                  "agent_x", "agent_y", "body",  "layers", "gap",    "hit_by", "points"});
  if (!finding) return table.finish();
  const auto optional = [&](bool present, double value) { present ? table.number(value) : table.blank(); };
  const Cast& cast = finding->hit_case.cast;
  const io::Conventions& conventions = call.conventions();
  for (Slot slot = 0; slot < finding->hit_case.agents.size(); ++slot) {
    const ShapeInfo& info = info_of(cast.shape.kind);
    table.text(info.name).number(cast.position.x).number(cast.position.y);
    optional(!cast.aim, conventions.facing_out(cast.facing));
    optional(cast.aim.has_value(), cast.aim.value_or(Vec2{}).x);
    optional(cast.aim.has_value(), cast.aim.value_or(Vec2{}).y);
    optional(cast.range.has_value(), cast.range.value_or(0));
    for (const ShapeSize& size : shape_sizes) {
      const double value = cast.shape.*size.value;
      optional(info.find_size(size.value) != nullptr,
               size.is_angle() ? conventions.opening_out(value) : value);
    }
    for (const Slot named : {cast.target, cast.caster})
      named != no_slot ? table.id({named + 1}) : table.blank();
    optional(cast.mask != all_layers, cast.mask);
    optional(cast.limit != 0, cast.limit);

    const Agent& agent = finding->hit_case.agents[slot];
    table.id({slot + 1})
        .number(agent.position.x)
        .number(agent.position.y)
        .number(agent.body)
        .integer(agent.layers);
    const std::optional<double> gap = hit_gap(cast, agent);
    optional(gap.has_value(), gap.value_or(0));
    slot == finding->agent ? table.text(finding->a_hit ? a.name : b.name) : table.blank();
    info.has_points ? table.text(io::points_text(cast.shape.points)) : table.blank();
  }
  return table.finish();
}

Outcome run_hunt(Call& call) {
  sandbox::Routines routines;
  load_plugin(call, routines);
  const std::string list = call.text("--algorithms", call.has("--plugin") ? "reference,plugin" : "");
  const std::vector<std::string_view> names = split(list, ',');
  if (names.size() != 2) throw InputError("--algorithms needs two names, as in reference,wrong-no-wrap");
  const Routine& a = routines.named(names[0]);
  const Routine& b = routines.named(names[1]);
  const std::int64_t tries = call.integer("--tries", default_tries);
  if (tries < 1) throw InputError(fmt::format("--tries is {}, but must be 1 or more", tries));
  const sandbox::HuntOptions options{static_cast<std::uint64_t>(call.integer("--seed", 1)),
                                     call.bake_options(), call.number("--tolerance")};
  check_size("--tolerance", options.tolerance);

  sandbox::Hunter hunter(a, b, options);
  const bool found = hunter.try_casts(tries);
  call.output = table_of(call, hunter.finding(), a, b);
  if (!found) {
    call.notices.push_back(fmt::format("{} and {} agree on {} casts and {} agents", a.name, b.name,
                                       hunter.casts_tried(), hunter.agents_tried()));
    return Outcome::done;
  }

  const auto& [hit_case, agent, a_hit] = *hunter.finding();
  call.notices.push_back(fmt::format("{} hits agent {} and {} does not; found at try {}",
                                     a_hit ? a.name : b.name, agent + 1, a_hit ? b.name : a.name,
                                     hunter.casts_tried()));
  for (const Routine* routine : {&a, &b}) {
    const sandbox::Explanation why = explain(hit_case.cast, agent, hit_case.agents, *routine, options.grid);
    if (why.routine_hit != why.hit) call.notices.push_back(why.routine_reason);
  }
  if (call.has("--googletest")) {
    io::write_atomically(call.text("--googletest"),
                         googletest_case(a.name + " against " + b.name, hit_case, options.grid.cell));
  }
  return Outcome::faults_found;
}

}  // namespace

Command hunt_command() {
  const std::vector<Flag> flags{
      {"--algorithms", "A,B",
       "Any two algorithms, known-wrong routines or `plugin` (with --plugin: reference,plugin)"},
      plugin_flag(),
      {"--seed", "N", "The same seed finds the same case (default 1)"},
      {"--tries", "N", fmt::format("How many casts to try (default {})", default_tries)},
      {"--tolerance", "T", "Pass over differences this near the border"},
      {"--googletest", "FILE", "Also write the finding as a GoogleTest case"}};
  return {"hunt", "Search for a cast on which two algorithms disagree", joined({flags, bake_flags()}),
          run_hunt};
}

}  // namespace hitgrid::cli
