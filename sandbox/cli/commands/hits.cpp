#include "analysis/answers/answering.hpp"
#include "analysis/answers/hit_details.hpp"
#include "base/progress.hpp"
#include "base/thread_pool.hpp"
#include "cli/commands.hpp"
#include "cli/encounter_input.hpp"

namespace hitgrid::cli {
namespace {

std::string details_of(const Call& call, const io::Encounter& encounter, const io::Answers& answers,
                       CellSize cell) {
  io::TableWriter table = call.table({"cast", "agent", "order", "time", "gap"});
  Progress progress("measuring hits", answers.size());
  for (std::size_t cast = 0; cast < answers.size(); ++cast) {
    progress.set(cast);
    const io::CastRecord& record = encounter.casts[cast];
    std::int64_t order = 0;
    for (const sandbox::HitDetail& hit : sandbox::hit_details(encounter, record, answers[cast], cell)) {
      table.id(record.id).id(encounter.ids[hit.agent]).integer(++order);
      hit.time ? table.number(*hit.time) : table.blank();
      hit.gap ? table.number(*hit.gap) : table.blank();
    }
  }
  return table.finish();
}

Outcome run_hits(Call& call) {
  sandbox::Routines routines;
  load_plugin(call, routines);
  const sandbox::Routine& routine =
      routines.named(call.text("--algorithm", call.has("--plugin") ? "plugin" : "exact"));
  const BakeOptions grid = call.bake_options();
  io::Encounter encounter = read_encounter(call);
  io::Answers answers = sandbox::answer_casts(encounter, routine, grid, &sandbox::thread_pool());
  sandbox::note_exact_answers(encounter, routine, call.notices);
  if (call.has("--details")) {
    call.output = details_of(call, encounter, answers, grid.cell);
    return Outcome::done;
  }
  const io::TableFormat format = call.has("--json") ? io::TableFormat::json : io::TableFormat::csv;
  call.more_output = [answers = std::move(answers), encounter = std::move(encounter), format](
                         const io::TextSink& sink) { io::write_answers(answers, encounter, format, sink); };
  return Outcome::done;
}

}  // namespace

Command hits_command() {
  const Flag algorithm{
      "--algorithm", "NAME",
      "exact (default), reference, polar, dot, snapped, stencil-list, stencil or a known-wrong one"};
  const Flag details{"--details", "",
                     "List each cast's hits in their order, with the time and the gap of each"};
  return {.name = "hits",
          .summary = "List the agents that each cast hits",
          .flags = joined({encounter_flags(), {algorithm, plugin_flag(), details}, bake_flags()}),
          .run = run_hits};
}

}  // namespace hitgrid::cli
