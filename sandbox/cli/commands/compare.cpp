#include "analysis/cost/scoring.hpp"
#include "base/thread_pool.hpp"
#include "base/words.hpp"
#include "cli/commands.hpp"
#include "cli/encounter_input.hpp"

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

std::string compare_algorithms(Call& call, const std::vector<const Routine*>& chosen) {
  const bool by_skill = call.has("--by") && call.choice("--by", {"skill", "algorithm"}) == 0;
  const BakeOptions grid = call.bake_options();
  const io::Encounter encounter = read_encounter(call);
  const std::vector<CastGroup> groups =
      by_skill ? sandbox::casts_by_skill(encounter) : std::vector{sandbox::all_casts(encounter)};
  Executor* const threads = &sandbox::thread_pool();
  const io::Answers truth = sandbox::true_answers(encounter, grid, threads);
  std::vector<std::vector<sandbox::Score>> scores;
  scores.reserve(chosen.size());
  for (const Routine* routine : chosen) {
    scores.push_back(sandbox::score_groups(encounter, truth, *routine, grid, groups, threads));
  }

  std::vector<std::string> columns{"algorithm", "ns_per_cast", "hits", "missed", "extra"};
  if (by_skill) columns.insert(columns.begin(), "skill");
  io::TableWriter table = call.table(columns);
  for (std::size_t group = 0; group < groups.size(); ++group) {
    for (std::size_t routine = 0; routine < chosen.size(); ++routine) {
      const auto& [cost, counts] = scores[routine][group];
      if (by_skill) table.text(groups[group].name);
      table.text(chosen[routine]->name).rounded(cost.ns_per_cast, 1);
      write_counts(table, {counts.hits, counts.missed, counts.extra});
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
  io::Encounter encounter = io::read_encounter(files, call.conventions(), call.notices);
  const io::Answers after = sandbox::answer_casts(encounter, routine, grid, &sandbox::thread_pool());
  files.skills = &old_skills;
  io::replace_casts(encounter, files, call.conventions(), call.notices);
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
  if (!call.has("--against")) {
    call.output = compare_algorithms(call, chosen);
    return Outcome::done;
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
      {"--by", "skill", "A row for each skill and algorithm"},
      {"--against", "FILE", "Older skills: count the hits that --skills gains and loses on the same casts"},
      plugin_flag()};
  return {.name = "compare",
          .summary = "Time the algorithms and count what each gets wrong, or compare two tables of skills",
          .flags = joined({encounter_flags(), own, bake_flags()}),
          .run = run_compare};
}

}  // namespace hitgrid::cli
