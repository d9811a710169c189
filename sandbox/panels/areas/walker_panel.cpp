#include "panels/areas/walker_panel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "editing/area_edits.hpp"
#include "panels/kit/fields.hpp"
#include "panels/kit/report.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr std::int64_t banner_steps = std::int64_t{3} * steps_per_second;

Vec2 held_direction(const Ui& ui) {
  if (ImGui::GetIO().KeyCtrl) return {};
  const auto held = [&](const char* letter, const char* arrow) {
    return ui.keys.held.contains(letter) || ui.keys.held.contains(arrow) ? 1.0 : 0.0;
  };
  const double up = held("W", "Up") - held("S", "Down");
  return {held("D", "Right") - held("A", "Left"), ui.camera.y_down ? -up : up};
}

void keep_in_view(Camera& camera, Vec2 point) {
  const Vec2 free = camera.visible().size() * 0.35;
  camera.centre = {std::clamp(camera.centre.x, point.x - free.x, point.x + free.x),
                   std::clamp(camera.centre.y, point.y - free.y, point.y + free.y)};
}

void show_banner(const Ui& ui) {
  const AreaSystem& system = area_system(ui);
  const auto last = std::find_if(system.log().rbegin(), system.log().rend(),
                                 [](const Crossing& crossing) { return !crossing.agent; });
  if (last == system.log().rend() || ui.frame().step - last->step >= banner_steps) return;
  const std::string words = (last->entered ? "You have entered " : "You have left ") + last->name;
  report::fact("banner", words);
  const std::vector<AreaIndex> areas = system.areas_of_walker();
  const bool says_more = areas.size() > (last->entered ? 1 : 0);

  const Box view = ui.camera.viewport;
  ImGui::SetNextWindowPos(to_im(Vec2{view.centre().x, view.min.y + pt(10)}), ImGuiCond_Always, {0.5, 0});
  ImGui::SetNextWindowBgAlpha(0.92F);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, pt(8));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2{pt(16), pt(7)});
  ImGui::Begin("banner", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoInputs |
                   ImGuiWindowFlags_NoSavedSettings | ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PopStyleVar(2);
  {
    const WithFont font(Font::title);
    text(elided(words, view.size().x * 0.8), last->entered ? palette::text : palette::dim);
  }
  if (says_more) {
    const WithFont font(Font::small);
    text(elided("In " + nesting_text(system.map(), areas), view.size().x * 0.8), palette::dim);
  }
  ImGui::End();
}

void alarm_fields(Ui& ui, const AreaPanelState& state) {
  const AreaSystem& system = area_system(ui);
  const std::optional<AreaAlarm>& alarm = ui.scene().areas.alarm;
  const bool chosen = ui.selected_agent() != nullptr && ui.agent != system.walker_slot();
  const AreaAlarm wanted{chosen ? ui.agent : std::nullopt,
                         state.selected(ui) != no_area ? state.selected_id : 0};
  if (!alarm && !chosen && !system.walker_slot()) return;
  bool on = alarm.has_value();
  if (check_field("Pause on entering", on)) {
    ui.edit("Pause on entering",
            [next = on ? std::optional(wanted) : std::nullopt](Scene& scene) { scene.areas.alarm = next; });
  }
  tooltip("For the selected agent, or else the walker; and the selected area, or else any.");
  const AreaAlarm shown = alarm.value_or(wanted);
  hint(fmt::format("When {} enters {}.",
                   shown.agent ? "agent " + io::to_text(ui.scene().id_of(*shown.agent)) : "the walker",
                   shown.area == 0 ? "any area" : title_of(system.map(), system.map().find(shown.area))));
}

}  // namespace

void send_walker(Ui& ui, Vec2 to, bool jump) {
  const AreaMap& map = current_map(ui);
  Walker fresh = walker_for(map.areas().empty() ? ui.camera.visible() : map.bounds());
  fresh.start = to;
  ui.edit("Move the walker", [fresh, order = WalkOrder{ui.frame().step, to, jump}](Scene& scene) {
    if (scene.areas.walker) {
      give_order(*scene.areas.walker, order);
    } else {
      scene.areas.walker = fresh;
    }
  });
  if (!jump) ui.playback.playing = true;
}

void WalkerPanel::read_keys(Ui& ui) {
  const AreaSystem& system = area_system(ui);
  const Vec2 direction = system.walker_slot() ? held_direction(ui) : Vec2{};
  const bool was_steering = std::exchange(steering_, direction != Vec2{});
  if (steering_) {
    ui.input.steer = direction;
    // Only a fresh press, so that a pause on entering holds while the key is still down.
    if (!was_steering) ui.playback.playing = true;
    if (!was_steering && !ui.scene().is_log() && ui.frame().step < ui.world.last_step())
      ui.notify("These steps replay the keys that were held then. Press End to steer again.");
    if (ui.playback.playing) keep_in_view(ui.camera, system.walker().at);
  } else if (was_steering && system.walker_slot() && ui.frame().input.steer != Vec2{}) {
    // Keys are not saved with a scene, so where they led is.
    send_walker(ui, system.walker().at, true);
  }
}

void WalkerPanel::fields(Ui& ui, const AreaPanelState& state) const {
  section("Walker");
  const AreaSystem& system = area_system(ui);
  if (!ui.scene().areas.walker) {
    if (button("Add a walker to steer", true, -1)) send_walker(ui, ui.camera.rounded(ui.camera.centre), true);
    alarm_fields(ui, state);
    return;
  }
  hint("Steer with the arrows or W A S D, or right-click.");
  value_row("Is in", nesting_text(system.map(), system.areas_of_walker()));
  double speed = ui.scene().areas.walker->speed;
  if (number_field("Walks at", speed, std::max(speed / 100, 0.01), 0)) {
    ui.edit("Change the walker's speed", [speed](Scene& scene) {
      if (scene.areas.walker) scene.areas.walker->speed = speed;
    });
  }
  if (double elevation = ui.scene().areas.walker->elevation; number_field("Elevation", elevation)) {
    ui.edit("Change the walker's elevation", [elevation](Scene& scene) {
      if (scene.areas.walker) scene.areas.walker->elevation = elevation;
    });
  }
  alarm_fields(ui, state);
}

void WalkerPanel::draw(const Ui& ui, Sketch& sketch, bool active) const {
  const AreaSystem& system = area_system(ui);
  if (!system.walker_slot()) return;
  const auto& [at, goal] = system.walker();
  if (goal) {
    sketch.dashes(at, *goal, palette::outline.faded(0.6));
    sketch.mark(*goal, Mark::cross, palette::outline, 4);
  }
  sketch.mark(at, Mark::disc, palette::canvas, 9);
  sketch.mark(at, Mark::ring, palette::outline, 8);
  sketch.mark(at, Mark::disc, palette::outline, 3.5);
  report::fact("walker", fmt::format("{} {}", at.x, at.y));
  if (!active) return;
  sketch.legend({Mark::ring, palette::outline, "Walker"});
  show_banner(ui);
}

}  // namespace hitgrid::sandbox
