#include "panels/shell/shell.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "panels/kit/fields.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/words.hpp"
#include "panels/shared/cast_list.hpp"
#include "panels/shared/conventions_dialog.hpp"
#include "panels/shell/bars.hpp"
#include "panels/shell/common_actions.hpp"
#include "panels/shell/help.hpp"
#include "panels/shell/panel_layout.hpp"
#include "panels/shell/project_files.hpp"
#include "panels/shell/time_strip.hpp"

namespace hitgrid::sandbox {

Shell::Shell(Ui& ui, Requests& requests)
    : ui_(ui), requests_(requests), canvas_(requests), scene_files_(ui, requests) {}

Workspace& Shell::active() const {
  for (const auto& workspace : workspaces_) {
    if (ui_.workspace == workspace->name()) return *workspace;
  }
  return *workspaces_.front();
}

void Shell::open_file(const std::string& path) {
  bool opened = open_project(ui_, path) || scene_files_.open_file(path);
  // The casts' import takes any table, so it is asked last. The others would read a recording whole.
  for (std::size_t place = io::is_recording(path) ? 1 : workspaces_.size(); !opened && place-- > 0;)
    opened = workspaces_[place]->open_file(ui_, path);
  if (opened) {
    ui_.settings.add_recent_file(path);
    return;
  }
  io::read_bytes(path);  // A missing file is reported as that.
  io::fail({path}, "this is not a scene, a map, a stencil, a table or a recording that the sandbox opens");
}

void Shell::apply_edits(std::vector<std::string>& refusals) {
  const std::int64_t step = ui_.frame().step;
  std::optional<Document> before;
  if (ui_.document.has_edits()) before = ui_.document;
  const bool applied = ui_.attempt([&] {
    for (std::string& refusal : ui_.document.apply_edits()) refusals.push_back(std::move(refusal));
    if (ui_.cast >= ui_.document.scene()->casts.size()) ui_.cast.reset();
    ui_.world.change(ui_.document.scene(), ui_.cast);
  });
  if (applied) return;
  if (before) ui_.document = std::move(*before);
  ui_.document.drop_edits();
  ui_.reload_world(step);
}

std::vector<std::string> Shell::apply_requests() {
  std::vector<std::string> refusals;
  do {
    for (const auto& action : std::exchange(requests_.deferred, {})) ui_.attempt(action);
    apply_edits(refusals);
    if (const auto stream = std::exchange(requests_.stream, std::nullopt))
      ui_.attempt([&] { live_view_.follow(*stream); });
    const std::int64_t step = ui_.frame().step;
    if (requests_.deferred.empty() && !ui_.attempt([&] { live_view_.advance(); })) ui_.reload_world(step);
  } while (!requests_.deferred.empty());
  if (!refusals.empty()) ui_.complain(refusals.front());
  if (std::exchange(scenes_seen_, requests_.scenes_opened) != requests_.scenes_opened) {
    canvas_.scene_opened();
    for (const auto& workspace : workspaces_) workspace->scene_opened(ui_);
  }
  return refusals;
}

void Shell::add_view_actions() {
  actions_.push_back({"View", "Fit everything", "F", [this] { ui_.fly_to(active().extent(ui_)); }});
  const Box selection = active().selection(ui_).value_or(selection_bounds(ui_, ui_.shown_cast()));
  const double margin =
      selection.size() == Vec2{} ? 2 * ui_.scene().grid.cell.width : 0.05 * length(selection.size());
  actions_.push_back({"View", "Frame the selection", "Shift+F",
                      [this, selection, margin] { ui_.fly_to(selection.grown(margin)); },
                      !selection.empty()});
  for (std::size_t index = 0; index < workspaces_.size(); ++index) {
    const char* name = workspaces_[index]->name();
    actions_.push_back({.menu = "View",
                        .label = fmt::format("{} workspace", name),
                        .shortcut = fmt::format("Ctrl+{}", index + 1),
                        .run = [this, name] { ui_.workspace = name; },
                        .checked = &active() == workspaces_[index].get(),
                        .starts_group = index == 0});
  }
  actions_.push_back(
      {"View", "Hide the panels", "Tab", [this] { panels_shown_ = !panels_shown_; }, true, !panels_shown_});
  actions_.back().starts_group = true;
  Settings& settings = ui_.settings;
  actions_.push_back(
      {"View", "Left panel", "", [&settings] { settings.list_open ^= true; }, true, settings.list_open});
  actions_.push_back({"View", "Right panel", "", [&settings] { settings.inspector_open ^= true; }, true,
                      settings.inspector_open});
  actions_.push_back({"View", "Charts drawer", "C", [this] { ui_.settings.drawer_open = !drawer_shown_; },
                      true, drawer_shown_});
  actions_.push_back({"View", "Search all commands", "Ctrl+P", [this] { search_.open(); }});
  actions_.push_back({"View", "Help", "F1", [this] { help_open_ = true; }});
}

void Shell::list_actions() {
  actions_.clear();
  scene_files_.add_actions(actions_, [this](const std::string& path) { open_file(path); });
  live_view_.add_actions(actions_);
  add_common_actions(ui_, requests_, actions_);
  for (const auto& workspace : workspaces_) {
    const std::ptrdiff_t first = std::ssize(actions_);
    workspace->add_actions(ui_, actions_, workspace.get() == &active());
    if (workspace.get() == &active()) keyed_first_.assign(actions_.begin() + first, actions_.end());
  }
  actions_.push_back({"Scene", "Your engine's conventions…", "", [this] { conventions_open_ = true; }});
  sharing_.add_actions(ui_, actions_, !active().replaces_canvas(ui_));
  canvas_.ruler().add_actions(actions_, keyed_first_);
  add_view_actions();
  actions_.push_back({.menu = "Scene",
                      .label = "Quit",
                      .shortcut = "Ctrl+Q",
                      .run = [this] { ui_.replace_scene([this] { requests_.quitting = true; }); },
                      .starts_group = true});
}

void Shell::run_shortcut() {
  if (ui_.keys.pressed.empty()) return;
  const std::string& key = ui_.keys.pressed == "Ctrl+Y" ? "Ctrl+Shift+Z" : ui_.keys.pressed;
  for (const std::vector<Action>* list : {&keyed_first_, &actions_}) {
    for (const Action& action : *list) {
      if (!action.enabled || action.shortcut != key) continue;
      if (action.repeats || !ui_.keys.repeated) ui_.later(action.run);
      return;
    }
  }
}

Box Shell::show_panels() {
  constexpr ImGuiWindowFlags fixed = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
  Workspace& workspace = active();
  const bool has_canvas = !workspace.replaces_canvas(ui_);
  PanelLayout layout = lay_out_panels(ui_.settings, has_canvas, ui_.scene().is_log());
  drawer_shown_ = layout.drawer.has_value();
  const auto pane = [&](const char* id, const std::optional<Box>& box, void (Workspace::*contents)(Ui&)) {
    if (!box) return;
    const Profiler::Zone zone(ui_.profiler, id);
    begin_pane(fmt::format("{} {}", workspace.name(), id).c_str(), *box, palette::panel, {9, 8});
    (workspace.*contents)(ui_);
    ImGui::End();
  };
  begin_pane("top bar", layout.top_bar, palette::bar, {10, 5}, fixed);
  top_bar(ui_, workspaces_, workspace, actions_, refusals_);
  ImGui::End();
  begin_pane("time strip", layout.time_strip, palette::bar, {10, 5}, fixed);
  time_strip(ui_, drawer_shown_);
  ImGui::End();

  // Under the inspector, a message neither covers the canvas nor moves it under the mouse.
  message_bar(ui_, layout.inspector ? *layout.inspector : layout.centre);
  pane("inspector", layout.inspector, &Workspace::inspector);
  pane("drawer", layout.drawer, &Workspace::drawer);
  pane("list", layout.list, &Workspace::list);
  live_view_.show_bar(layout.centre);
  if (has_canvas) caption_bar(ui_, layout.centre);
  return layout.centre;
}

void Shell::show() {
  if (ImGui::GetIO().WantTextInput || popup_is_open()) ui_.keys = {};
  if (!popup_is_open()) refusals_.clear();
  show_all_digits(ui_.settings.all_digits);
  ui_.input.steer = {};
  list_actions();
  run_shortcut();
  for (const auto& workspace : workspaces_) workspace->update(ui_, workspace.get() == &active());

  Box room{{}, from_im(ImGui::GetIO().DisplaySize)};
  if (panels_shown_) {
    room = show_panels();
  } else {
    message_bar(ui_, room);
  }
  canvas_.show(ui_, active(), room);

  search_.show(ui_, actions_, refusals_);
  help_dialog(help_open_, actions_);
  conventions_dialog(ui_, conventions_open_);
  scene_files_.show();
  if (std::string complaint = take_field_complaint(); !complaint.empty()) ui_.complain(std::move(complaint));
  if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown() && ui_.keys.held.empty() && !requests_.awake) {
    ui_.document.end_gesture();
  }
}

const Sketch& Shell::sketch() {
  const Sketch& drawn = canvas_.sketch(ui_, workspaces_, active(), sharing_.taking_picture());
  sharing_.show(ui_);
  close_abandoned_popups();
  if (report::enabled()) publish_report();
  return drawn;
}

void Shell::publish_report() {
  const Scene& scene = ui_.scene();
  report::fact("scene", scene.name);
  report::fact("workspace", active().name());
  report::fact("a", scene.a);
  report::fact("b", scene.b);
  report::fact("step", std::to_string(ui_.frame().step));
  report::fact("playing", ui_.playback.playing ? "yes" : "no");
  report::fact("unsaved", ui_.document.unsaved() ? "yes" : "no");
  report::fact("undo", ui_.document.undo_label());
  report::fact("agents", std::to_string(ui_.frame().agents.size()));
  report::fact("casts", std::to_string(scene.casts.size()));
  report::fact("zoom", exact_text(ui_.camera.zoom));
  report::fact("centre", fmt::format("{} {}", ui_.camera.centre.x, ui_.camera.centre.y));
  report::fact("y down", ui_.camera.y_down ? "yes" : "no");
  report::fact("canvas size",
               fmt::format("{} {}", ui_.camera.viewport.size().x, ui_.camera.viewport.size().y));
  report::fact("popup", popup_is_open() ? "yes" : "no");
  report::fact("typing", ImGui::GetIO().WantTextInput ? "yes" : "no");
  for (const Action& action : actions_) {
    if (action.enabled) report::fact("command", action.menu + "\t" + action.label);
  }
  report::spot("canvas", ui_.camera.viewport.centre());
  if (ui_.selected_agent() != nullptr) report::fact("agent", io::to_text(scene.id_of(*ui_.agent)));
  if (const LiveCast* live = ui_.selected_live_cast()) {
    report::fact("hits", fmt::format("{} {} {}", live->both.size(), live->missed.size(), live->extra.size()));
  }
}

}  // namespace hitgrid::sandbox
