#include "panels/fight/group_tool.hpp"

#include <fmt/format.h>

#include "editing/agent_edits.hpp"
#include "editing/group_edits.hpp"
#include "panels/kit/fields.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/words.hpp"
#include "render/outlines.hpp"

namespace hitgrid::sandbox {
namespace {

struct GroupToolEntry {
  GroupTool::Mode mode;
  const char* button;
  const char* command;
};

constexpr std::array group_tools{GroupToolEntry{GroupTool::Mode::agent, "Agent", "Place agents"},
                                 GroupToolEntry{GroupTool::Mode::group, "Group", "Place groups"},
                                 GroupToolEntry{GroupTool::Mode::waypoints, "Route", "Add waypoints"}};

std::optional<std::size_t> selected_group(const Ui& ui) {
  return ui.selected_agent() != nullptr ? ui.scene().fight.group_of(*ui.agent) : std::nullopt;
}

void put_group(Ui& ui, const char* label, std::size_t place, const AgentGroup& group) {
  if (group == ui.scene().fight.groups[place]) return;
  ui.edit(label, [place, group](Scene& scene) { scene.fight.groups[place] = group; });
}

// A waypoint's handle stands beside it, since an agent often stands on it.
Vec2 waypoint_handle(const Ui& ui, const Waypoint& waypoint) {
  return ui.camera.to_world(ui.camera.to_screen(waypoint.at) + Vec2{pt(13), pt(13)});
}

std::optional<std::size_t> waypoint_under(const Ui& ui, const AgentGroup& group, const Pointer& pointer) {
  for (std::size_t number = group.waypoints.size(); number-- > 0;) {
    if (distance(waypoint_handle(ui, group.waypoints[number]), pointer.at) <= pointer.reach) return number;
  }
  return std::nullopt;
}

void draw_route(const Ui& ui, Sketch& sketch, const AgentGroup& group, bool chosen) {
  const std::vector<Waypoint>& points = group.waypoints;
  const Colour colour = chosen ? palette::selected : palette::dim.faded(0.3);
  const std::size_t legs = group.loops && points.size() > 2 ? points.size() : points.size() - 1;
  for (std::size_t leg = 0; leg < legs; ++leg)
    sketch.dashes(points[leg].at, points[(leg + 1) % points.size()].at, colour);
  for (std::size_t number = 0; chosen && number < points.size(); ++number) {
    const Vec2 handle = waypoint_handle(ui, points[number]);
    sketch.line(points[number].at, handle, colour.faded(0.6));
    sketch.mark(handle, Mark::disc, colour, 7.5);
    sketch.label({.at = handle,
                  .text = std::to_string(number + 1),
                  .colour = palette::canvas,
                  .small = true,
                  .rank = 40});
    report::spot(fmt::format("waypoint {}", number + 1), ui.camera.to_screen(handle));
  }
}

}  // namespace

void group_fields(Ui& ui) {
  const std::optional<std::size_t> place = selected_group(ui);
  if (!place) return;
  AgentGroup group = ui.scene().fight.groups[*place];
  section(group.members.size() > 1 ? "Route of its group of " + std::to_string(group.members.size())
                                   : "Its route");
  number_field("Walks at", group.speed, 1, 1);
  tooltip("Units a second");
  for (std::size_t number = 0; group.waypoints.size() > 1 && number < group.waypoints.size(); ++number)
    number_field(fmt::format("Wait at {} (s)", number + 1).c_str(), group.waypoints[number].wait, 0.05, 0,
                 max_fight_time);
  check_field("Goes round again", group.loops);
  put_group(ui, "Change the route", *place, group);
  hint("Drag a waypoint to move it; right-click to remove it.");
  if (!button(group.members.size() > 1 ? "Delete the group" : "Stop here")) return;
  ui.edit("Remove the route", [place = *place, group, agent = *ui.selected_agent()](Scene& scene) {
    scene.fight.groups.erase(scene.fight.groups.begin() + static_cast<std::ptrdiff_t>(place));
    if (group.members.size() == 1) return scene.put_agent(group.members.front().slot, agent);
    for (const GroupMember& member : group.members) remove_agent(scene, member.slot);
  });
}

void GroupTool::buttons() {
  const float width = shared_width(group_tools.size());
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2{0, ImGui::GetStyle().FramePadding.y});
  for (const GroupToolEntry& entry : group_tools) {
    if (&entry != group_tools.data()) ImGui::SameLine();
    if (mode == entry.mode ? tab_button(entry.button, true, width) : button(entry.button, true, width))
      choose(entry.mode);
    tooltip(entry.command);
  }
  ImGui::PopStyleVar();
}

bool GroupTool::inspector(Ui& ui) {
  if (mode == Mode::select) return false;
  section(group_tools[static_cast<std::size_t>(mode) - 1].command);
  if (mode == Mode::waypoints) {
    hint(
        "Click an agent, then the ground where it is to go. Its group goes with it. Right-click or Escape "
        "ends this.");
    group_fields(ui);
    return true;
  }
  hint("Click on the canvas. Right-click or Escape ends this.");
  number_field("Body", body_, ui.camera.fine_step(), 0);
  if (mode == Mode::group) {
    whole_field("Members", count_, 2, 1000);
    number_field("Spacing", spacing_, ui.camera.fine_step(), 0);
  }
  return true;
}

std::vector<Vec2> GroupTool::offsets() const {
  return group_offsets(mode == Mode::group ? static_cast<std::size_t>(count_) : 1, spacing_);
}

void GroupTool::place(Ui& ui, const Pointer& pointer) const {
  const Agent model{.position = ui.camera.rounded(pointer.at),
                    .body = body_,
                    .elevation = ui.camera.floor.elevation.value_or(0)};
  if (mode == Mode::agent)
    return ui.edit("Add agent", [&ui, model](Scene& scene) { ui.agent = add_agent(scene, model); });
  if (mode == Mode::group) {
    return ui.edit("Add group", [&ui, model, places = offsets()](Scene& scene) {
      ui.agent = add_group(scene, model, places);
    });
  }
  // In a throng there is no ground to click, so there the first agent stays chosen.
  const std::optional<Slot> clicked = ui.frame().nearest_agent(pointer.at, pointer.reach);
  if (clicked && (ui.selected_agent() == nullptr || ui.frame().agents.size() <= 200)) {
    ui.agent = clicked;
  } else if (ui.selected_agent() == nullptr || *ui.agent >= ui.scene().agent_count()) {
    ui.notify("First click the agent that is to walk. Squads and the walker take their own orders.");
  } else {
    ui.edit("Add waypoint", [slot = *ui.agent, from = ui.selected_agent()->position,
                             to = model.position](Scene& scene) { add_waypoint(scene, slot, from, to); });
  }
}

bool GroupTool::pointer(Ui& ui, const Pointer& pointer) {
  const std::optional<std::size_t> chosen =
      pointer.over && mode != Mode::agent && mode != Mode::group ? selected_group(ui) : std::nullopt;
  if (chosen) {
    AgentGroup group = ui.scene().fight.groups[*chosen];
    const std::optional<std::size_t> under = waypoint_under(ui, group, pointer);
    if (under) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (pointer.pressed) held_waypoint_ = under;
    if (pointer.right_clicked && under && group.waypoints.size() > 1) {
      group.waypoints.erase(group.waypoints.begin() + static_cast<std::ptrdiff_t>(*under));
      put_group(ui, "Remove waypoint", *chosen, group);
      return true;
    }
    if (held_waypoint_ && *held_waypoint_ < group.waypoints.size()) {
      Waypoint& held = group.waypoints[*held_waypoint_];
      if (pointer.dragging) held.at = ui.camera.rounded(pointer.at + (held.at - waypoint_handle(ui, held)));
      put_group(ui, "Move waypoint", *chosen, group);
      if (pointer.released) held_waypoint_.reset();
      return true;
    }
  }
  held_waypoint_.reset();
  if (mode == Mode::select) return false;
  if (pointer.clicked) place(ui, pointer);
  if (pointer.right_clicked) mode = Mode::select;
  return true;
}

void GroupTool::draw(const Ui& ui, Sketch& sketch) const {
  const std::vector<AgentGroup>& groups = ui.scene().fight.groups;
  const std::optional<std::size_t> chosen = selected_group(ui);
  for (std::size_t place = 0; place < groups.size(); ++place)
    draw_route(ui, sketch, groups[place], place == chosen);
  if (!ui.hovering || (mode != Mode::agent && mode != Mode::group)) return;
  for (const Vec2 offset : offsets())
    draw_circle(sketch, ui.input.mouse + offset, std::max(body_, sketch.span(2)),
                palette::selected.faded(0.7));
}

void GroupTool::add_actions(std::vector<Action>& actions, bool active) {
  for (const GroupToolEntry& entry : group_tools)
    actions.push_back({"Edit/Agents", entry.command, "", [this, &entry] { choose(entry.mode); }, active,
                       mode == entry.mode});
  const bool busy = mode != Mode::select;
  actions.push_back(
      {"Edit/Agents", "Stop placing", busy ? "Escape" : "", [this] { mode = Mode::select; }, busy});
}

}  // namespace hitgrid::sandbox
