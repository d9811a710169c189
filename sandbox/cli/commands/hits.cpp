#include "analysis/answers/answering.hpp"
#include "base/thread_pool.hpp"
#include "cli/commands.hpp"
#include "cli/encounter_input.hpp"

namespace hitgrid::cli {
namespace {

Outcome run_hits(Call& call) {
  sandbox::Routines routines;
  load_plugin(call, routines);
  const sandbox::Routine& routine =
      routines.named(call.text("--algorithm", call.has("--plugin") ? "plugin" : "exact"));
  const BakeOptions grid = call.bake_options();
  io::Encounter encounter = read_encounter(call);
  io::Answers answers = sandbox::answer_casts(encounter, routine, grid, &sandbox::thread_pool());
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
  return {.name = "hits",
          .summary = "List the agents that each cast hits",
          .flags = joined({encounter_flags(), {algorithm, plugin_flag()}, bake_flags()}),
          .run = run_hits};
}

}  // namespace hitgrid::cli
