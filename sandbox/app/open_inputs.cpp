#include "app/open_inputs.hpp"

#include <algorithm>
#include <filesystem>

#include "base/input_file.hpp"
#include "editing/wall_files.hpp"
#include "panels/debug/import_dialog.hpp"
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

/// Takes the recording out of the inputs, unless `--log` names it. Empty if there is none.
std::string take_recording(std::vector<std::string>& inputs, const Options& options) {
  std::string recording = options.import_request.recording;
  std::erase_if(inputs, [&](const std::string& path) {
    // A file that is followed may be empty so far.
    if (!(options.follow && recording.empty()) && !platform::is_pipe(path) && !io::is_recording(path))
      return false;
    if (!recording.empty()) io::fail({path}, "only one recording can be open at a time");
    recording = path;
    return true;
  });
  if (options.follow && recording.empty()) throw InputError("--follow needs a recording");
  if (options.pause_on_fault && !options.follow && !platform::is_pipe(recording))
    throw InputError("--pause-on-fault needs --follow, or a pipe");
  if (!recording.empty() && !inputs.empty() && scene_named(inputs.front()) != nullptr)
    throw InputError("give a scene or a recording, not both");
  return recording;
}

void apply_or_throw(Ui& ui, Shell& shell) {
  std::vector<std::string> refusals = shell.apply_requests();
  shell.scene_files().finish_opening();
  if (refusals.empty()) refusals = shell.apply_requests();
  if (!refusals.empty()) throw InputError(refusals.front());
  if (ui.message() && ui.message()->is_error) throw InputError(ui.message()->text);
  ui.document.mark_saved(ui.document.path());  // Nothing here is work that could be lost.
}

void open_files(Ui& ui, Shell& shell, std::span<const std::string> files) {
  for (const std::string& path : files) {
    std::error_code ignored;
    if (!std::filesystem::exists(path, ignored))
      io::fail({path}, "there is no such scene or file; --list prints the scenes");
    shell.open_file(path);
    apply_or_throw(ui, shell);
  }
}

void open_recording(Ui& ui, Shell& shell, const Options& options, std::span<const std::string> files) {
  if (!files.empty())
    io::fail({files.front()},
             "beside a recording, name its other files with --walls, --skills or --stencils");
  const ImportRequest request = ui.whole_import_request();
  if (options.follow || platform::is_pipe(request.recording)) {
    shell.live_view().follow(request);
    shell.live_view().pause_on_fault = options.pause_on_fault;
  } else {
    open_import(ui, import_files(request));
    ui.settings.add_recent_file(request.recording);
  }
  if (!options.plugin.empty()) choose_routine(ui, &Scene::b, "plugin");
  apply_or_throw(ui, shell);
}

}  // namespace

void open_inputs(Ui& ui, Shell& shell, const Options& options) {
  ui.conventions = options.conventions;
  ui.wall_request = options.walls;
  ui.project = options.project;
  ui.import_request = options.import_request;
  std::vector<std::string> inputs = options.inputs;
  ui.import_request.recording = take_recording(inputs, options);
  if (!ui.import_request.recording.empty()) return open_recording(ui, shell, options, inputs);

  const SceneEntry* entry = inputs.empty() ? nullptr : scene_named(inputs.front());
  ui.open((entry != nullptr ? *entry : scenes().front()).make(options.crowd));
  const std::span<const std::string> files = std::span(inputs).subspan(entry != nullptr ? 1 : 0);
  const std::shared_ptr<const Scene> first = ui.document.scene();
  open_files(ui, shell, files);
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
  apply_or_throw(ui, shell);
}

}  // namespace hitgrid::sandbox
