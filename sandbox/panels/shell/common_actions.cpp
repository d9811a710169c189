#include "panels/shell/common_actions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "panels/kit/words.hpp"

namespace hitgrid::sandbox {
namespace {

void add_undo(Ui& ui, std::vector<Action>& actions) {
  const auto add = [&](const char* verb, const std::string& edit, const char* key, void (Document::*move)()) {
    actions.push_back({.menu = "Edit",
                       .label = edit.empty() ? verb : fmt::format("{}: {}", verb, edit),
                       .shortcut = key,
                       .run = [&ui, move] { (ui.document.*move)(); },
                       .enabled = !edit.empty(),
                       .repeats = true});
  };
  add("Undo", ui.document.undo_label(), "Ctrl+Z", &Document::undo);
  add("Redo", ui.document.redo_label(), "Ctrl+Shift+Z", &Document::redo);
}

void add_routines(Ui& ui, std::vector<Action>& actions) {
  const std::span<const Routine> routines = ui.routines.all();
  for (const auto side : {&Scene::a, &Scene::b}) {
    const bool is_a = side == &Scene::a;
    for (std::size_t index = 0; index < routines.size(); ++index) {
      const std::string& name = routines[index].name;
      const bool has_key = index < algorithms().size();
      actions.push_back({.menu = is_a ? "Tools/Algorithm A" : "Tools/Algorithm B",
                         .label = name,
                         .shortcut = has_key ? fmt::format("{}{}", is_a ? "Shift+" : "", index + 1) : "",
                         .run = [&ui, side, name] { choose_routine(ui, side, name); },
                         .checked = (is_a ? ui.scene().a : ui.scene().running_b()) == name,
                         .starts_group = index == algorithms().size()});
    }
  }
  actions.push_back({"Tools", "Swap A and B", "X", [&ui] {
                       ui.document.choose_algorithms("Swap A and B", [](Scene& scene) {
                         std::swap(scene.a, scene.b);
                         std::swap(scene.walls.lines_a, scene.walls.lines_b);
                       });
                     }});
}

void add_grid(Ui& ui, std::vector<Action>& actions) {
  const auto add = [&](const char* label, const char* key, void (*change)(BakeOptions&)) {
    actions.push_back({"Tools/Cells", label, key, [&ui, label, change] {
                         ui.edit(label, [change](Scene& scene) { change(scene.grid); });
                       }});
  };
  add("Halve the cells", "[",
      [](BakeOptions& grid) { grid.cell = {grid.cell.width / 2, grid.cell.height / 2}; });
  add("Double the cells", "]",
      [](BakeOptions& grid) { grid.cell = {grid.cell.width * 2, grid.cell.height * 2}; });
  add("Halve the facings", "Shift+[",
      [](BakeOptions& grid) { grid.directions = std::max(1, grid.directions / 2); });
  add("Double the facings", "Shift+]",
      [](BakeOptions& grid) { grid.directions = std::min(max_facings, grid.directions * 2); });
}

void change_speed(Playback& playback, int way) {
  const auto place = std::lower_bound(playback_speeds.begin(), playback_speeds.end(), playback.speed) -
                     playback_speeds.begin();
  playback.speed =
      playback_speeds[std::clamp<std::ptrdiff_t>(place + way, 0, std::ssize(playback_speeds) - 1)];
}

void add_time(Ui& ui, std::vector<Action>& actions) {
  const auto add = [&](const char* label, const char* key, std::function<void()> run, bool repeats = true) {
    actions.push_back(
        {.menu = "Tools/Time", .label = label, .shortcut = key, .run = std::move(run), .repeats = repeats});
  };
  add("Play or pause", "Space", [&ui] { toggle_playing(ui); }, false);
  add("One step on", ".", [&ui] { step_by(ui, 1); });
  add("One step back", ",", [&ui] { step_by(ui, -1); });
  add("One second back", "Shift+,", [&ui] { step_by(ui, -steps_per_second); });
  add("One second on", "Shift+.", [&ui] { step_by(ui, steps_per_second); });
  add("Go to the newest step", "End", [&ui] { ui.world.seek(ui.world.last_step()); }, false);
  add("Faster", "Shift+=", [&ui] { change_speed(ui.playback, 1); });
  add("Slower", "Shift+-", [&ui] { change_speed(ui.playback, -1); });
  add("Pause when A and B disagree", "", [&ui] { ui.playback.pause_on_disagreement ^= true; });
  actions.back().checked = ui.playback.pause_on_disagreement;
}

void add_view(Ui& ui, const Requests& requests, std::vector<Action>& actions) {
  for (const double factor : {2.0, 0.5}) {
    actions.push_back({.menu = "View",
                       .label = factor > 1 ? "Zoom in" : "Zoom out",
                       .shortcut = factor > 1 ? "=" : "-",
                       .run = [&ui, factor] { ui.camera.zoom_at(ui.camera.viewport.centre(), factor); },
                       .repeats = true});
  }
  actions.push_back(
      {"View", "Draw y downwards", "Y", [&ui] { ui.camera.y_down ^= true; }, true, ui.camera.y_down});
  actions.push_back({"View", "Show all digits", "", [&ui] { ui.settings.all_digits ^= true; }, true,
                     ui.settings.all_digits});
  for (const auto& [name, on] : requests.layers) {
    actions.push_back({"View/Layers", name, "",
                       [&ui, layer = name, was = on] { ui.settings.layers[layer] = !was; }, true, on});
  }
  for (const double scale : {0.0, 1.0, 1.25, 1.5, 2.0, 3.0}) {
    actions.push_back({"View/Interface size", scale == 0 ? "Follow the screen" : percent_text(scale), "",
                       [&ui, scale] { ui.settings.ui_scale = scale; }, true, ui.settings.ui_scale == scale});
  }
}

}  // namespace

void toggle_playing(Ui& ui) {
  ui.playback.playing = !ui.playback.playing;
  ui.playback.reason.clear();
  if (ui.playback.playing && ui.world.at_end_of_log()) ui.world.seek(0);
}

void step_by(Ui& ui, std::int64_t steps) {
  ui.playback.playing = false;
  ui.playback.reason.clear();
  if (steps < 0) ui.world.seek(ui.frame().step + steps);
  for (std::int64_t step = 0; step < steps && ui.playback.reason.empty(); ++step)
    ui.playback.step(ui.world, ui.input);
}

void add_common_actions(Ui& ui, const Requests& requests, std::vector<Action>& actions) {
  add_undo(ui, actions);
  add_routines(ui, actions);
  add_grid(ui, actions);
  add_time(ui, actions);
  add_view(ui, requests, actions);
}

}  // namespace hitgrid::sandbox
