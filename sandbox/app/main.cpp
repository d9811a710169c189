#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <ranges>
#include <utility>

#include "app/main_loop.hpp"
#include "app/open_inputs.hpp"
#include "base/platform.hpp"
#include "panels/kit/words.hpp"

namespace hitgrid::sandbox {
namespace {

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
  hitgrid::platform::prepare_streams();
  hitgrid::platform::prepare_for_window();
  try {
    if (const auto options = hitgrid::sandbox::parse_options(argc, argv)) hitgrid::sandbox::run(*options);
    return 0;
  } catch (const std::bad_alloc&) {
    hitgrid::platform::tell_failure("hitgrid-sandbox", "there is not enough memory");
  } catch (const std::exception& error) {
    hitgrid::platform::tell_failure("hitgrid-sandbox", error.what());
  }
  return 2;
}
