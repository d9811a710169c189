#include "panels/movement/squad_tool.hpp"

#include <algorithm>
#include <hitgrid/geometry/angle.hpp>

#include "panels/kit/report.hpp"
#include "panels/kit/theme.hpp"
#include "panels/movement/squad_edits.hpp"
#include "render/crowd_layer.hpp"

namespace hitgrid::sandbox {
namespace {

Vec2 members_centre(const Frame& frame, const Squad& squad) {
  Vec2 sum;
  for (const Slot member : squad.members) sum = sum + frame.agents[member].position;
  return squad.members.empty() ? squad.pose.origin : sum * (1 / static_cast<double>(squad.members.size()));
}

// So far ahead of the foremost slot, on the line through the leader.
Vec2 ahead_of(const Squad& squad, double margin) {
  const Vec2 forward = direction_of(squad.pose.facing);
  double front = 0;
  for (const Vec2 slot : squad.slots()) front = std::max(front, dot(slot - squad.pose.origin, forward));
  return squad.pose.origin + forward * (front + margin);
}

Vec2 turn_handle(const Ui& ui, const Squad& squad) { return ahead_of(squad, pt(53) / ui.camera.zoom); }

double whole_facing(Vec2 offset) { return normal_facing(std::round(facing_of(offset))); }

// It comes to stand around the goal, and looks the way that it has marched unless that is only a step.
Pose pose_sent_to(const Ui& ui, const Squad& squad, Vec2 goal) {
  const Vec2 way = goal - members_centre(ui.frame(), squad);
  Pose pose =
      squad.pose_around(goal, length(way) > squad.formation.spacing ? whole_facing(way) : squad.pose.facing);
  pose.origin = ui.camera.rounded(pose.origin);
  return pose;
}

bool on_a_cast(const Ui& ui, const Pointer& pointer) {
  return std::ranges::any_of(ui.frame().casts, [&](const LiveCast& live) {
    return distance(live.cast.position, pointer.at) <= pointer.reach;
  });
}

void draw_slots(Sketch& sketch, const Squad& squad, Colour colour, double body, int rank) {
  const double gap = squad.formation.spacing / sketch.span(1);
  const double radius = std::min(mark_radius(sketch, {{}, body}) + 3.5, std::max(2.0, gap / 2));
  const std::vector<Vec2> slots = squad.slots();
  for (std::size_t place = 0; place < slots.size(); ++place) {
    sketch.mark(slots[place], Mark::ring, colour.faded(0.75), radius);
    if (gap < 14) continue;
    // Above the slot, where it takes the place of the agent's id, unless the next one is there.
    const Vec2 next = sketch.camera().to_screen(slots[(place + 1) % slots.size()]) -
                      sketch.camera().to_screen(slots[place]);
    const bool file = squad.formation.pattern == Pattern::column && std::abs(next.y) > std::abs(next.x);
    sketch.label({.at = slots[place],
                  .text = std::to_string(place + 1),
                  .colour = colour,
                  .nudge = file ? Vec2{radius + 9, 0} : Vec2{0, -radius - 8},
                  .small = true,
                  .rank = rank});
  }
}

void draw_squad(const Ui& ui, Sketch& sketch, std::size_t index, bool chosen) {
  const LiveSquad& live = live_squads(ui)[index];
  const Squad& squad = live.squad;
  const Colour colour = squad_colour(index);
  draw_slots(sketch, squad, colour, ui.scene().movement.squads[index].body, chosen ? 28 : 27);
  const std::vector<Vec2> slots = squad.slots();
  for (std::size_t place = 0; place < slots.size() && !live.arrived; ++place)
    sketch.line(ui.frame().agents[squad.members[place]].position, slots[place], colour.faded(0.4));

  const Vec2 tip = chosen ? turn_handle(ui, squad) : ahead_of(squad, sketch.span(42));
  sketch.arrow(ahead_of(squad, sketch.span(24)), ahead_of(squad, sketch.span(42)), colour, 1.5);
  const double up =
      sketch.camera().to_screen(tip).y <= sketch.camera().to_screen(squad.pose.origin).y + 1 ? -1 : 1;
  sketch.label({.at = tip,
                .text = squad_title(ui, index),
                .colour = colour,
                .nudge = {0, 19 * up},
                .small = true,
                .boxed = true,
                .rank = 26});
  if (!squad.members.empty())
    report::spot("leader of " + squad_title(ui, index),
                 ui.camera.to_screen(ui.frame().agents[squad.members[0]].position));
  if (!chosen) return;
  sketch.mark(tip, Mark::disc, palette::canvas, 8);
  sketch.mark(tip, Mark::disc, colour, 6);
  report::spot("turn squad", ui.camera.to_screen(tip));
}

}  // namespace

std::optional<SquadTool::Hold> SquadTool::grab(const Ui& ui, const Pointer& pointer, std::size_t selected) {
  const std::vector<LiveSquad>& squads = live_squads(ui);
  if (selected < squads.size() &&
      distance(turn_handle(ui, squads[selected].squad), pointer.at) <= pointer.reach)
    return Hold{Task::turn, selected};
  if (on_a_cast(ui, pointer)) return std::nullopt;
  std::optional<Hold> nearest;
  double least = pointer.reach;
  for (std::size_t index = 0; index < squads.size(); ++index) {
    const std::vector<Slot>& members = squads[index].squad.members;
    for (std::size_t place = 0; place < members.size(); ++place) {
      const Agent& agent = ui.frame().agents[members[place]];
      const double gap = distance(agent.position, pointer.at) - std::min(agent.body, pointer.reach);
      if (gap > least) continue;
      least = gap;
      nearest = {ImGui::GetIO().KeyShift ? Task::move_slot : Task::send, index, members[place], place};
    }
  }
  return nearest;
}

Squad SquadTool::dragged(const Ui& ui, const Pointer& pointer) const {
  Squad squad = live_squads(ui)[hold_->squad].squad;
  if (hold_->task == Task::send) squad.pose = pose_sent_to(ui, squad, pointer.at);
  if (hold_->task == Task::turn)
    squad.pose = squad.pose_around(squad.centre(), whole_facing(pointer.at - squad.centre()));
  if (hold_->task == Task::move_slot && hold_->place < squad.members.size())
    squad.formation =
        with_slot_at(squad.formation, squad.pose, squad.members.size(), hold_->place, pointer.at);
  squad.slots();  // Throws now, and not while drawing, for a place past the limits.
  return squad;
}

void SquadTool::give_order(Ui& ui) const {
  if (hold_->task == Task::move_slot) {
    reform_squad(ui, "Move slot", hold_->squad, preview_->formation);
  } else {
    send_squad(ui, hold_->task == Task::turn ? "Turn squad" : "Send squad", hold_->squad, preview_->pose);
  }
}

bool SquadTool::pointer(Ui& ui, const Pointer& pointer, std::size_t& selected) {
  const std::vector<LiveSquad>& squads = live_squads(ui);
  const std::optional<Hold> hovered = pointer.over ? grab(ui, pointer, selected) : std::nullopt;
  if (hovered) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (pointer.pressed) hold_ = hovered;
  if (pointer.right_clicked && selected < squads.size())
    ui.attempt([&] {
      send_squad(ui, "Send squad", selected, pose_sent_to(ui, squads[selected].squad, pointer.at));
    });
  if (!hold_ || hold_->squad >= squads.size() || !pointer.over) {
    *this = {};
    return false;
  }
  selected = hold_->squad;
  if (pointer.dragging) ui.attempt([&] { preview_ = dragged(ui, pointer); });
  if (pointer.clicked && hold_->member) ui.agent = hold_->member;
  if (pointer.released) {
    if (preview_) give_order(ui);
    *this = {};
  }
  return true;
}

void SquadTool::draw(const Ui& ui, Sketch& sketch, std::size_t selected) const {
  for (std::size_t index = 0; index < live_squads(ui).size(); ++index)
    draw_squad(ui, sketch, index, index == selected);
  if (!preview_ || hold_->squad >= live_squads(ui).size()) return;
  draw_slots(sketch, *preview_, palette::selected, ui.scene().movement.squads[hold_->squad].body, 29);
  sketch.arrow(ahead_of(*preview_, sketch.span(24)), ahead_of(*preview_, sketch.span(42)), palette::selected,
               1.5);
  if (hold_->task == Task::send)
    sketch.dashes(members_centre(ui.frame(), *preview_), preview_->centre(), palette::selected.faded(0.6));
}

}  // namespace hitgrid::sandbox
