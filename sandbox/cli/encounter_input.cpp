#include "cli/encounter_input.hpp"

namespace hitgrid::cli {
namespace {

std::optional<io::TextFile> file_if_named(const Call& call, std::string_view flag) {
  return call.has(flag) ? std::optional(call.file(flag)) : std::nullopt;
}

template <class Value>
const Value* pointer_to(const std::optional<Value>& value) {
  return value ? &*value : nullptr;
}

}  // namespace

std::vector<Flag> joined(std::initializer_list<std::vector<Flag>> lists) {
  std::vector<Flag> flags;
  for (const std::vector<Flag>& list : lists) flags.insert(flags.end(), list.begin(), list.end());
  return flags;
}

std::vector<Flag> cast_flags() {
  return {{"--casts", "FILE", "The casts: id,shape,x,y and the shape's fields", true},
          {"--skills", "FILE", "Named rows that fill in what a cast leaves blank"},
          {"--stencils", "FILE", "Authored stencils for casts to name; repeat it, or give a folder", false,
           true}};
}

std::vector<Flag> encounter_flags() {
  return joined({{{"--agents", "FILE", "The agents: id,x,y[,body][,layers][,map]"},
                  {"--tracks", "FILE", "A log instead: the same with a time; casts then need one too"},
                  {"--rewind", "SECONDS", "Casts meet the log's agents as they stood this much earlier"}},
                 cast_flags()});
}

EncounterInput::EncounterInput(Call& call) : rewind(call.number("--rewind")) {
  if (call.has("--agents") && call.has("--tracks")) throw InputError("give --agents or --tracks, not both");
  if (rewind < 0) throw InputError("--rewind must not be negative: it is how long before a cast to look");
  if (rewind > 0 && !call.has("--tracks")) throw InputError("--rewind needs a log, given with --tracks");
  agents = file_if_named(call, "--agents");
  tracks = file_if_named(call, "--tracks");
  casts = call.file("--casts");
  skills = file_if_named(call, "--skills");
  if (call.has("--stencils"))
    stencils = io::read_stencil_files(call.paths("--stencils"), call.conventions(), call.notices);
}

io::EncounterFiles EncounterInput::files() const {
  return {pointer_to(agents), pointer_to(tracks),   pointer_to(casts),
          pointer_to(skills), pointer_to(stencils), rewind};
}

void require_agents(const Call& call) {
  if (!call.has("--agents") && !call.has("--tracks")) throw InputError("--agents or --tracks is required");
}

io::Encounter read_casts(Call& call) {
  return io::read_encounter(EncounterInput(call).files(), call.conventions(), call.notices);
}

io::Encounter read_encounter(Call& call) {
  require_agents(call);
  return read_casts(call);
}

Flag plugin_flag() { return {"--plugin", "LIBRARY", "Your own hit test, as the algorithm named plugin"}; }

void load_plugin(const Call& call, sandbox::Routines& routines) {
  if (call.has("--plugin")) routines.load_plugin(call.text("--plugin"));
}

}  // namespace hitgrid::cli
