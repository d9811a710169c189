#include "analysis/import/log_import.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "analysis/audit/stream_audit.hpp"
#include "analysis/cases/scene_conversion.hpp"
#include "analysis/log/log_scale.hpp"
#include "base/input_file.hpp"
#include "base/platform.hpp"
#include "document/caption.hpp"
#include "io/tables/table_header.hpp"

namespace hitgrid::sandbox {
namespace {

bool has_columns(const io::TextFile& file, std::vector<std::string_view> names,
                 const io::Conventions& conventions) {
  try {
    io::Notices ignored;
    io::find_header(file, {std::move(names), {}}, conventions, ignored);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

void refuse_standard_input(const std::string& path) {
  if (path == "-") io::fail({path}, "the sandbox reads files, not standard input");
}

/// One path, or several parted by semicolons.
std::vector<std::string> paths_in(const std::string& list) {
  std::error_code ignored;
  std::vector<std::string> paths;
  for (const std::string_view path :
       std::filesystem::exists(list, ignored) ? std::vector<std::string_view>{list} : split(list, ';')) {
    if (!path.empty()) refuse_standard_input(paths.emplace_back(path));
  }
  return paths;
}

io::TextFile text_of(const LogFile& file, const io::Conventions& conventions) {
  refuse_standard_input(file.path);
  return file.bundled ? io::decode_text(file.path, *file.bundled, conventions.encoding)
                      : io::read_text(file.path, conventions.encoding);
}

std::vector<std::string> overriding_flags(const ImportRequest& request) {
  const io::Conventions& given = request.conventions;
  const io::Conventions usual;
  std::vector<std::string> flags = request.given_flags;
  const auto add = [&](const char* flag, auto field) {
    if (given.*field != usual.*field && std::ranges::count(flags, flag) == 0) flags.emplace_back(flag);
  };
  add("--angles", &io::Conventions::radians);
  add("--zero", &io::Conventions::zero);
  add("--clockwise", &io::Conventions::clockwise);
  add("--plane", &io::Conventions::plane);
  add("--y-down", &io::Conventions::y_down);
  add("--diagonals", &io::Conventions::mirror_diagonals);
  add("--motion", &io::Conventions::steps);
  add("--max-gap", &io::Conventions::max_gap);
  add("--time-unit", &io::Conventions::ticks_a_second);
  add("--bodies", &io::Conventions::bodies);
  add("--extra-reach", &io::Conventions::extra_reach);
  add("--columns", &io::Conventions::columns);
  return flags;
}

/// Before the files are read, so that one which grows meanwhile counts as changed.
LogOrigin origin_of(const ImportRequest& request) {
  const bool recorded = !request.recording.empty();
  const auto file = [&](const std::string& path, bool used) {
    if (path.empty() || !used) return LogFile{};
    refuse_standard_input(path);
    std::error_code unknown;
    return std::filesystem::is_regular_file(path, unknown) ? measure_file(path) : LogFile{path, -1};
  };
  if (recorded && platform::is_pipe(request.recording))
    io::fail({request.recording}, "a pipe can only be followed");
  return {.recording = file(request.recording, true),
          .tracks = file(request.agents, !recorded),
          .casts = file(request.casts, !recorded),
          .answers = file(request.answers, !recorded),
          .skills = file(request.skills, true),
          .conventions = request.conventions,
          .given_flags = overriding_flags(request),
          .rewind = recorded || request.tracks ? request.rewind : 0,
          .settle = request.settle,
          .has_walls = !request.walls.files.empty(),
          .sight = request.walls.sight};
}

void refer_to(LogOrigin origin, Scene& scene) {
  std::set<std::string> stencils;
  for (const SceneCast& cast : scene.casts) stencils.insert(cast.stencil);
  stencils.erase("");
  origin.stencils.assign(stencils.begin(), stencils.end());
  for (const LogRole& role : log_roles) {
    std::string& path = (origin.*role.file).path;
    if (!path.empty()) path = platform::full_path(path);
  }
  origin.read_casts = std::make_shared<const std::vector<SceneCast>>(scene.casts);
  scene.origin = std::make_shared<const LogOrigin>(std::move(origin));
}

bool is_worth_referring_to(const LogOrigin& origin, const Scene& scene, std::size_t most_saved_samples) {
  std::size_t samples = 10 * scene.casts.size();
  for (const io::Track& track : scene.source->tracks())
    samples += track.samples.size() + track.replaced.size();
  const auto was_a_pipe = [&](const LogRole& role) { return (origin.*role.file).bytes < 0; };
  return scene.is_log() && samples > most_saved_samples && std::ranges::none_of(log_roles, was_a_pipe);
}

void feed_whole(io::RecordingReader& reader, const LogFile& file, const GoOn& go_on) {
  const auto check = [&] {
    if (go_on && !go_on()) io::fail({file.path}, "the reading was cancelled");
  };
  if (!file.bundled) {
    io::ByteSource source(file.path);
    while (reader.read_from(source) != io::ByteSource::Status::ended) check();
    return;
  }
  io::Decompressor(io::compression_of(*file.bundled)).feed(*file.bundled, [&](std::string_view plain) {
    reader.feed(plain);
    check();
  });
  reader.end_file();
}

/// What is asked of a log besides its scene.
struct LogQuestions {
  bool tracks = true;
  bool audits = false;
  CellSize cell;
  bool cell_given = true;
};

void add_summary(Import& result, const AuditSummary& summary) {
  result.summary.push_back(summary.lines().front());
  for (const Cause& cause : summary.causes) result.summary.push_back(cause.sentence);
  result.scene.caption = caption_of(summary.causes);
}

/// Through the audit of a stream, so that it judges the same casts as `audit --log`.
void import_recording(const LogOrigin& origin, const CastFiles& with, const LogQuestions& asked,
                      const GoOn& go_on, Import& result) {
  StreamAudit audit({origin.recording.path, origin.conventions, origin.given_flags, with.files()},
                    {.audit = {.cell = asked.cell},
                     .settle = origin.settle,
                     .history = max_coordinate,
                     .kept_bytes = SIZE_MAX,
                     .refuses_restart = true});
  feed_whole(audit.reader(), origin.recording, go_on);
  audit.reader().check_not_all_passed_over();
  audit.finish();
  if (asked.audits) audit.diagnose();
  std::ranges::move(audit.notices(), std::back_inserter(result.notices));
  io::Recording past = audit.take_past();
  if (past.encounter.tracks.empty()) io::fail({origin.recording.path}, "there is no agent in it");
  for (io::Track& track : past.encounter.tracks) track.samples.shrink_to_fit();
  const CellSize cell = asked.cell_given ? asked.cell : cell_for(past.encounter, asked.cell);
  result.scene = scene_of(std::move(past));
  result.scene.grid.cell = cell;
  add_summary(result, audit.summary());
}

void import_tables(const LogOrigin& origin, const CastFiles& with, const LogQuestions& asked,
                   Import& result) {
  const io::Conventions& conventions = origin.conventions;
  const io::TextFile agents = text_of(origin.tracks, conventions);
  const io::TextFile casts = text_of(origin.casts, conventions);
  io::EncounterFiles files = with.files();
  (asked.tracks ? files.tracks : files.agents) = &agents;
  files.casts = &casts;
  io::Encounter encounter = io::read_encounter(files, conventions, result.notices);
  std::optional<io::Answers> answers;
  std::optional<AuditSummary> summary;
  if (!origin.answers.path.empty())
    answers = io::read_answers(text_of(origin.answers, conventions), encounter, conventions, result.notices);
  if (answers && asked.audits) {
    const Audit found =
        audit(encounter, *answers, {.cell = asked.cell, .files = files, .conventions = conventions});
    summary = AuditSummary{.causes = found.causes};
    summary->add(found, encounter);
  }
  const CellSize cell = asked.cell_given || !asked.tracks ? asked.cell : cell_for(encounter, asked.cell);
  result.scene = scene_of(std::move(encounter), answers ? &*answers : nullptr);
  result.scene.grid.cell = cell;
  result.scene.conventions = conventions;
  if (summary) add_summary(result, *summary);
}

void import_log(const LogOrigin& origin, const CastFiles& with, const LogQuestions& asked, const GoOn& go_on,
                Import& result) {
  origin.recording.path.empty() ? import_tables(origin, with, asked, result)
                                : import_recording(origin, with, asked, go_on, result);
}

}  // namespace

CastFiles::CastFiles(const ImportRequest& request, io::Notices& notices)
    : rewind(request.tracks || !request.recording.empty() ? request.rewind : 0), sight(request.walls.sight) {
  if (!request.skills.empty()) skills = text_of({request.skills}, request.conventions);
  if (!request.stencils.empty())
    stencils = io::read_stencil_files(paths_in(request.stencils), request.conventions, notices);
  if (!request.walls.files.empty())
    walls = import_walls(request.walls, request.cell, request.conventions, notices);
}

CastFiles::CastFiles(const LogOrigin& origin, const WallSetup& setup)
    : rewind(origin.rewind), sight(origin.sight) {
  if (!origin.skills.path.empty()) skills = text_of(origin.skills, origin.conventions);
  // A scene's cast only names its stencil, so any will do for reading it.
  for (const std::string& name : origin.stencils) {
    io::NamedStencil& entry = stencils.entries.emplace_back(io::preset_stencils().entries.front());
    entry.name = name;
  }
  if (origin.has_walls) walls = WallImport{setup};
}

io::EncounterFiles CastFiles::files() const {
  return {.skills = skills ? &*skills : nullptr,
          .stencils = &stencils,
          .rewind = rewind,
          .walls = walls ? walls->walls.set : nullptr,
          .sight = sight,
          .lines = walls ? walls->walls.lines_a : TileLine::exact};
}

io::RecordingOptions CastFiles::recording_options(const ImportRequest& request) const {
  return {request.recording, request.conventions, overriding_flags(request), files()};
}

void CastFiles::finish(Scene& scene, const ImportRequest& request) const {
  scene.name = io::stem_of(request.recording.empty() ? request.casts : request.recording);
  if (!walls) return;
  scene.walls = walls->walls;
  scene.opening.y_down |= walls->y_down;
}

Import import_files(const ImportRequest& request, const GoOn& go_on) {
  Import result;
  const LogOrigin origin = origin_of(request);
  const CastFiles with(request, result.notices);
  import_log(origin, with, {request.tracks, true, request.cell, request.cell_given}, go_on, result);
  Scene& scene = result.scene;
  with.finish(scene, request);
  std::string counts = fmt::format("Agents: {}. Casts: {}.", scene.base_count(), scene.casts.size());
  if (with.walls) counts += fmt::format(" Walls: {}.", scene.walls.records().size());
  result.summary.insert(result.summary.begin(), counts);
  if (is_worth_referring_to(origin, scene, request.most_saved_samples)) refer_to(origin, scene);
  return result;
}

Scene import_again(LogOrigin origin, const WallSetup& walls, const GoOn& go_on) {
  Import result;
  import_log(origin, CastFiles(origin, walls), {}, go_on, result);
  refer_to(std::move(origin), result.scene);
  return std::move(result.scene);
}

std::string caption_of(std::span<const Cause> causes) {
  std::string caption;
  for (const Cause& cause : causes)
    caption += fmt::format("{}{}{}", caption.empty() ? "" : "\n", finding_prefix, cause.sentence);
  return caption;
}

bool place_file(ImportRequest& request, const std::string& path) {
  if (io::is_recording(path)) {
    request.recording = path;
    return true;
  }
  const io::TextFile file = io::read_text(path, request.conventions.encoding);
  const auto has = [&](std::vector<std::string_view> names) {
    return has_columns(file, std::move(names), request.conventions);
  };
  if (has({"shape"}) || has({"skill"})) {
    request.casts = path;
  } else if (has({"cast", "agent"})) {
    request.answers = path;
  } else if (has({"x"}) || path.ends_with(".csv") || path.ends_with(".tsv")) {
    request.agents = path;
    request.tracks = has({"time"});
  } else {
    return false;
  }
  request.recording.clear();
  return true;
}

}  // namespace hitgrid::sandbox
