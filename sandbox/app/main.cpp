#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <ranges>
#include <utility>

#include "app/main_loop.hpp"
#include "base/platform.hpp"
#include "editing/wall_files.hpp"
#include "panels/kit/words.hpp"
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

void open_inputs(Ui& ui, Shell& shell, const Options& options) {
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

void choose_workspace(Ui& ui, const std::string& wanted) {
  std::string known;
  for (const auto& workspace : make_workspaces()) {
    const std::string name = workspace->name();
    if (name.size() == wanted.size() && matches(name, wanted)) {
      ui.workspace = name;
      return;
    }
    known += (known.empty() ? "" : ", ") + name;
  }
  throw InputError(fmt::format("--workspace: \"{}\" is not one of {}", wanted, known));
}

// Before the run, so that a long one is not lost to a typing slip.
void check_folder_of(const std::string& path) {
  std::error_code ignored;
  const std::filesystem::path folder = std::filesystem::path(path).parent_path();
  if (!folder.empty() && !std::filesystem::is_directory(folder, ignored))
    io::fail({path}, "its folder does not exist");
}

void run_with_settings(Ui& ui, Shell& shell, const Options& options) {
  const std::vector<std::string> opened = std::exchange(ui.settings.recent_files, {});
  std::string folder;
  // Settings that cannot be read are left as they are, for the version that wrote them.
  const bool readable = ui.attempt([&] {
    folder = platform::config_folder();
    ui.settings = read_settings(folder);
  });
  const Settings at_start = ui.settings;
  for (const std::string& path : std::views::reverse(opened)) ui.settings.add_recent_file(path);
  if (!folder.empty()) shell.scene_files().keep_copies_in(folder);
  MainLoop(ui, shell, options).run();
  shell.scene_files().forget_copy();
  if (readable) write_changed_settings(folder, at_start, ui.settings);
}

void run(const Options& options) {
  if (options.list) {
    for (const SceneEntry& entry : scenes()) fmt::print("{}\n", entry.name);
    return;
  }
  check_folder_of(options.screenshot);
  check_folder_of(options.timings);
  Requests requests;
  Ui ui(requests);
  Shell shell(ui, requests);
  if (!options.plugin.empty()) ui.routines.load_plugin(options.plugin);
  ui.conventions = options.conventions;
  ui.wall_request = options.walls;
  ui.project = options.project;
  open_inputs(ui, shell, options);
  if (!options.workspace.empty()) choose_workspace(ui, options.workspace);
  if (options.frames) {
    MainLoop(ui, shell, options).run();  // The same on every machine: no settings, and no questions.
  } else {
    run_with_settings(ui, shell, options);
  }
}

}  // namespace
}  // namespace hitgrid::sandbox

int main(int argc, char** argv) {
  try {
    if (const auto options = hitgrid::sandbox::parse_options(argc, argv)) hitgrid::sandbox::run(*options);
    return 0;
  } catch (const std::bad_alloc&) {
    std::fputs("hitgrid-sandbox: there is not enough memory\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "hitgrid-sandbox: %s\n", error.what());
  }
  return 2;
}
