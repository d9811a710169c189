#include "panels/shell/scene_files.hpp"

#include <algorithm>
#include <utility>

#include "analysis/cases/expectation.hpp"
#include "document/saving/scene_file.hpp"
#include "panels/kit/widgets.hpp"
#include "panels/kit/words.hpp"
#include "scenes/scenes.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr double least_copy_interval_ms = 1500;

// A scene saved with a plugin as A or B must open without one, since a file never loads code.
void replace_unknown_routines(Scene& scene, const Routines& routines, io::Notices& notices) {
  for (std::string* name : {&scene.a, &scene.b}) {
    if (routines.find(*name) != nullptr || (*name == recorded_answers && scene.has_answers)) continue;
    notices.push_back("The scene compares \"" + *name +
                      "\", which is not loaded, so reference stands in for it.");
    *name = "reference";
  }
}

void open_scene(Ui& ui, Scene scene, const std::string& path) {
  io::Notices notices;
  replace_unknown_routines(scene, ui.routines, notices);
  ui.open(std::move(scene), path);
  ui.notify(notices);
}

}  // namespace

Scene scene_on_screen(const Ui& ui) {
  Scene scene = ui.scene();
  scene.opening = {.workspace = ui.workspace,
                   .view = ui.camera.visible(),
                   .y_down = ui.camera.y_down,
                   .paused = true,
                   .step = ui.frame().step,
                   .cast = ui.cast,
                   .agent = ui.selected_agent() != nullptr ? ui.agent : std::nullopt,
                   .mouse = ui.frame().input.mouse};
  return scene;
}

bool SceneFiles::open_file(const std::string& path) {
  if (!path.ends_with(".toml")) return false;
  ui_.replace_scene(
      [this, path, scene = read_scene(io::read_text(path)).scene] { open_scene(ui_, scene, path); });
  return true;
}

void SceneFiles::save(bool ask_for_name, std::function<void()> then) {
  const auto write = [this, then = std::move(then)](const std::string& path) {
    io::write_atomically(path, write_scene({scene_on_screen(ui_), expectation_of(ui_.scene(), ui_.frame())}));
    ui_.document.mark_saved(path);
    ui_.notify("Saved " + path);
    if (then) ui_.later(then);
  };
  const std::string& path = ui_.document.path();
  if (!ask_for_name && !path.empty()) {
    write(path);
    return;
  }
  ui_.ask_file({"Save the scene",
                {".toml"},
                path.empty() ? file_name(ui_.scene().name) + ".toml" : file_name(path),
                write});
}

void SceneFiles::add_actions(std::vector<Action>& actions,
                             const std::function<void(const std::string&)>& open_any) {
  for (const SceneEntry& entry : scenes()) {
    const auto open = [this, &entry] { ui_.replace_scene([this, &entry] { ui_.open(entry.make({})); }); };
    actions.push_back({entry.in_gallery ? "Scene/Edge cases" : "Scene/Scenes", entry.name, "", open, true,
                       entry.name == ui_.scene().name});
  }
  actions.push_back(
      {.menu = "Scene",
       .label = "Open a file…",
       .shortcut = "Ctrl+O",
       .run = [this, open_any] { ui_.ask_file({"Open a scene, map, stencil or table", {}, {}, open_any}); },
       .starts_group = true});
  actions.push_back({"Scene", "Save", "Ctrl+S", [this] { save(false); }});
  actions.push_back({"Scene", "Save as…", "Ctrl+Shift+S", [this] { save(true); }});

  const std::span<const SceneEntry> all = scenes();
  const auto here = std::find_if(all.begin(), all.end(),
                                 [&](const SceneEntry& entry) { return entry.name == ui_.scene().name; });
  for (const int way : {1, -1}) {
    const SceneEntry& entry =
        all[here == all.end() ? 0 : (here - all.begin() + way + all.size()) % all.size()];
    actions.push_back({"Scene", way > 0 ? "Next scene" : "Previous scene", way > 0 ? "PageDown" : "PageUp",
                       [this, &entry] { ui_.replace_scene([this, &entry] { ui_.open(entry.make({})); }); }});
  }
}

void SceneFiles::ask_about_unsaved() {
  bool open = requests_.after_discarding != nullptr;
  if (begin_dialog("Save your changes?", open, 420)) {
    paragraph("\"" + ui_.scene().name + "\" has changes that are not saved.");
    ImGui::Spacing();
    const float width = shared_width(3);
    if (primary_button("Save", true, width)) {
      ui_.later([this, then = requests_.after_discarding] { save(false, then); });
      open = false;
    }
    ImGui::SameLine();
    if (button("Discard", true, width)) {
      ui_.later(requests_.after_discarding);
      open = false;
    }
    ImGui::SameLine();
    if (button("Cancel", true, width)) open = false;
    if (!open) ImGui::CloseCurrentPopup();
    end_dialog();
  }
  if (!open) requests_.after_discarding = nullptr;
}

void SceneFiles::keep_copies_in(const std::string& folder) {
  recovery_.emplace(folder);
  leftover_ = recovery_->find_leftover();
}

void SceneFiles::forget_copy() {
  if (recovery_ && std::exchange(copied_, nullptr)) recovery_->forget();
}

void SceneFiles::keep_copy() {
  if (!ui_.document.unsaved()) forget_copy();
  if (!recovery_ || !ui_.document.unsaved() || copied_ == ui_.world.shared_scene()) return;
  if (since_copy_.ms() < copy_interval_ms_) return;
  const Stopwatch watch;
  copied_ = ui_.world.shared_scene();
  ui_.attempt([&] { recovery_->keep(write_scene({scene_on_screen(ui_), {}})); });
  copy_interval_ms_ = std::max(least_copy_interval_ms, 50 * watch.ms());  // A large log is copied less often.
  since_copy_ = {};
}

void SceneFiles::offer_recovery() {
  bool open = leftover_.has_value();
  if (begin_dialog("Restore unsaved work?", open, 440)) {
    paragraph("The sandbox stopped before your changes to a scene were saved. It kept a copy.");
    ImGui::Spacing();
    const float width = shared_width(3);
    if (primary_button("Restore", true, width)) {
      ui_.replace_scene([this, leftover = *leftover_] {
        const io::TextFile file = io::read_text(leftover.path);
        open_scene(ui_, read_scene(file).scene, "");
        ui_.document.mark_unsaved();
        recovery_->keep(file.text);
        copied_ = ui_.document.scene();
        leftover.discard();
      });
      open = false;
    }
    ImGui::SameLine();
    if (button("Delete it", true, width)) {
      leftover_->discard();
      open = false;
    }
    ImGui::SameLine();
    if (button("Ask next time", true, width)) open = false;
    if (!open) ImGui::CloseCurrentPopup();
    end_dialog();
  }
  if (!open) leftover_.reset();
}

void SceneFiles::show() {
  offer_recovery();
  if (!leftover_) ask_about_unsaved();
  if (const std::optional<std::string> path = requests_.files.show()) {
    ui_.settings.folder = requests_.files.folder();
    ui_.later([chosen = requests_.files.request().chosen, path] { chosen(*path); });
  }
  keep_copy();
}

}  // namespace hitgrid::sandbox
