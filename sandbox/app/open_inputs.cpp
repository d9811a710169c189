#include "app/open_inputs.hpp"

#include <filesystem>

#include "editing/wall_files.hpp"
#include "panels/shell/project_files.hpp"

namespace hitgrid::sandbox {
namespace {

// Alone, the walls make a scene of their own.
void open_wall_flags(Ui& ui, const Options& options) {
  io::Notices notices;
  if (options.inputs.empty()) {
    ui.open(read_wall_scene(options.walls, ui.conventions, notices));
  } else {
    const WallSetup added = import_walls(options.walls, ui.scene().grid.cell, ui.conventions, notices).walls;
    ui.edit("Add walls", [added](Scene& scene) { merge_walls(scene.walls, added); });
  }
  ui.notify(notices);
}

}  // namespace

void open_inputs(Ui& ui, Shell& shell, const Options& options) {
  ui.conventions = options.conventions;
  ui.wall_request = options.walls;
  ui.project = options.project;
  const auto apply_or_throw = [&] {
    const std::vector<std::string> refusals = shell.apply_requests();
    if (!refusals.empty()) throw InputError(refusals.front());
    if (ui.message() && ui.message()->is_error) throw InputError(ui.message()->text);
    ui.document.mark_saved(ui.document.path());  // Nothing here is work that could be lost.
  };
  const SceneEntry* entry = options.inputs.empty() ? nullptr : scene_named(options.inputs.front());
  ui.open((entry != nullptr ? *entry : scenes().front()).make(options.crowd));
  const std::span<const std::string> files = std::span(options.inputs).subspan(entry != nullptr ? 1 : 0);
  const std::shared_ptr<const Scene> first = ui.document.scene();
  for (const std::string& path : files) {
    std::error_code ignored;
    if (!std::filesystem::exists(path, ignored))
      io::fail({path}, "there is no such scene or file; --list prints the scenes");
    shell.open_file(path);
    apply_or_throw();
  }
  // Tables wait in the import's dialog, which takes the walls itself.
  const bool importing = !files.empty() && ui.document.scene() == first;
  if (!importing && !options.walls.files.empty()) open_wall_flags(ui, options);
  if (options.project && (importing || files.empty())) take_project_files(ui);
  if (const TileLine lines = options.walls.lines; !importing && lines != TileLine::exact)
    ui.edit("Change the tile line", [lines](Scene& scene) { scene.walls.lines_b = lines; });
  if (!options.plugin.empty()) choose_routine(ui, &Scene::b, "plugin");
  if ((!files.empty() || !options.walls.files.empty()) && (options.crowd.agents || options.crowd.seed)) {
    ui.edit("Change the crowd", [&](Scene& scene) { apply(options.crowd, scene); });
  }
  apply_or_throw();
}

}  // namespace hitgrid::sandbox
