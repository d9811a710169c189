#include <fmt/format.h>

#include "analysis/cases/expectation.hpp"
#include "base/progress.hpp"
#include "cli/commands.hpp"
#include "cli/encounter_input.hpp"
#include "document/saving/scene_file.hpp"

namespace hitgrid::cli {
namespace {

Outcome run_replay(Call& call) {
  sandbox::Routines routines;
  load_plugin(call, routines);
  const sandbox::Routine& routine =
      routines.named(call.text("--algorithm", call.has("--plugin") ? "plugin" : "exact"));

  io::TableWriter table = call.table({"file", "cast", "agent", "fault"});
  Outcome outcome = Outcome::done;
  Progress progress("replaying scenes", call.texts("FILE").size());
  for (const std::string& path : call.texts("FILE")) {
    const sandbox::SceneFile file = sandbox::read_scene(io::read_text(path));
    const std::vector<sandbox::Difference> differences =
        io::at_place({path}, [&] { return sandbox::replay(file.scene, file.expected, routine); });
    for (const sandbox::Difference& difference : differences) {
      table.text(path).id(difference.cast).id(difference.agent).text(difference.missed ? "missed" : "extra");
      outcome = Outcome::faults_found;
    }
    if (file.expected.casts.empty())
      call.notices.push_back(fmt::format("{} holds no expected hits to check", path));
    progress.advance();
  }
  call.output = table.finish();
  return outcome;
}

}  // namespace

Command replay_command() {
  return {.name = "replay",
          .summary = "Check that saved scenes still give the hits that they expect",
          .flags = {{.name = "FILE",
                     .value = "F",
                     .help = "Scenes saved by the sandbox",
                     .required = true,
                     .repeats = true},
                    {"--algorithm", "A", "What answers the casts; by default exact, or the plugin"},
                    plugin_flag()},
          .run = run_replay};
}

}  // namespace hitgrid::cli
