#include <fmt/format.h>

#include <algorithm>

#include "analysis/answers/answering.hpp"
#include "analysis/cost/encounter_timing.hpp"
#include "base/progress.hpp"
#include "base/thread_pool.hpp"
#include "base/words.hpp"
#include "cli/commands.hpp"
#include "cli/encounter_input.hpp"
#include "cli/scene_input.hpp"
#include "solvers/among_walls.hpp"

namespace hitgrid::cli {
namespace {

using sandbox::CastGroup;
using sandbox::Routine;

std::vector<const Routine*> chosen_routines(const Call& call, const sandbox::Routines& routines) {
  std::vector<const Routine*> chosen;
  if (call.has("--algorithms")) {
    const std::string list = call.text("--algorithms");
    for (const std::string_view name : split(list, ',')) chosen.push_back(&routines.named(name));
    return chosen;
  }
  for (const Routine& routine : routines.all()) {
    if (routine.kind != sandbox::RoutineKind::known_wrong) chosen.push_back(&routine);
  }
  return chosen;
}

void write_counts(io::TableWriter& table, std::initializer_list<std::uint64_t> counts) {
  for (const std::uint64_t count : counts) table.integer(static_cast<std::int64_t>(count));
}

/// What is compared: routines, on casts among agents.
struct Comparison {
  io::Encounter encounter;
  std::vector<sandbox::TimedMethod> methods;
  std::size_t baseline = 0;  ///< The method that the others' ticks are held against.
  std::shared_ptr<const sandbox::Scene> scene;
};

Comparison comparison_of(Call& call, const sandbox::Routines& routines,
                         const std::vector<const Routine*>& chosen) {
  Comparison comparison;
  BakeOptions grid = call.bake_options();
  if (call.has("--scene")) {
    SceneInput input = read_scene_input(call, routines);
    comparison.encounter = std::move(input.encounter);
    comparison.scene = input.scene;
    grid = input.scene->grid;
    const Routine* a = routines.find(input.scene->a);
    const Routine* b = routines.find(call.has("--plugin") ? "plugin" : input.scene->b);
    if (!call.has("--algorithms") && a != nullptr && b != nullptr) {
      comparison.methods = {{with_line(*a, input.scene->walls.lines_a), grid},
                            {with_line(*b, input.scene->walls.lines_b), grid}};
      return comparison;
    }
  } else {
    comparison.encounter = read_encounter(call);
  }
  for (const Routine* routine : chosen) {
    if (!call.has("--algorithms") && routine->name == "exact")
      comparison.baseline = comparison.methods.size();
    comparison.methods.push_back({*routine, grid});
  }
  return comparison;
}

/// By method, and then by group.
std::vector<std::vector<sandbox::HitCounts>> count_errors(const Comparison& comparison,
                                                          std::span<const CastGroup> groups) {
  Executor* const threads = &sandbox::thread_pool();
  const io::Answers truth =
      sandbox::answers_with_exact_lines(comparison.encounter, comparison.methods.at(0).grid, threads);
  std::vector<std::vector<sandbox::HitCounts>> counts;
  for (const auto& [routine, grid] : comparison.methods) {
    const Progress progress(
        fmt::format("{} ({} of {})", routine.name, counts.size() + 1, comparison.methods.size()));
    const io::Answers given = sandbox::answer_casts(comparison.encounter, routine, grid, threads);
    counts.emplace_back();
    for (const CastGroup& group : groups) counts.back().push_back(sandbox::count_hits(truth, given, group));
  }
  return counts;
}

std::string compare_algorithms(Call& call, const Comparison& comparison) {
  const bool by_skill = call.has("--by") && call.choice("--by", {"skill", "algorithm"}) == 0;
  const bool ticks = call.has("--tick");
  const auto& [encounter, methods, baseline, scene] = comparison;
  const std::vector<CastGroup> groups =
      by_skill ? sandbox::casts_by_skill(encounter) : std::vector{sandbox::all_casts(encounter)};
  const auto counts = count_errors(comparison, groups);
  for (const auto& method : methods) sandbox::note_exact_answers(encounter, method.routine, call.notices);
  const sandbox::TimingPlan plan =
      ticks ? sandbox::TimingPlan{0.25, 15} : sandbox::TimingPlan{.upkeep = false};
  const std::vector<sandbox::Readings> readings = sandbox::time_encounter(encounter, methods, groups, plan);

  std::vector<std::string> columns{"algorithm", "ns_per_cast", "hits", "missed", "extra"};
  if (by_skill) columns.insert(columns.begin(), "skill");
  if (ticks) columns.insert(columns.end(), {"index_ns", "casts_ns", "tick_ns", "ratio", "verdict"});
  io::TableWriter table = call.table(columns);
  for (std::size_t group = 0; group < groups.size(); ++group) {
    for (std::size_t method = 0; method < methods.size(); ++method) {
      const std::string& name = methods[method].routine.name;
      const sandbox::Cost cost = sandbox::median_cost(readings[group][method]);
      const sandbox::HitCounts& count = counts[method][group];
      if (by_skill) table.text(groups[group].name);
      table.text(name).rounded(cost.ns_per_cast, 1);
      write_counts(table, {count.hits, count.missed, count.extra});
      if (!ticks) continue;
      table.rounded(cost.index_ns, 0).rounded(cost.casts_ns, 0).rounded(cost.tick_ns(), 0);
      if (method == baseline) {
        table.blank().blank();
        continue;
      }
      const auto verdict = sandbox::judge_cost(readings[group][baseline], readings[group][method]);
      verdict.rank == sandbox::CostRank::too_little ? table.blank() : table.rounded(verdict.ratio, 3);
      table.text(name_of(verdict.rank));
      if (by_skill) continue;
      call.notices.push_back(sandbox::verdict_sentence(
          {methods[baseline].routine.name, counts[baseline][group]}, {name, count}, verdict));
    }
  }
  return table.finish();
}

std::string compare_skill_tables(Call& call, const Routine& routine) {
  if (!call.has("--skills"))
    throw InputError("--against names the old skills, and needs --skills for the new");
  require_agents(call);
  const BakeOptions grid = call.bake_options();
  const EncounterInput input(call);
  const io::TextFile old_skills = call.file("--against");
  io::EncounterFiles files = input.files();
  // A pipe can be read only once.
  const std::string log = call.has("--log") ? io::read_bytes(call.paths("--log").back()) : "";
  const auto read = [&] {
    return call.has("--log") ? io::read_recording(log, recording_options(call, files), call.notices).encounter
                             : io::read_encounter(files, call.conventions(), call.notices);
  };
  io::Encounter encounter = read();
  const io::Answers after = sandbox::answer_casts(encounter, routine, grid, &sandbox::thread_pool());
  files.skills = &old_skills;
  if (call.has("--log")) {
    encounter = read();
  } else {
    io::replace_casts(encounter, files, call.conventions(), call.notices);
  }
  const io::Answers before = sandbox::answer_casts(encounter, routine, grid, &sandbox::thread_pool());

  io::TableWriter table = call.table({"skill", "hits", "gained", "lost"});
  for (const CastGroup& group : sandbox::casts_by_skill(encounter)) {
    const sandbox::HitCounts change = sandbox::count_hits(before, after, group);
    write_counts(table.text(group.name), {change.hits, change.extra, change.missed});
  }
  return table.finish();
}

Outcome run_compare(Call& call) {
  sandbox::Routines routines;
  load_plugin(call, routines);
  const std::vector<const Routine*> chosen = chosen_routines(call, routines);
  if (!call.has("--casts") && !call.has("--scene") && !call.has("--log"))
    throw InputError("--casts is required, or else --scene or --log");
  if (call.has("--seed") && !call.has("--scene")) throw InputError("--seed is for the crowd of a --scene");
  if (!call.has("--against")) {
    call.output = compare_algorithms(call, comparison_of(call, routines, chosen));
    return Outcome::done;
  }
  for (const char* flag : {"--scene", "--tick"}) {
    if (call.has(flag))
      throw InputError(fmt::format("--against compares two tables of skills, and takes no {}", flag));
  }
  call.choice("--by", {"skill"});
  if (call.has("--algorithms") && chosen.size() > 1) {
    throw InputError(
        "--against compares two tables of skills under one algorithm, but --algorithms names several");
  }
  const Routine& usual = routines.named(call.has("--plugin") ? "plugin" : "exact");
  call.output = compare_skill_tables(call, call.has("--algorithms") ? *chosen.front() : usual);
  return Outcome::done;
}

}  // namespace

Command compare_command() {
  const std::vector<Flag> own{
      {"--algorithms", "A,B,...", "Which to run (default: all seven, and any plugin)"},
      {"--tick", "", "Also time a whole tick of each, and judge it against the first named, or else exact"},
      {"--scene", "NAME|FILE",
       "A scene of the sandbox in place of files, with its A and B; --agents is then a number"},
      {"--seed", "N", "The seed of that scene's crowd"},
      {"--by", "skill", "A row for each skill and algorithm"},
      {"--against", "FILE", "Older skills: count the hits that --skills gains and loses on the same casts"},
      plugin_flag()};
  std::vector<Flag> flags = joined({encounter_flags(), own, bake_flags()});
  for (Flag& flag : flags) flag.required = false;  // A scene has its own casts.
  return {.name = "compare",
          .summary = "Time the algorithms and count what each gets wrong, or compare two tables of skills",
          .flags = flags,
          .run = run_compare};
}

}  // namespace hitgrid::cli
