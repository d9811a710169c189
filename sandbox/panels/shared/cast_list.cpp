#include "panels/shared/cast_list.hpp"

#include <fmt/format.h>

#include "analysis/fight/cast_ground.hpp"
#include "analysis/log/log_words.hpp"
#include "analysis/stencils/shape_fitting.hpp"
#include "editing/agent_edits.hpp"
#include "panels/kit/charts.hpp"
#include "panels/kit/fields.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/words.hpp"
#include "panels/shared/cast_handles.hpp"
#include "panels/shared/cast_layer.hpp"
#include "panels/shared/rule_fields.hpp"

namespace hitgrid::sandbox {
namespace {

void cast_row(Ui& ui, std::size_t index) {
  const SceneCast& cast = ui.scene().casts[index];
  const LiveCast* live = ui.frame().live(index);
  std::string note = cast.time ? clock_text(*cast.time) : "";
  if (cast.schedule) note = fmt::format("{:g} s", cast.schedule->start + cast.schedule->wind_up);
  const std::size_t differing = live != nullptr ? live->wrong_answers() : 0;
  if (live != nullptr) note = counted(live->both.size() + live->missed.size(), "hit");
  if (differing > 0) note += fmt::format(", {} off", grouped(static_cast<double>(differing)));
  report::fact("row of " + title_of(cast), note);
  const Vec2 corner = from_im(ImGui::GetCursorScreenPos());
  if (list_row(static_cast<int>(index), title_of(cast), index == ui.cast, note,
               differing > 0 ? palette::missed : palette::dim)) {
    ui.agent.reset();
    go_to_cast(ui, index);
  }
  const Box bar{corner, corner + Vec2{pt(3), ImGui::GetTextLineHeight() + pt(2)}};
  if (cast.colour) fill_box(*ImGui::GetWindowDrawList(), bar, colour_of(cast));
}

void add_menu(Ui& ui, float width) {
  if (button((icon(Icon::add) + "  Add").c_str(), true, width)) ImGui::OpenPopup("add");
  if (!begin_popup("add")) return;
  ImGui::Dummy({pt(110), 0});
  for (const ShapeInfo& info : shapes()) {
    if (list_row(static_cast<int>(info.kind), info.name, false)) add_cast_of(ui, info.kind);
  }
  ImGui::EndPopup();
}

void made_crowd_fields(Ui& ui) {
  Crowd crowd = ui.scene().crowd;
  auto count = static_cast<double>(crowd.count);
  ImGui::SetNextItemWidth(shared_width(1));
  if (slider_field("##Crowd size", count, 100, max_crowd, counted(crowd.count, "agent"), true))
    crowd.count = std::llround(count);
  whole_field("Agents", crowd.count, 0, max_crowd);
  if (crowd.layout != CrowdLayout::lattice) number_field("Speed", crowd.speed, 0.5, 0);
  number_field("Bodies up to", crowd.body, 0.1, 0);
  auto seed = static_cast<std::int64_t>(crowd.seed % 1'000'000'000'000'000);
  if (whole_field("Seed", seed, 0, 999'999'999'999'999)) crowd.seed = seed;
  if (crowd == ui.scene().crowd) return;
  ui.edit("Change the crowd", [&ui, crowd](Scene& scene) {
    for (std::optional<Slot>* held : {&ui.agent, &ui.playback.pause_on_hit_of}) {
      const Slot slot = slot_after_resize(held->value_or(no_slot), scene.crowd.count, crowd.count);
      *held = slot != no_slot ? std::optional(slot) : std::nullopt;
    }
    set_crowd(scene, crowd);
  });
}

}  // namespace

void complete_cast(const Ui& ui, SceneCast& cast, double size) {
  Shape& shape = cast.cast.shape;
  shape = with_default_sizes(shape, size);
  if (shape.kind == ShapeKind::chain && (cast.cast.limit == 0 || cast.cast.limit > max_chain_links))
    cast.cast.limit = 4;
  if (shape.kind != ShapeKind::shot) cast.cast.speed = 0;
  if (shape.kind == ShapeKind::stencil && cast.stencil.empty())
    cast.stencil = ui.scene().stencils.names().front();
  if (shape.kind == ShapeKind::target && cast.cast.target == no_slot) {
    cast.cast.target =
        ui.agent.value_or(ui.frame().nearest_agent(cast.cast.position, shape.radius).value_or(no_slot));
  }
}

void add_cast_of(Ui& ui, ShapeKind kind) {
  SceneCast cast{
      .cast = {.shape = {.kind = kind}, .position = ui.camera.rounded(ui.camera.centre), .facing = 90}};
  complete_cast(ui, cast, round_up(ui.camera.visible().size().y / 8));
  if (ui.scene().is_log() && ui.scene().solo) cast.time = ui.frame().time + ui.scene().rewind;
  if (!cast.time && is_fight(ui.scene())) cast.schedule = first_schedule(ui);
  if (cast.schedule && kind == ShapeKind::shot) cast.cast.speed = round_up(cast.cast.shape.length);
  ui.agent.reset();
  ui.add_cast(cast);
}

void delete_selected_cast(Ui& ui) {
  if (ui.selected_cast() == nullptr) return;
  ui.edit("Delete cast", [&ui, index = *ui.cast](Scene& scene) {
    scene.casts.erase(scene.casts.begin() + static_cast<std::ptrdiff_t>(index));
    ui.cast = index > 0 ? index - 1 : 0;
  });
}

Box selection_bounds(const Ui& ui, const LiveCast* live) {
  Box box;
  if (live != nullptr) box = ground_of(live->cast).bounds();
  if (live != nullptr && live->cast.stencil != nullptr) box = box.grown(5 * ui.scene().grid.cell.width);
  if (const Agent* agent = ui.selected_agent()) box.include(agent->position);
  return box;
}

void go_to_cast(Ui& ui, std::size_t index, Framing framing) {
  ui.cast = index;
  ui.later([&ui, index, framing] {
    if (index >= ui.scene().casts.size()) return;
    ui.world.change(ui.world.shared_scene(), index);
    if (const std::optional<double> moment = ui.scene().moment_of(ui.scene().casts[index])) {
      ui.playback.playing = false;
      ui.world.jump_to(*moment);
    }
    const LiveCast* live = ui.frame().shown(index);
    if (live == nullptr || ui.scene().casts[index].schedule) return;
    ui.show_map_of(live->map);
    if (ui.followed_agent) return;
    const Box box = selection_bounds(ui, live);
    const Box view = ui.camera.visible();
    const bool too_small =
        (ui.scene().solo || ui.scene().is_log()) && length(box.size()) < length(view.size()) / 10;
    if (framing == Framing::always || too_small || !view.contains(box.min) || !view.contains(box.max))
      ui.fly_to(box.grown(length(box.size()) * 0.15));
  });
}

void go_to_landing(Ui& ui, std::size_t index) {
  SceneCast once = ui.scene().casts[index];
  const std::vector<UseSteps> begun = uses_between(once, 0, ui.frame().step, 1);
  once.schedule->repeat = 0;
  const UseSteps use = (begun.empty() ? uses_between(once, 0, max_step, 1) : begun).front();
  ui.playback.playing = false;
  ui.later([&ui, use] { ui.world.jump_to(ui.world.timeline().time_of(use.lands)); });
}

void cast_list(Ui& ui, double height) {
  section("Casts");
  const float width = shared_width(2);
  add_menu(ui, width);
  ImGui::SameLine();
  if (button("Delete", ui.selected_cast() != nullptr, width)) delete_selected_cast(ui);
  const std::size_t count = ui.scene().casts.size();
  if (count == 0) {
    hint("There are no casts. Add one, then drag it by its handles.");
    return;
  }
  const double row = ImGui::GetTextLineHeightWithSpacing() + pt(2);
  begin_child("casts", {0, std::min(row * static_cast<double>(count), std::max(height, 3 * row))});
  visible_rows(count, [&](std::size_t index) { cast_row(ui, index); });
  ImGui::EndChild();
  bool solo = ui.scene().solo;
  if (count > 1 && check_field("Only the selected one", solo))
    ui.edit("Cast one or all", [solo](Scene& scene) { scene.solo = solo; });
}

void crowd_panel(Ui& ui) {
  const Scene& scene = ui.scene();
  section(scene.is_log() ? "Log" : !scene.has_crowd() ? "Agents" : "Crowd");
  if (!scene.has_crowd()) {
    text(counted(scene.agent_count() - scene.removed.size(), "agent"), palette::dim);
  } else {
    made_crowd_fields(ui);
  }
  double rewind = scene.rewind;
  if (scene.is_log() && number_field("Rewind (s)", rewind, 0.002, 0)) {
    ui.edit("Change the rewind", [rewind](Scene& edited) { edited.rewind = rewind; });
    if (ui.cast) ui.later([&ui] { go_to_cast(ui, ui.cast.value_or(0)); });
  }
  if (!scene.has_crowd()) return;
  double load = scene.load;
  ImGui::SetNextItemWidth(shared_width(1));
  if (slider_field("##Load", load, 0, 0.1, percent_text(load) + " cast each step")) {
    load = std::round(load * 1000) / 1000;
    ui.edit("Change the load", [load](Scene& edited) { edited.load = load; });
  }
  tooltip("These agents cast the scene's shapes. They count in the costs below; a layer shows them.");
  if (const std::size_t run = ui.frame().load.size(); run < ui.frame().load_wanted) {
    hint(fmt::format("A sample of {} of {} is run, to keep the window live.",
                     grouped(static_cast<double>(run)), counted(ui.frame().load_wanted, "cast")));
  }
}

}  // namespace hitgrid::sandbox
