#include "panels/movement/squad_panels.hpp"

#include <fmt/format.h>

#include <hitgrid/geometry/angle.hpp>

#include "panels/kit/fields.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/words.hpp"
#include "panels/movement/squad_edits.hpp"
#include "panels/shared/cast_list.hpp"

namespace hitgrid::sandbox {
namespace {

void show_squad(Ui& ui, const Squad& squad) {
  Box box;
  for (const Slot member : squad.members) box.include(ui.frame().agents[member].position);
  const Box view = ui.camera.visible();
  if (!box.empty() && !(view.contains(box.min) && view.contains(box.max)))
    ui.fly_to(box.grown(4 * squad.formation.spacing));
}

void offset_fields(Formation& formation) {
  std::vector<SlotOffset>& offsets = formation.offsets;
  section("Offsets: left and back, in spacings");
  const float width = shared_width(2);
  if (button("Add a slot", offsets.size() < max_squad_size, width))
    offsets.push_back({offsets.back().left, offsets.back().back + 1});
  ImGui::SameLine();
  if (button("Drop the last", offsets.size() > 1, width)) offsets.pop_back();
  visible_rows(offsets.size(), [&](std::size_t index) {
    Vec2 offset{offsets[index].left, offsets[index].back};
    if (point_field(fmt::format("Slot {}", index + 1).c_str(), offset)) offsets[index] = {offset.x, offset.y};
  });
}

void order_fields(Ui& ui, std::size_t index, const Squad& squad, Formation& formation) {
  if (Pattern pattern = formation.pattern;
      enum_field("Pattern", pattern, {pattern_names().begin(), pattern_names().end()}))
    formation = in_pattern(formation, pattern);
  number_field("Spacing", formation.spacing, ui.camera.fine_step(), ui.camera.fine_step());
  if (Pose pose = squad.pose; point_field("Goes to", pose.origin)) send_squad(ui, "Send squad", index, pose);
  if (double facing = squad.pose.facing; number_field("Facing", facing))
    send_squad(ui, "Turn squad", index, squad.pose_around(squad.centre(), facing));
  const float width = shared_width(2);
  if (button("Turn about", true, width))
    send_squad(ui, "Turn squad", index,
               squad.pose_around(squad.centre(), normal_facing(squad.pose.facing + 180)));
  ImGui::SameLine();
  if (button("One leaves", squad.members.size() > 1, width)) dismiss_member(ui, index);
  tooltip("The selected member, or else one from the middle. The ranks close.");
}

void plan_fields(Ui& ui, std::size_t index) {
  const SquadPlan& plan = ui.scene().movement.squads[index];
  section("At all times");
  if (std::string name = plan.name; text_field("Name", name))
    edit_squad(ui, "Rename squad", index, [name](SquadPlan& edited) { edited.name = name; });
  if (std::int64_t size = plan.size; whole_field("Members", size, 1, max_squad_size))
    edit_squad(ui, "Resize squad", index,
               [size](SquadPlan& edited) { resize_squad(edited, static_cast<std::uint32_t>(size)); });
  if (double speed = plan.speed;
      number_field("Speed", speed, ui.camera.fine_step() * 5, ui.camera.fine_step()))
    edit_squad(ui, "Change the squad's speed", index, [speed](SquadPlan& edited) { edited.speed = speed; });
  if (double body = plan.body; number_field("Body", body, ui.camera.fine_step(), 0))
    edit_squad(ui, "Change the squad's bodies", index, [body](SquadPlan& edited) { edited.body = body; });
  const std::size_t given = plan.orders.size() - 1;
  report::fact("orders", std::to_string(given));
  if (button(fmt::format("Forget {}###forget", counted(given, "order")).c_str(), given > 0, -1))
    edit_squad(ui, "Forget orders", index,
               [step = ui.frame().step](SquadPlan& edited) { forget_orders(edited, step); });
  tooltip(
      "Orders are kept with their times, so that a rewind plays them again. Without them the squad stands as "
      "last told.");
}

}  // namespace

void squad_list(Ui& ui, std::size_t& selected) {
  const std::vector<LiveSquad>& squads = live_squads(ui);
  const float width = shared_width(2);
  if (button("New", true, width)) add_squad(ui, selected);
  ImGui::SameLine();
  if (button("Remove", !squads.empty(), width)) delete_squad(ui, selected);
  for (std::size_t index = 0; index < squads.size(); ++index) {
    const Squad& squad = squads[index].squad;
    swatch(Mark::disc, squad_colour(index));
    ImGui::SameLine();
    if (list_row(static_cast<int>(index), squad_title(ui, index), index == selected,
                 fmt::format("{}, {}", squad.members.size(), name_of(squad.formation.pattern)))) {
      selected = index;
      ui.agent.reset();
      show_squad(ui, squad);
    }
  }
  if (!squads.empty())
    hint("Drag a squad or right-click to send it. Drag a member with Shift to move its slot.");
  ImGui::PushID("casts");
  cast_list(ui, ImGui::GetContentRegionAvail().y - pt(100));
  ImGui::PopID();
}

void squad_inspector(Ui& ui, std::size_t squad) {
  if (squad >= live_squads(ui).size()) {
    section("There are no squads");
    hint("Add one, then drag it to send it. Its members are agents like any other, so casts hit them.");
    return;
  }
  const LiveSquad& live = live_squads(ui)[squad];
  ImGui::PushID(static_cast<int>(squad));
  section(squad_title(ui, squad));
  const char* doing = live.arrived          ? "in their slots"
                      : ui.playback.playing ? "on the march"
                                            : "to march: press Space";
  paragraph(fmt::format("{} {}", counted(live.squad.members.size(), "member"), doing), palette::dim);
  report::fact("squad",
               fmt::format("{} {} {}", live.squad.members.size(), name_of(live.squad.formation.pattern),
                           live.arrived ? "arrived" : "marching"));
  Formation formation = live.squad.formation;
  order_fields(ui, squad, live.squad, formation);
  plan_fields(ui, squad);
  if (formation.pattern == Pattern::custom) offset_fields(formation);
  if (formation != live.squad.formation) reform_squad(ui, "Change the formation", squad, formation);
  ImGui::PopID();
}

}  // namespace hitgrid::sandbox
