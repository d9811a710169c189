#include "panels/shell/scene_files.hpp"

#include <algorithm>
#include <filesystem>
#include <thread>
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

void open_empty_scene(Ui& ui) {
  Scene scene;
  scene.name = "untitled";
  scene.opening = {.view = Box{{-200, -200}, {200, 200}}, .paused = true};
  ui.open(std::move(scene));
  ui.notify("Add casts, agents and walls in the left panel. Shift+A adds an agent at the mouse.");
}

/// For the message that says that the scene was saved.
std::string remark_on_log(const Scene& scene) {
  if (!scene.origin) return "";
  const LogFile& file = scene.origin->recording.path.empty() ? scene.origin->tracks : scene.origin->recording;
  if (file.bundled) return ", with its log inside";
  std::error_code unknown;
  const bool same_size = std::cmp_equal(std::filesystem::file_size(file.path, unknown), file.bytes);
  return ". It refers to " + file_name(file.path) +
         (same_size ? ", so keep that; or use Scene > Save with the log inside."
                    : ", which has changed or moved since it was read.");
}

std::size_t digest_of(std::string_view bytes) { return std::hash<std::string_view>()(bytes); }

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
  std::string bytes = io::read_bytes(path);
  const std::size_t digest = digest_of(bytes);
  const auto file = std::make_shared<const io::TextFile>(io::decode_text(path, std::move(bytes)));
  if (refers_to_log(*file)) {
    ui_.replace_scene([this, file, digest] { start_opening({file, digest}); });
    return true;
  }
  const auto opened = std::make_shared<OpenedScene>(open_scene_file(*file));
  ui_.replace_scene([this, file, digest, opened] {
    loading_ = {file, digest};
    take_opened(std::move(*opened));
  });
  return true;
}

void SceneFiles::start_opening(Loading loading) {
  loading.lost.reset();
  log_job_.start([file = loading.file, answers = loading.answers](const Progress<OpenedScene>& progress) {
    return open_scene_file(*file, answers, [&] { return progress({}); });
  });
  loading_ = std::move(loading);
}

void SceneFiles::take_opened(OpenedScene opened) {
  Loading loading = *std::exchange(loading_, std::nullopt);
  // Without its log it has no path, so that Save does not replace the scene by a part of it.
  open_scene(ui_, std::move(opened.scene), opened.lost || loading.leftover ? "" : loading.file->path);
  on_disk_ = loading.digest;
  if (opened.lost) {
    ui_.notify(opened.lost->sentence() + ". This is only the moment at which the scene was saved.");
    loading.lost = std::move(opened.lost);
    loading_ = std::move(loading);
    return;
  }
  if (loading.leftover || !loading.answers.empty()) ui_.document.mark_unsaved();
  if (!loading.leftover) return;
  recovery_->keep(loading.file->text);
  copied_ = ui_.document.scene();
  loading.leftover->discard();
}

void SceneFiles::finish_opening() {
  while (log_job_.running()) {
    auto outcome = log_job_.take();
    if (!outcome) std::this_thread::sleep_for(std::chrono::milliseconds(5));
    if (outcome && !outcome->value) throw InputError(outcome->error);
    if (outcome) take_opened(std::move(*outcome->value));
  }
}

void SceneFiles::show_opening() {
  if (!log_job_.running()) return;
  ui_.stay_awake();
  if (auto outcome = log_job_.take()) {
    if (!outcome->value) return ui_.complain(outcome->error);
    ui_.later([this, opened = std::make_shared<OpenedScene>(std::move(*outcome->value))] {
      take_opened(std::move(*opened));
    });
  } else if (ask_question("Opening the scene", "Reading the log of " + file_name(loading_->file->path) + "…",
                          {"Cancel"})) {
    log_job_.abandon();
    loading_.reset();
  }
}

void SceneFiles::ask_for_log() {
  if (!loading_ || !loading_->lost || ui_.asking_for_file()) return;
  const LostLogFile lost = *loading_->lost;
  std::vector<const char*> answers{"Find it…", "Go on without it"};
  if (lost.state == FileState::changed) answers.insert(answers.begin() + 1, "Use it as it is");
  const auto answer = ask_question("Where is the log?", lost.sentence() + ".", answers);
  const auto use = [this, role = lost.role](const std::string& path, bool may_differ) {
    if (!loading_) return;
    loading_->answers[role] = {path, may_differ};
    start_opening(*loading_);
  };
  if (answer == "Find it…")
    ui_.ask_file(
        {"Find " + file_name(lost.path), {}, {}, [use](const std::string& path) { use(path, false); }});
  if (answer == "Use it as it is") use(lost.path, true);
  if (answer == "Go on without it") loading_.reset();
}

void SceneFiles::write(const std::string& path, const std::function<void()>& then) {
  Scene scene = scene_on_screen(ui_);
  if (scene.origin && scene.origin == bundled_from_.lock()) scene.origin = bundled_;
  const std::string remark = remark_on_log(scene);
  const std::string text = write_scene({std::move(scene), expectation_of(ui_.scene(), ui_.frame())}, path);
  io::write_atomically(path, text);
  on_disk_ = digest_of(text);
  ui_.document.mark_saved(path);
  ui_.settings.add_recent_file(path);
  ui_.notify("Saved " + path + remark);
  if (then) ui_.later(then);
}

void SceneFiles::save_bundled() {
  ui_.ask_file({"Save the scene with its log",
                {".toml"},
                file_name(ui_.scene().name) + ".toml",
                [this](const std::string& chosen) {
                  const std::shared_ptr<const LogOrigin>& origin = ui_.scene().origin;
                  if (origin) bundled_ = std::make_shared<const LogOrigin>(bundled(*origin));
                  bundled_from_ = origin;
                  write(chosen, {});
                }});
}

void SceneFiles::save(const std::function<void()>& then) {
  const std::string path = ui_.document.path();
  std::error_code unknown;
  if (path.empty()) {
    save_as(then);
  } else if (std::filesystem::is_regular_file(path, unknown) && digest_of(io::read_bytes(path)) != on_disk_) {
    after_conflict_ = then;
  } else {
    write(path, then);
  }
}

void SceneFiles::save_as(const std::function<void()>& then) {
  const std::string& path = ui_.document.path();
  ui_.ask_file({"Save the scene",
                {".toml"},
                path.empty() ? file_name(ui_.scene().name) + ".toml" : file_name(path),
                [this, then](const std::string& chosen) { write(chosen, then); }});
}

void SceneFiles::add_actions(std::vector<Action>& actions,
                             const std::function<void(const std::string&)>& open_any) {
  actions.push_back(
      {"Scene", "New", "Ctrl+N", [this] { ui_.replace_scene([this] { open_empty_scene(ui_); }); }});
  for (const SceneEntry& entry : scenes()) {
    const auto open = [this, &entry] { ui_.replace_scene([this, &entry] { ui_.open(entry.make({})); }); };
    actions.push_back({entry.in_gallery ? "Scene/Edge cases" : "Scene/Scenes", entry.name, "", open, true,
                       entry.name == ui_.scene().name});
  }
  actions.push_back({.menu = "Scene",
                     .label = "Open a file…",
                     .shortcut = "Ctrl+O",
                     .run =
                         [this, open_any] {
                           ui_.ask_file({"Open a scene, recording, map, stencil or table", {}, {}, open_any});
                         },
                     .starts_group = true});
  for (const std::string& path : ui_.settings.recent_files) {
    const std::filesystem::path file(path);
    actions.push_back({.menu = "Scene/Recent files",
                       .label = file.filename().string() + "  in " + file.parent_path().string(),
                       .run = [open_any, path] { open_any(path); }});
  }
  if (ui_.settings.recent_files.empty())
    actions.push_back({.menu = "Scene/Recent files", .label = "None yet", .enabled = false});
  actions.push_back({"Scene", "Save", "Ctrl+S", [this] { save(); }});
  actions.push_back({"Scene", "Save as…", "Ctrl+Shift+S", [this] { save_as(); }});
  if (ui_.scene().origin)
    actions.push_back({"Scene", "Save with the log inside…", "", [this] { save_bundled(); }});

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
  if (!requests_.after_discarding) return;
  const auto answer =
      ask_question("Save your changes?", "\"" + ui_.scene().name + "\" has changes that are not saved.",
                   {"Save", "Discard", "Cancel"});
  if (!answer) return;
  const std::function<void()> then = std::exchange(requests_.after_discarding, nullptr);
  if (answer == "Save") ui_.later([this, then] { save(then); });
  if (answer == "Discard") ui_.later(then);
}

void SceneFiles::ask_about_conflict() {
  if (!after_conflict_) return;
  const std::string& path = ui_.document.path();
  const auto answer = ask_question(
      "The file has changed",
      file_name(path) + " was changed by another window or program. Replacing it loses those changes.",
      {"Save as…", "Replace it", "Cancel"});
  if (!answer) return;
  const std::function<void()> then = *std::exchange(after_conflict_, std::nullopt);
  if (answer == "Save as…") ui_.later([this, then] { save_as(then); });
  if (answer == "Replace it") ui_.later([this, path, then] { write(path, then); });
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
  if (ui_.scene().followed && ui_.playback.playing) return;
  if (since_copy_.ms() < copy_interval_ms_) return;
  const Stopwatch watch;
  copied_ = ui_.world.shared_scene();
  ui_.attempt([&] { recovery_->keep(write_scene({scene_on_screen(ui_), {}})); });
  copy_interval_ms_ = std::max(least_copy_interval_ms, 50 * watch.ms());  // A large log is copied less often.
  since_copy_ = {};
}

void SceneFiles::offer_recovery() {
  if (!leftover_) return;
  const auto answer =
      ask_question("Restore unsaved work?",
                   "The sandbox stopped before your changes to a scene were saved. It kept a copy.",
                   {"Restore", "Delete it", "Ask next time"});
  if (!answer) return;
  const Leftover leftover = *std::exchange(leftover_, std::nullopt);
  if (answer == "Delete it") leftover.discard();
  if (answer != "Restore") return;
  ui_.replace_scene([this, leftover] {
    const auto file = std::make_shared<const io::TextFile>(io::read_text(leftover.path));
    if (refers_to_log(*file)) return start_opening({file, 0, leftover});
    loading_ = {file, 0, leftover};
    take_opened(open_scene_file(*file));
  });
}

void SceneFiles::show() {
  if (bundled_from_.expired()) bundled_.reset();
  show_opening();
  ask_for_log();
  if (!loading_ || !loading_->lost) offer_recovery();
  if (!leftover_) ask_about_unsaved();
  ask_about_conflict();
  if (const std::optional<std::string> path = requests_.files.show()) {
    ui_.settings.folder = requests_.files.folder();
    ui_.later([chosen = requests_.files.request().chosen, path] { chosen(*path); });
  }
  keep_copy();
}

}  // namespace hitgrid::sandbox
