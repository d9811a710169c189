#include "cli/encounter_input.hpp"

#include <algorithm>

#include "io/encounter/skills.hpp"

namespace hitgrid::cli {
namespace {

std::optional<io::TextFile> file_if_named(const Call& call, std::string_view flag) {
  return call.has(flag) ? std::optional(call.file(flag)) : std::nullopt;
}

template <class Value>
const Value* pointer_to(const std::optional<Value>& value) {
  return value ? &*value : nullptr;
}

std::vector<Flag> wall_flags() {
  return {{"--walls", "FILE[@MAP]",
           "A table x1,y1,x2,y2, a MovingAI or text grid, or a Tiled map; may be repeated", false, true},
          {"--walls-at", "X,Y", "Moves all walls"},
          {"--tile", "W[xH]", "The size of a tile (default: the cell, or a Tiled map's own)"},
          {"--wall-layer", "NAME", "A Tiled layer of walls (default: collision[s], wall[s]); may be repeated",
           false, true},
          {"--sight", "RULE", "For casts without their own: centre (default), caster, both, path or none"},
          {"--lines", "RULE", "How tile grids are tested: exact (default), centres, bresenham or floor"}};
}

std::shared_ptr<const io::MapWalls> read_wall_flags(Call& call, TileLine lines) {
  io::WallOptions options{
      .cell = call.cell(), .at = call.point("--walls-at"), .layers = call.texts("--wall-layer")};
  if (call.has("--tile")) options.tile = call.cell("--tile");
  if (!call.has("--walls")) {
    for (const Flag& flag : wall_flags()) {
      if (call.has(flag.name)) call.notices.push_back(flag.name + " has no effect without --walls");
    }
    return nullptr;
  }
  std::vector<io::WallRecord> records =
      io::read_wall_files(call.paths("--walls"), options, call.conventions(), call.notices);
  const auto is_grid = [](const io::WallRecord& record) { return record.wall.kind == WallKind::tiles; };
  if (lines != TileLine::exact && std::ranges::none_of(records, is_grid))
    call.notices.emplace_back("--lines has no effect, since no wall is a grid of tiles");
  return std::make_shared<const io::MapWalls>(std::move(records));
}

}  // namespace

std::vector<Flag> joined(std::initializer_list<std::vector<Flag>> lists) {
  std::vector<Flag> flags;
  for (const std::vector<Flag>& list : lists) flags.insert(flags.end(), list.begin(), list.end());
  return flags;
}

Flag log_flag() { return {"--log", "FILE", "A recording, in place of the tracks, casts and answers"}; }

std::vector<Flag> cast_flags() {
  return joined({{{"--casts", "FILE", "The casts: id,shape,x,y and the shape's fields", true},
                  log_flag(),
                  {"--skills", "FILE", "Named rows that fill in what a cast leaves blank"},
                  {"--stencils", "FILE", "Authored stencils for casts to name; repeat it, or give a folder",
                   false, true}},
                 wall_flags()});
}

std::vector<Flag> encounter_flags() {
  return joined({{{"--agents", "FILE", "The agents: id,x,y[,body][,layers][,map][,elevation][,height]"},
                  {"--tracks", "FILE", "A log instead: the same with a time; casts then need one too"},
                  {"--rewind", "SECONDS", "Casts meet the log's agents as they stood this much earlier"}},
                 cast_flags()});
}

EncounterInput::EncounterInput(Call& call) : rewind(call.number("--rewind")) {
  if (call.has("--agents") && call.has("--tracks")) throw InputError("give --agents or --tracks, not both");
  if (rewind < 0) throw InputError("--rewind must not be negative: it is how long before a cast to look");
  if (rewind > 0 && !call.has("--tracks") && !call.has("--log"))
    throw InputError("--rewind needs a log, given with --tracks or --log");
  agents = file_if_named(call, "--agents");
  tracks = file_if_named(call, "--tracks");
  if (!call.has("--log")) casts = call.file("--casts");
  skills = file_if_named(call, "--skills");
  if (call.has("--stencils"))
    stencils = io::read_stencil_files(call.paths("--stencils"), call.conventions(), call.notices);
  sight = io::at_place({"--sight"}, [&] { return io::parse_sight(call.text("--sight", "centre")); });
  lines = io::at_place({"--lines"}, [&] { return io::parse_tile_line(call.text("--lines", "exact")); });
  walls = read_wall_flags(call, lines);
}

io::EncounterFiles EncounterInput::files() const {
  return {pointer_to(agents),
          pointer_to(tracks),
          pointer_to(casts),
          pointer_to(skills),
          pointer_to(stencils),
          rewind,
          walls,
          sight,
          lines};
}

io::RecordingOptions recording_options(const Call& call, const io::EncounterFiles& files) {
  io::RecordingOptions options{
      .path = call.paths("--log").back(), .conventions = call.conventions(), .files = files};
  for (const io::ConventionFlag& flag : io::convention_flags()) {
    if (call.has(flag.name)) options.given_flags.emplace_back(flag.name);
  }
  return options;
}

io::Recording read_recorded_tracks(Call& call) {
  io::RecordingOptions options = recording_options(call, {});
  options.only_agents = true;
  return io::read_recording(std::move(options), call.notices);
}

void require_agents(const Call& call) {
  if (!call.has("--agents") && !call.has("--tracks") && !call.has("--log"))
    throw InputError("--agents or --tracks is required, or else --log");
}

io::Encounter read_casts(Call& call) {
  const EncounterInput input(call);
  if (call.has("--log"))
    return io::read_recording(recording_options(call, input.files()), call.notices).encounter;
  return io::read_encounter(input.files(), call.conventions(), call.notices);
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
