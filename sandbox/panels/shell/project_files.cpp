#include "panels/shell/project_files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "editing/skill_casts.hpp"
#include "editing/stencil_edits.hpp"
#include "editing/wall_files.hpp"
#include "io/text/numbers.hpp"
#include "io/text/pairs.hpp"

namespace hitgrid::sandbox {
namespace {

BakeOptions grid_of_project(const io::Project& project, BakeOptions grid) {
  if (const auto* cell = project.find("--cell")) grid.cell = io::parse_cell_size(cell->values.front());
  if (const auto* count = project.find("--directions"))
    grid.directions = static_cast<int>(io::parse_integer(count->values.front()));
  if (const auto* rule = project.find("--rule")) {
    const std::string name = name_key(rule->values.front());
    grid.rule = name == "touch" ? BakeRule::touch : name == "cover" ? BakeRule::cover : BakeRule::centre;
  }
  return grid;
}

}  // namespace

void apply_project(const io::Project& project, io::Conventions& conventions, WallRequest& walls,
                   ImportRequest& import_request) {
  walls.options.cell = grid_of_project(project, {}).cell;
  for (const io::ProjectSetting& setting : project.settings) {
    setting.require_files();
    const std::string& flag = setting.flag;
    const std::string& first = setting.values.front();
    const auto convention = std::ranges::find(io::convention_flags(), flag, &io::ConventionFlag::name);
    if (convention != io::convention_flags().end()) {
      for (const std::string& value : setting.values) convention->set(conventions, value);
      import_request.given_flags.push_back(flag);
    }
    if (flag == "--skills") import_request.skills = first;
    if (flag == "--stencils") import_request.stencils = fmt::format("{}", fmt::join(setting.values, "; "));
    if (flag == "--rewind") import_request.rewind = io::parse_number(first);
    if (flag == "--cell") {
      import_request.cell = walls.options.cell;
      import_request.cell_given = true;
    }
    if (flag == "--walls") walls.files = setting.values;
    if (flag == "--walls-at") walls.options.at = io::parse_point(first);
    if (flag == "--tile") walls.options.tile = io::parse_cell_size(first);
    if (flag == "--wall-layer") walls.options.layers = setting.values;
    if (flag == "--sight") walls.sight = io::parse_sight(first);
    if (flag == "--lines") walls.lines = io::parse_tile_line(first);
  }
}

void take_project_files(Ui& ui) {
  const io::Project& project = *ui.project;
  io::Notices notices{"Files that you open from now on are read as " + project.path + " says."};
  io::StencilLibrary stencils;
  if (const auto* files = project.find("--stencils"))
    stencils = io::read_stencil_files(files->values, ui.conventions, notices);
  std::optional<SkillSheet> sheet;
  try {
    if (const auto* file = project.find("--skills"))
      sheet = SkillSheet::open(file->values.front(), ui.conventions, notices);
  } catch (const InputError& error) {
    notices.emplace_back(error.what());  // The import reads tables that the editor cannot.
  }
  ui.edit("Open the project", [&ui, grid = grid_of_project(project, ui.scene().grid), stencils, sheet,
                               notices](Scene& scene) mutable {
    scene.grid = grid;
    if (!stencils.entries.empty()) import_stencils(scene.stencils, stencils, notices);
    if (sheet) put_sheet(scene, *sheet);
    ui.notify(notices);
  });
}

bool open_project(Ui& ui, const std::string& path) {
  if (!io::is_project_name(path)) return false;
  const auto project = std::make_shared<const io::Project>(io::read_project(path));
  io::Conventions conventions;
  WallRequest walls;
  ImportRequest request{.recording = ui.import_request.recording,
                        .agents = ui.import_request.agents,
                        .tracks = ui.import_request.tracks,
                        .casts = ui.import_request.casts,
                        .answers = ui.import_request.answers};
  apply_project(*project, conventions, walls, request);
  const auto take = [&ui, project, conventions, walls, request] {
    io::Notices notices;
    if (!walls.files.empty()) ui.open(read_wall_scene(walls, conventions, notices));
    ui.project = project;
    ui.conventions = conventions;
    ui.wall_request = walls;
    ui.import_request = request;
    take_project_files(ui);
    ui.notify(notices);
  };
  walls.files.empty() ? take() : ui.replace_scene(take);
  return true;
}

}  // namespace hitgrid::sandbox
