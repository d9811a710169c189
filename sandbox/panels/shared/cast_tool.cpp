#include "panels/shared/cast_tool.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <hitgrid/geometry/angle.hpp>

#include "analysis/fight/cast_ground.hpp"
#include "editing/group_edits.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/theme.hpp"
#include "panels/shared/cast_layer.hpp"
#include "render/crowd_layer.hpp"
#include "render/outlines.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr double turn_margin_points = 26;

struct GripStyle {
  const char* edit;  ///< For undo.
  Mark mark;
  double radius;
};

GripStyle style_of(Grip grip) {
  switch (grip.kind) {
    case Grip::Kind::move: return {"Move cast", Mark::diamond, 7};
    case Grip::Kind::aim: return {"Move cast", Mark::disc, 4.5};
    case Grip::Kind::turn: return {"Turn cast", Mark::disc, 4.5};
    case Grip::Kind::size: return {"Resize cast", Mark::square, 4.5};
    case Grip::Kind::point: return {"Reshape cast", Mark::square, 4.5};
    case Grip::Kind::new_point: break;
  }
  return {"Reshape cast", Mark::disc, 3};
}

void remove_selected_point(Ui& ui, std::size_t point) {
  Shape shape = ui.selected_cast()->cast.shape;
  if (!remove_point(shape, point)) return ui.complain("A polygon needs three points.");
  ui.edit("Remove point", [index = *ui.cast, shape](Scene& scene) { scene.casts[index].cast.shape = shape; });
}

/// A handle that would hide an agent stands aside, on a short stalk.
struct ShownHandle : Handle {
  Vec2 shown_at;
};

std::vector<ShownHandle> handles_on_screen(const Ui& ui, const LiveCast& live) {
  const double point = pt(1) / ui.camera.zoom;
  const std::vector<Vec2> agents = agents_to_keep_clear(ui);
  const auto is_clear = [&](Vec2 at) {
    return std::ranges::none_of(agents, [&](Vec2 agent) { return distance(agent, at) < 16 * point; });
  };
  std::vector<ShownHandle> shown;
  for (const Handle& handle : handles_of(live.cast, turn_margin_points * point)) {
    Vec2 at = handle.at;
    // Sideways on screen comes first, since names stand above the agents and below the casts.
    for (const double bearing : {180, 0, 225, 315, 135, 45, 270, 90}) {
      if (!is_clear(at)) at = handle.at + direction_of(bearing) * (26 * point);
    }
    shown.push_back({handle, at});
  }
  return shown;
}

std::optional<Handle> handle_at(const Ui& ui, const Pointer& pointer) {
  const LiveCast* live = ui.shown_cast();
  if (live == nullptr) return std::nullopt;
  std::optional<Handle> nearest;
  double least = pointer.reach;
  for (const ShownHandle& handle : handles_on_screen(ui, *live)) {
    // Where handles coincide the later wins, so that a size of 0 can be pulled out again.
    if (distance(handle.shown_at, pointer.at) > least) continue;
    least = distance(handle.shown_at, pointer.at);
    nearest = Handle{handle.grip, handle.at};
  }
  return nearest;
}

bool covers(const Ui& ui, const Cast& cast, Vec2 point, double reach) {
  const Pose pose = landing_of(cast);
  const CellSize cell = ui.scene().grid.cell;
  if (distance(cast.position, point) <= reach) return true;
  if (cast.stencil == nullptr) return ground_of(cast).hits(point, reach / 3);
  return cast.stencil->at(pose.facing).contains(cell_of(point, cell) - cell_of(pose.origin, cell));
}

// The selected one before the others.
const LiveCast* cast_at(const Ui& ui, Vec2 point, double reach) {
  const LiveCast* found = nullptr;
  const auto consider = [&](const LiveCast& live) {
    if (ui.shows_cast(live) && covers(ui, live.cast, point, reach) &&
        (found == nullptr || found->index != ui.cast))
      found = &live;
  };
  for (const CastUse& use : ui.frame().uses) consider(use.live);
  for (const LiveCast& live : ui.frame().casts) consider(live);
  return found;
}

void select_at(Ui& ui, const Pointer& pointer, bool casts) {
  ui.agent = ui.frame().nearest_agent(pointer.at, pointer.reach * 0.8, no_slot, ui.camera.map);
  if (!casts) return;
  const Vec2 point = ui.agent ? ui.frame().agents[*ui.agent].position : pointer.at;
  const LiveCast* chosen = ui.shown_cast();
  // An agent that the selected cast just misses is a question about that cast.
  if (ui.agent && chosen != nullptr && covers(ui, chosen->cast, point, 9 * pointer.reach)) return;
  if (const LiveCast* live = cast_at(ui, point, pointer.reach)) ui.cast = live->index;
}

bool drop_following_cast(Ui& ui, const Pointer& pointer) {
  const SceneCast* chosen = ui.selected_cast();
  if (chosen == nullptr || chosen->anchor != Anchor::mouse) return false;
  ui.edit("Put the cast down", [index = *ui.cast, at = ui.camera.rounded(pointer.at)](Scene& scene) {
    SceneCast& cast = scene.casts[index];
    cast.anchor = Anchor::ground;
    (cast.cast.aim ? *cast.cast.aim : cast.cast.position) = at;
  });
  return true;
}

}  // namespace

std::optional<CastTool::Hold> CastTool::grab(const Ui& ui, const Pointer& pointer) {
  const Frame& frame = ui.frame();
  const auto hold_agent = [&](Slot slot) -> std::optional<Hold> {
    if (slot >= ui.scene().agent_count()) return std::nullopt;
    return Hold{.agent = slot, .offset = frame.agents[slot].position - pointer.at};
  };
  const Agent* chosen = ui.selected_agent();
  if (chosen != nullptr && distance(chosen->position, pointer.at) <= pointer.reach)
    return hold_agent(*ui.agent);
  if (const std::optional<Handle> handle = handle_at(ui, pointer)) {
    return Hold{.cast = *ui.cast, .grip = handle->grip, .offset = handle->at - pointer.at};
  }
  for (const LiveCast& live : frame.casts) {
    const Vec2 offset = live.cast.position - pointer.at;
    // The selected cast has a handle for this, which leaves an agent on its apex free to be dragged.
    if (live.index != ui.cast && ui.shows_cast(live) && length(offset) <= pointer.reach)
      return Hold{.cast = live.index, .offset = offset};
  }
  // In a throng, a drag is meant to pan.
  const bool sparse = frame.agents.size() <= 200 || pointer.reach < 2.5;
  if (const std::optional<Slot> slot =
          sparse ? frame.nearest_agent(pointer.at, pointer.reach, no_slot, ui.camera.map) : std::nullopt) {
    if (distance(frame.agents[*slot].position, pointer.at) <= 3 * pointer.reach) return hold_agent(*slot);
  }
  // So it is inside a shape that fills the view.
  const LiveCast* live = cast_at(ui, pointer.at, pointer.reach);
  if (live == nullptr) return std::nullopt;
  const Vec2 size = ground_of(live->cast).bounds().size();
  if (length(size) > length(ui.camera.visible().size())) return std::nullopt;
  const bool thrown = live->cast.aim && live->cast.range;
  // Only its handles take a cast off an agent.
  const SceneCast& entry = ui.scene().casts[live->index];
  if (entry.schedule && (thrown ? entry.aim_at != no_slot : entry.anchor == Anchor::agent))
    return std::nullopt;
  return Hold{.cast = live->index,
              .grip = {thrown ? Grip::Kind::aim : Grip::Kind::move},
              .offset = landing_point(live->cast) - pointer.at};
}

void CastTool::drag(Ui& ui, const Pointer& pointer) {
  const Vec2 point = pointer.at + hold_->offset;
  if (hold_->agent) {
    if (!ui.frame().exists(*hold_->agent)) return;
    ui.agent = hold_->agent;
    Agent moved = ui.frame().agents[*ui.agent];
    moved.position = ui.camera.rounded(point);
    if (moved == ui.frame().agents[*ui.agent]) return;
    ui.edit("Move agent", [slot = *ui.agent, from = ui.frame().agents[*ui.agent].position,
                           moved](Scene& scene) { change_agent(scene, slot, from, moved); });
    return;
  }
  const LiveCast* live = ui.frame().shown(hold_->cast);
  if (live == nullptr) return;
  ui.cast = hold_->cast;
  SceneCast changed = ui.scene().casts[hold_->cast];
  drag_handle(changed, live->cast, hold_->grip, point, ui.camera, ImGui::GetIO().KeyShift);
  if (changed.cast == ui.scene().casts[hold_->cast].cast) return;
  if (hold_->grip.kind == Grip::Kind::new_point) hold_->grip.kind = Grip::Kind::point;
  ui.edit(style_of(hold_->grip).edit,
          [index = hold_->cast, changed](Scene& scene) { scene.casts[index] = changed; });
}

bool CastTool::pointer(Ui& ui, const Pointer& pointer, bool casts) {
  if (pointer.pressed) hold_ = casts ? grab(ui, pointer) : std::nullopt;
  const std::optional<Handle> handle = casts && pointer.over ? handle_at(ui, pointer) : std::nullopt;
  hovered_ = handle ? std::optional(handle->grip) : std::nullopt;
  if (hovered_) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (pointer.right_clicked && hovered_ && hovered_->kind == Grip::Kind::point)
    remove_selected_point(ui, hovered_->index);
  const bool adds = hold_ && hold_->grip.kind == Grip::Kind::new_point;
  if (hold_ && (pointer.dragging || (adds && pointer.clicked))) drag(ui, pointer);
  if (pointer.clicked && !adds && !(casts && drop_following_cast(ui, pointer))) select_at(ui, pointer, casts);
  if (pointer.released) hold_.reset();
  return hold_.has_value();
}

void CastTool::draw(Ui& ui, Sketch& sketch, bool casts) const {
  if (const Agent* agent = ui.selected_agent(); agent != nullptr && ui.shows_agent(*ui.agent)) {
    sketch.mark(agent->position, Mark::ring, palette::selected, mark_radius(sketch, *agent) + 7);
    if (agent->body > sketch.span(12))
      draw_circle(sketch, agent->position, agent->body, palette::selected.faded(0.7));
    report::spot("selected agent", ui.camera.to_screen(agent->position));
  }
  const LiveCast* live = casts ? ui.shown_cast() : nullptr;
  if (live == nullptr || !ui.shows_cast(*live)) return;
  const Pose pose = landing_of(live->cast);
  const Vec2 size = ground_of(live->cast).bounds().size();
  const bool tiny = live->cast.stencil == nullptr && length(size) > 0 && length(size) < sketch.span(30);
  for (const ShownHandle& handle : handles_on_screen(ui, *live)) {
    if (tiny && handle.grip.kind != Grip::Kind::move) continue;
    const Mark mark = style_of(handle.grip).mark;
    const double radius = style_of(handle.grip).radius + (hovered_ == handle.grip ? 1.5 : 0);
    if (handle.grip.kind == Grip::Kind::turn) {
      const Vec2 outwards = (handle.at - pose.origin) * (1 / distance(handle.at, pose.origin));
      sketch.line(handle.at - outwards * sketch.span(turn_margin_points), handle.at,
                  palette::outline.faded(0.6));
    }
    if (handle.shown_at != handle.at) {
      const Vec2 stalk = handle.shown_at - handle.at;
      sketch.line(handle.at + stalk * 0.3, handle.shown_at, palette::outline.faded(0.6));
    }
    sketch.mark(handle.shown_at, mark, palette::canvas, radius + 2);
    sketch.mark(handle.shown_at, mark, hovered_ == handle.grip ? palette::selected : palette::outline,
                radius);
    if (hovered_ == handle.grip && !hold_) {
      sketch.label({.at = handle.shown_at,
                    .text = name_of(handle.grip),
                    .nudge = {0, -20},
                    .small = true,
                    .boxed = true,
                    .rank = 60});
    }
    report::spot(fmt::format("handle {}", name_of(handle.grip)), ui.camera.to_screen(handle.shown_at));
  }
}

}  // namespace hitgrid::sandbox
