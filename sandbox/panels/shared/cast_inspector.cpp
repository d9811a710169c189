#include "panels/shared/cast_inspector.hpp"

#include <fmt/format.h>

#include <hitgrid/geometry/angle.hpp>

#include "analysis/inspect/agent_inspection.hpp"
#include "analysis/log/log_words.hpp"
#include "analysis/probes/probes.hpp"
#include "panels/kit/fields.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/words.hpp"
#include "panels/shared/cast_layer.hpp"
#include "panels/shared/cast_list.hpp"
#include "panels/shared/height_fields.hpp"
#include "panels/shared/layer_fields.hpp"
#include "panels/shared/rule_fields.hpp"
#include "panels/shared/size_fields.hpp"

namespace hitgrid::sandbox {
namespace {

void count_row(Ui& ui, const std::vector<Slot>& slots, Mark mark, Colour colour, std::string_view what) {
  swatch(mark, colour);
  ImGui::SameLine();
  if (list_row(static_cast<int>(ImGui::GetCursorPosY()), what, false,
               grouped(static_cast<double>(slots.size())), slots.empty() ? palette::dim : colour) &&
      !slots.empty()) {
    ui.agent = slots.front();
    ui.playback.playing = false;
  }
  if (!slots.empty()) tooltip("Click to pause and inspect one of them");
}

bool agent_field(Ui& ui, const char* label, Slot& slot) {
  std::string id = slot == no_slot ? "" : io::to_text(ui.scene().id_of(slot));
  if (!text_field(label, id, "an agent's id")) return false;
  const std::optional<Slot> found = ui.scene().slot_of(io::typed_id(id));
  if (!id.empty() && !(found && *found < ui.frame().agents.size())) {
    ui.complain(fmt::format("{}: there is no agent \"{}\".", label, id));
    return false;
  }
  slot = id.empty() ? no_slot : *found;
  return true;
}

bool shape_fields(Ui& ui, SceneCast& entry) {
  Shape& shape = entry.cast.shape;
  std::vector<std::string> kinds;
  for (const ShapeInfo& info : shapes()) kinds.emplace_back(info.name);
  const double size = std::max(extent_of(shape), ui.scene().grid.cell.width);
  bool changed = enum_field("Shape", shape.kind, kinds);
  if (changed) complete_cast(ui, entry, size);
  changed |= size_fields(ui, shape, ui.camera.fine_step());
  if (shape.kind == ShapeKind::shot) changed |= speed_fields(entry.cast);
  if (std::int64_t links = entry.cast.limit;
      shape.kind == ShapeKind::chain && whole_field("Links", links, 1, max_chain_links)) {
    entry.cast.limit = static_cast<std::uint32_t>(links);
    changed = true;
  }
  if (info_of(shape.kind).has_points)
    hint("Drag the dot on an edge to add a point; right-click a point to remove it.");
  if (shape.kind == ShapeKind::target) changed |= agent_field(ui, "Target", entry.cast.target);
  if (shape.kind == ShapeKind::stencil && begin_choice("Stencil", entry.stencil)) {
    int row = 0;
    for (const std::string& name : ui.scene().stencils.names()) {
      if (!list_row(row++, name, name == entry.stencil)) continue;
      entry.stencil = name;
      changed = true;
    }
    ImGui::EndCombo();
  }
  return changed;
}

// The selected agent, or else the nearest; never the one who casts it.
Slot likely_victim(const Ui& ui, const SceneCast& entry, Vec2 near) {
  const Slot caster = entry.anchor == Anchor::agent ? entry.rider : entry.cast.caster;
  if (ui.selected_agent() != nullptr && ui.agent != caster) return *ui.agent;
  return ui.frame().nearest_agent(near, 4 * max_coordinate, caster).value_or(no_slot);
}

bool aiming_field(Ui& ui, SceneCast& entry) {
  Cast& cast = entry.cast;
  std::size_t aiming =
      !cast.aim && entry.aim_at == no_slot ? 0 : (cast.range ? 2 : 1) + (entry.aim_at != no_slot ? 2 : 0);
  if (!choice_field(
          "Looks", aiming,
          {"along a facing", "at a point", "thrown at a point", "at an agent", "thrown at an agent"}))
    return false;
  const Cast& now = ui.shown_cast() != nullptr ? ui.shown_cast()->cast : cast;
  const double reach = ui.camera.rounded(ui.camera.visible().size().y / 4);
  Vec2 aim = now.aim.value_or(ui.camera.rounded(now.position + direction_of(now.facing) * reach));
  if (aiming <= 2) entry.aim_at = no_slot;
  if (aiming > 2 && entry.aim_at == no_slot) entry.aim_at = likely_victim(ui, entry, aim);
  if (aiming > 2 && entry.aim_at == no_slot) {
    ui.complain("There is no agent to aim at. Place one first.");
    return false;
  }
  if (ui.frame().exists(entry.aim_at)) aim = ui.frame().agents[entry.aim_at].position;
  const double range = ui.camera.rounded(1.25 * distance(aim, now.position));
  cast.aim = aiming > 0 ? std::optional(aim) : std::nullopt;
  cast.range = aiming == 2 || aiming == 4 ? std::optional(range) : std::nullopt;
  return true;
}

bool place_fields(Ui& ui, SceneCast& entry) {
  Cast& cast = entry.cast;
  bool changed = entry.anchor != Anchor::agent && point_field("Position", cast.position);
  changed |= aiming_field(ui, entry);
  if (entry.aim_at != no_slot) {
    changed |= agent_field(ui, "Aims at", entry.aim_at);
  } else {
    changed |= cast.aim ? point_field("Aim", *cast.aim) : number_field("Facing", cast.facing);
  }
  if ((cast.aim || entry.aim_at != no_slot) && cast.range)
    changed |= number_field("Range", *cast.range, ui.camera.fine_step(), 0);
  return changed;
}

bool motion_fields(Ui& ui, SceneCast& entry) {
  if (entry.time) return number_field("Time", *entry.time, 0.002, -1e15, 1e15);
  const LiveCast* live = ui.shown_cast();
  bool changed = enum_field("Moves", entry.anchor, {"when dragged", "with the mouse", "on an agent"});
  if (changed && live != nullptr) entry.cast.position = ui.camera.rounded(live->cast.position);
  if (changed && entry.anchor == Anchor::agent) {
    entry.rider =
        ui.agent.value_or(ui.frame().nearest_agent(entry.cast.position, 4 * max_coordinate).value_or(0));
  }
  if (entry.anchor == Anchor::mouse) hint("Click on the canvas to put it down.");
  if (Slot rider = entry.rider;
      entry.anchor == Anchor::agent && agent_field(ui, "Rider", rider) && rider != no_slot) {
    entry.rider = rider;
    changed = true;
  }
  if (!entry.cast.aim && entry.aim_at == no_slot) changed |= number_field("Spin (°/s)", entry.spin);
  return changed;
}

bool filter_fields(Ui& ui, Cast& cast) {
  bool changed = false;
  if (cast.shape.kind != ShapeKind::chain) {
    changed = filter_field("Limit", cast.limit, max_count, 0, "all that it hits");
    tooltip(cast.shape.kind == ShapeKind::shot ? "Keep only this many, those that it touches first."
                                               : "Keep only this many, the nearest.");
  }
  changed |= filter_field("Mask", cast.mask, all_layers, all_layers, "all layers");
  tooltip("Hit only agents on one of these layers");
  changed |= layer_checkboxes(ui, "Mask", cast.mask);
  changed |= filter_field("Requires", cast.require_mask, all_layers, 0, "no layer");
  tooltip("require_mask: hit only agents on all of these layers");
  changed |= filter_field("Excludes", cast.exclude_mask, all_layers, 0, "no layer");
  tooltip("exclude_mask: spare agents on any of these layers");
  return agent_field(ui, "Caster", cast.caster) || changed;
}

void put_selected_cast(Ui& ui, const SceneCast& entry) {
  ui.edit("Change cast", [index = *ui.cast, entry](Scene& scene) { scene.casts[index] = entry; });
}

bool map_field(const Ui& ui, io::MapName& map) {
  std::string name = map.text();
  if ((map.blank() && ui.frame().maps.empty()) || !text_field("On map", name, "every map")) return false;
  map = io::MapName(name);
  return true;
}

bool colour_field(std::optional<std::uint32_t>& colour) {
  // Apart from the blue, orange and pink of the verdicts.
  constexpr std::array<std::pair<const char*, std::optional<std::uint32_t>>, 6> choices{
      {{"white", std::nullopt},
       {"red", 0xF2605A},
       {"yellow", 0xE9DE6A},
       {"lime", 0x9BDB4D},
       {"teal", 0x2FC9B0},
       {"purple", 0xC08CFF}}};
  field_label("Colour");
  const std::optional<std::uint32_t> before = colour;
  const Vec2 size{std::min<double>(shared_width(choices.size()), pt(26)), ImGui::GetFrameHeight()};
  for (const auto& [name, rgb] : choices) {
    if (rgb) ImGui::SameLine();
    const ImVec2 centre = to_im(from_im(ImGui::GetCursorScreenPos()) + size * 0.5);
    if (ImGui::InvisibleButton(name, to_im(size))) colour = rgb;
    report::item(fmt::format("Colour {}", name));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddCircleFilled(centre, pt(6), (rgb ? Colour::rgb(*rgb) : palette::outline).packed());
    if (rgb == before || ImGui::IsItemHovered())
      list.AddCircle(centre, pt(9), (rgb == before ? palette::text : palette::dim).packed(), 0, pt(1.5));
  }
  return colour != before;
}

}  // namespace

void cast_summary(Ui& ui) {
  section(title_of(*ui.selected_cast()));
  if (ui.selected_cast()->time) hint(timing_words(ui.scene(), *ui.selected_cast()));
  const LiveCast* live = ui.selected_live_cast();
  if (live == nullptr && ui.selected_cast()->schedule) return use_summary(ui);
  if (live == nullptr) {
    hint("It is not cast in this step.");
    if (ui.selected_cast()->time && button("Go to its time")) go_to_cast(ui, *ui.cast);
    return;
  }
  if (!pose_of(live->cast)) paragraph("Its aim point is out of range, so it hits nothing.", palette::error);
  if (ui.scene().b_off) {
    count_row(ui, live->both, Mark::disc, palette::both, "Hit by " + ui.scene().side_name(&Scene::a));
  } else {
    std::vector<Slot> hit;
    std::vector<Slot> spared;
    for (const Slot slot : live->both) (is_spared(ui.scene(), *live, slot) ? spared : hit).push_back(slot);
    count_row(ui, hit, Mark::disc, palette::both, "Hit by both");
    if (!spared.empty()) count_row(ui, spared, Mark::ring, palette::both, "Spared by your server");
    count_row(ui, live->missed, Mark::ring, palette::missed, "Only by A, " + ui.scene().side_name(&Scene::a));
    count_row(ui, live->extra, Mark::cross, palette::extra, "Only by B, " + ui.scene().side_name(&Scene::b));
  }
  for (const std::string_view name : {std::string_view(ui.scene().a), ui.scene().running_b()}) {
    const Routine* routine = ui.routines.find(name);
    if (info_of(live->cast.shape.kind).flat || routine == nullptr ||
        routine->kind != RoutineKind::approximate)
      continue;
    hint(fmt::format("{} answers a {} as exact does.", name, info_of(live->cast.shape.kind).name));
  }
  if (live->true_shape) {
    count_row(ui, live->missed_by_cells, Mark::ring, palette::missed, "Only by its true shape");
    count_row(ui, live->added_by_cells, Mark::cross, palette::extra, "Only by its painted cells");
  }
}

void cast_place(Ui& ui) {
  SceneCast entry = *ui.selected_cast();
  ImGui::PushID(static_cast<int>(*ui.cast));
  section("Where " + title_of(entry) + " is cast");
  if (place_fields(ui, entry)) put_selected_cast(ui, entry);
  ImGui::PopID();
}

void cast_properties(Ui& ui, bool with_place) {
  SceneCast entry = *ui.selected_cast();
  ImGui::PushID(static_cast<int>(*ui.cast));
  section(with_place ? "Shape and place" : "Shape of " + title_of(entry));
  bool changed = shape_fields(ui, entry);
  if (with_place) changed |= place_fields(ui, entry);
  changed |= motion_fields(ui, entry);
  changed |= text_field("Name", entry.name);
  changed |= colour_field(entry.colour);
  changed |= schedule_fields(ui, entry);

  section("Filters");
  changed |= filter_fields(ui, entry.cast);
  changed |= map_field(ui, entry.map);
  changed |= height_and_sight_fields(ui, entry.cast);
  changed |= rule_fields(ui, entry);
  ImGui::PopID();
  if (changed) put_selected_cast(ui, entry);
}

}  // namespace hitgrid::sandbox
