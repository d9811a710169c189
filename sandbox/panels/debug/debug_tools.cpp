#include "panels/debug/debug_tools.hpp"

#include <filesystem>

#include "analysis/cases/case_files.hpp"
#include "analysis/cases/scene_conversion.hpp"
#include "panels/kit/words.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr double plugin_check_ms = 400;

void write_tables(Ui& ui, const Scene& single, const std::string& chosen) {
  const std::vector<CaseTable> tables = case_as_tables(single);
  const std::string& first = tables.front().suffix;
  const std::string stem =
      chosen.substr(0, chosen.ends_with(first) ? chosen.size() - first.size() : chosen.rfind('.'));
  // The dialog asked about replacing only the file that the user chose.
  std::error_code unknown;
  const bool replacing = chosen == stem + first && std::filesystem::exists(chosen, unknown);
  std::string names;
  for (const CaseTable& table : tables) {
    if (!replacing && std::filesystem::exists(stem + table.suffix, unknown)) {
      io::fail({stem + table.suffix}, "this file exists; choose another name");
    }
    names += (names.empty() ? "" : ", ") + file_name(stem + table.suffix);
  }
  for (const CaseTable& table : tables) io::write_atomically(stem + table.suffix, table.text);
  ui.notify("Wrote " + names);
}

void write_scene_case(Ui& ui, const Scene& single, const std::string& path) {
  io::write_atomically(path, case_as_scene(single));
  ui.notify("Wrote " + path + ". Check it with hitgrid replay.");
}

void write_googletest(Ui& ui, const Scene& single, const std::string& path) {
  io::write_atomically(path, case_as_googletest(single, std::filesystem::path(path).stem().string()));
  ui.notify("Wrote " + path);
}

void add_export(Ui& ui, std::vector<Action>& actions, const char* label, const char* key,
                const std::string& name, void (*write)(Ui&, const Scene&, const std::string&)) {
  const auto run = [&ui, name, write] {
    const LiveCast* live = ui.selected_live_cast();
    if (live == nullptr) return;
    const Scene single =
        case_of(ui.scene(), ui.frame(), *live, ui.selected_agent() != nullptr ? ui.agent : std::nullopt);
    ui.ask_file({"Export the case",
                 {name.substr(name.find('.'))},
                 name,
                 [&ui, single, write](const std::string& path) { write(ui, single, path); }});
  };
  actions.push_back({"Scene/Export", label, key, run, ui.selected_live_cast() != nullptr});
}

void load_plugin(Ui& ui, const std::string& path) {
  ui.routines.load_plugin(path);
  ui.world.restart_routines();
  choose_routine(ui, &Scene::b, "plugin");
  ui.notify("Loaded " + file_name(path) + " as B. It is loaded again whenever you rebuild it.");
}

}  // namespace

void DebugTools::update(Ui& ui) {
  import_.show(ui);
  hunter_.show(ui);
  if (since_plugin_check_.ms() < plugin_check_ms) return;
  since_plugin_check_ = {};
  ui.attempt([&] {
    if (!ui.routines.reload_plugin_if_rebuilt()) return;
    ui.later([&ui] { ui.world.restart_routines(); });
    ui.notify("The plugin was rebuilt, and is loaded again.");
  });
}

void DebugTools::add_actions(Ui& ui, std::vector<Action>& actions) {
  actions.push_back({.menu = "Scene",
                     .label = "Import casts or a log…",
                     .shortcut = "Ctrl+I",
                     .run = [this] { import_.open(); },
                     .starts_group = true});
  add_export(ui, actions, "Selected case as a scene…", "Ctrl+E", "case.toml", write_scene_case);
  add_export(ui, actions, "Selected case as CSV…", "", "case-casts.csv", write_tables);
  add_export(ui, actions, "Selected case as a GoogleTest…", "", "case_test.cpp", write_googletest);
  actions.push_back({.menu = "Tools",
                     .label = "Hunt for a disagreement…",
                     .run = [this, &ui] { hunter_.open(ui); },
                     .starts_group = true});
  actions.push_back({"Tools", "Load a plugin…", "", [&ui] {
                       ui.ask_file(
                           {"Load a plugin", {".so", ".dylib", ".dll"}, {}, [&ui](const std::string& path) {
                              load_plugin(ui, path);
                            }});
                     }});
}

}  // namespace hitgrid::sandbox
