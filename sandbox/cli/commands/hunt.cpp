#include <fmt/format.h>

#include <algorithm>
#include <hitgrid/geometry/checks.hpp>

#include "analysis/cases/case_export.hpp"
#include "analysis/explain/explanation.hpp"
#include "analysis/hunt/hunter.hpp"
#include "base/progress.hpp"
#include "base/words.hpp"
#include "cli/commands.hpp"
#include "cli/encounter_input.hpp"
#include "io/encounter/polygon_points.hpp"

namespace hitgrid::cli {
namespace {

using sandbox::Finding;
using sandbox::Routine;

constexpr std::int64_t default_tries = 20'000;
constexpr std::int64_t default_findings = 10;

/// A row for each agent, under the names of the columns of casts. Agents are numbered from 1.
void write_finding(const Finding& finding, std::size_t number, std::string_view hit_by,
                   const io::Conventions& conventions, io::TableWriter& table) {
  const auto optional = [&](bool present, double value) { present ? table.number(value) : table.blank(); };
  const Cast& cast = finding.hit_case.cast;
  for (Slot slot = 0; slot < finding.hit_case.agents.size(); ++slot) {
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

    const Agent& agent = finding.hit_case.agents[slot];
    table.id({slot + 1})
        .number(agent.position.x)
        .number(agent.position.y)
        .number(agent.body)
        .integer(agent.layers);
    const std::optional<double> gap = hit_gap(cast, agent);
    optional(gap.has_value(), gap.value_or(0));
    slot == finding.agent ? table.text(hit_by) : table.blank();
    info.has_points ? table.text(io::points_text(cast.shape.points)) : table.blank();
    table.text(cast.bodies != Bodies::full ? bodies_names()[static_cast<std::size_t>(cast.bodies)] : "");
    for (const double value : {cast.extra_reach, agent.elevation, agent.height}) optional(value != 0, value);
    table.integer(static_cast<std::int64_t>(number)).text(finding.kind);
  }
}

void report_findings(Call& call, std::span<const Finding> findings, const Routine& a, const Routine& b) {
  io::TableWriter table = call.table(
      {"shape",  "x",      "y",           "facing",          "aim_x",  "aim_y",   "range",  "radius",
       "inner",  "angle",  "length",      "width",           "back",   "target",  "caster", "mask",
       "limit",  "agent",  "agent_x",     "agent_y",         "body",   "layers",  "gap",    "hit_by",
       "points", "bodies", "extra_reach", "agent_elevation", "height", "finding", "kind"});
  const BakeOptions grid = call.bake_options();
  std::string tests;
  std::size_t number = 0;
  for (const Finding& finding : findings) {
    const sandbox::HitCase& hit_case = finding.hit_case;
    const std::string& hit_by = finding.a_hit ? a.name : b.name;
    write_finding(finding, ++number, hit_by, call.conventions(), table);
    call.notices.push_back(fmt::format("finding {} ({}): {} hits agent {} and {} does not; found at try {}",
                                       number, finding.kind, hit_by, finding.agent + 1,
                                       finding.a_hit ? b.name : a.name, finding.found_at));
    for (const Routine* routine : {&a, &b}) {
      const sandbox::Explanation why = explain(hit_case.cast, finding.agent, hit_case.agents, *routine, grid);
      if (why.routine_hit != why.hit) call.notices.push_back("  " + why.routine_reason);
    }
    const std::string name = a.name + " against " + b.name + (number > 1 ? fmt::format(" {}", number) : "");
    if (call.has("--googletest"))
      tests += (number > 1 ? "\n" : "") + googletest_case(name, hit_case, grid.cell);
  }
  call.output = table.finish();
  if (!tests.empty()) io::write_atomically(call.text("--googletest"), tests);
}

bool has_own_casts(const Call& call) { return call.has("--casts") || call.has("--log"); }

/// Its casts point into `own`.
sandbox::HuntScope scope_of(Call& call, const io::Encounter& own) {
  const io::Conventions& rule = call.conventions();
  sandbox::HuntScope scope{.bodies = rule.bodies,
                           .extra_reach = rule.extra_reach.fixed,
                           .world = call.number("--world", max_coordinate)};
  if (rule.extra_reach.caster)
    call.notices.emplace_back(
        "--extra-reach caster adds nothing here, since a hunt has no caster of your game's");
  std::vector<std::string_view> names;
  for (const ShapeInfo& info : shapes()) names.push_back(info.name);
  const std::string list = call.text("--shapes");
  for (const std::string_view name :
       call.has("--shapes") ? split(list, ',') : std::vector<std::string_view>())
    scope.shapes.push_back(
        static_cast<ShapeKind>(io::at_place({"--shapes"}, [&] { return choice_among(name, names); })));
  for (const io::CastRecord& record : own.casts) scope.casts.push_back(record.cast);
  if (has_own_casts(call) && own.casts.empty()) io::fail({own.casts_file}, "there are no casts to try");
  if (call.has("--walls"))
    call.notices.emplace_back(
        "--walls plays no part in a hunt: both algorithms would use the same test of sight");
  return scope;
}

std::uint64_t count_flag(const Call& call, std::string_view flag, std::int64_t otherwise) {
  const std::int64_t count = call.integer(flag, otherwise);
  if (count < 1) throw InputError(fmt::format("{} is {}, but must be 1 or more", flag, count));
  return static_cast<std::uint64_t>(count);
}

Outcome run_hunt(Call& call) {
  sandbox::Routines routines;
  load_plugin(call, routines);
  const std::string list = call.text("--algorithms", call.has("--plugin") ? "reference,plugin" : "");
  const std::vector<std::string_view> names = split(list, ',');
  if (names.size() != 2) throw InputError("--algorithms needs two names, as in reference,wrong-no-wrap");
  const Routine& a = routines.named(names[0]);
  const Routine& b = routines.named(names[1]);
  const std::uint64_t tries = count_flag(call, "--tries", default_tries);
  const std::uint64_t most = count_flag(call, "--findings", default_findings);
  if (!has_own_casts(call) && (call.has("--skills") || call.has("--stencils")))
    call.notices.emplace_back("--skills and --stencils have no effect without --casts");
  const io::Encounter own = has_own_casts(call) ? read_casts(call) : io::Encounter{};
  const sandbox::HuntOptions options{static_cast<std::uint64_t>(call.integer("--seed", 1)),
                                     call.bake_options(), call.number("--tolerance"), scope_of(call, own)};
  check_size("--tolerance", options.tolerance);

  sandbox::Hunter hunter(a, b, options);
  const std::vector<Finding>& findings = hunter.findings();
  Progress progress("trying casts", tries);
  while (hunter.casts_tried() < tries && findings.size() < most &&
         (call.has("--tries") || !hunter.exhausted())) {
    hunter.try_casts(1);
    progress.set(hunter.casts_tried());
  }
  report_findings(call, findings, a, b);
  const std::string tried =
      fmt::format("{} casts and {} agents", hunter.casts_tried(), hunter.agents_tried());
  if (findings.empty()) {
    call.notices.push_back(fmt::format("{} and {} agree on {}", a.name, b.name, tried));
    return Outcome::done;
  }
  call.notices.push_back(findings.size() < most ? "there is no other kind of difference in " + tried
                                                : "there may be more; --findings lets the hunt go on");
  return Outcome::faults_found;
}

}  // namespace

Command hunt_command() {
  const std::vector<Flag> flags{
      {"--algorithms", "A,B",
       "Any two algorithms, known-wrong routines or `plugin` (with --plugin: reference,plugin)"},
      plugin_flag(),
      {"--seed", "N", "The same seed finds the same case (default 1)"},
      {"--tries", "N",
       fmt::format("How many casts to try (default {}, or fewer once findings only repeat)", default_tries)},
      {"--findings", "N", fmt::format("Stop at this many distinct findings (default {})", default_findings)},
      {"--shapes", "LIST", "Try only these, as in fan,rect"},
      {"--world", "SIZE", "Keep every coordinate within this of 0"},
      {"--tolerance", "T", "Pass over differences this near the border"},
      {"--googletest", "FILE", "Also write the findings as GoogleTest cases"}};
  std::vector<Flag> own_casts = cast_flags();
  *std::ranges::find(own_casts, "--casts", &Flag::name) = {"--casts", "FILE",
                                                           "Try your own casts, in place of random ones"};
  return {"hunt", "Search for each kind of cast on which two algorithms disagree",
          joined({flags, own_casts, bake_flags()}), run_hunt};
}

}  // namespace hitgrid::cli
