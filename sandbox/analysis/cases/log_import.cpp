#include "analysis/cases/log_import.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "analysis/audit/audit.hpp"
#include "analysis/cases/scene_conversion.hpp"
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

}  // namespace

Import import_files(const ImportRequest& request) {
  Import result;
  const io::Conventions& conventions = request.conventions;
  const auto read = [&](const std::string& path) {
    refuse_standard_input(path);
    return path.empty() ? io::TextFile{} : io::read_text(path, conventions.encoding);
  };
  const io::TextFile agents = read(request.agents);
  const io::TextFile casts = read(request.casts);
  const io::TextFile skills = read(request.skills);
  io::StencilLibrary stencils;
  if (!request.stencils.empty())
    stencils = io::read_stencil_files(paths_in(request.stencils), conventions, result.notices);
  const WallImport walls = import_walls(request.walls, request.cell, conventions, result.notices);
  const std::size_t wall_count = walls.walls.records().size();
  const io::EncounterFiles files{.agents = request.tracks ? nullptr : &agents,
                                 .tracks = request.tracks ? &agents : nullptr,
                                 .casts = &casts,
                                 .skills = request.skills.empty() ? nullptr : &skills,
                                 .stencils = &stencils,
                                 .rewind = request.tracks ? request.rewind : 0,
                                 .walls = request.walls.files.empty() ? nullptr : walls.walls.set,
                                 .sight = request.walls.sight,
                                 .lines = request.walls.lines};
  io::Encounter encounter = io::read_encounter(files, conventions, result.notices);
  result.summary.push_back(
      fmt::format("Agents: {}. Casts: {}.", encounter.ids.size(), encounter.casts.size()));
  if (files.walls) result.summary.back() += fmt::format(" Walls: {}.", wall_count);

  std::optional<io::Answers> answers;
  std::string caption;
  if (!request.answers.empty()) {
    answers = io::read_answers(read(request.answers), encounter, conventions, result.notices);
    const Audit found =
        audit(encounter, *answers, {.cell = request.cell, .files = files, .conventions = conventions});
    result.summary.push_back(summary_of(found, encounter).front());
    for (const Cause& cause : found.causes) {
      result.summary.push_back(cause.sentence);
      caption += (caption.empty() ? "" : "\n") + std::string(finding_prefix) + cause.sentence;
    }
  }
  result.scene = scene_of(std::move(encounter), answers ? &*answers : nullptr);
  const std::string name = request.casts.substr(request.casts.find_last_of("/\\") + 1);
  result.scene.name = name.substr(0, name.rfind('.'));
  result.scene.caption = caption;
  result.scene.walls.pictures = walls.walls.pictures;
  result.scene.opening.y_down |= walls.y_down;
  result.scene.grid.cell = request.cell;
  return result;
}

bool place_file(ImportRequest& request, const std::string& path) {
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
  return true;
}

}  // namespace hitgrid::sandbox
