#include "panels/areas/area_tool.hpp"

#include <algorithm>
#include <hitgrid/geometry/angle.hpp>

#include "editing/area_edits.hpp"
#include "editing/area_outlines.hpp"
#include "panels/areas/area_layer.hpp"
#include "panels/areas/walker_panel.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/widgets.hpp"

namespace hitgrid::sandbox {
namespace {

Vec2 nearest_on_edge(Vec2 from, Vec2 to, Vec2 point) {
  if (from == to) return from;
  return from + (to - from) * std::clamp(dot(point - from, to - from) / dot(to - from, to - from), 0.0, 1.0);
}

// Each click on one spot selects the next area outwards.
void select_at(Ui& ui, AreaPanelState& state, const Pointer& pointer) {
  const bool few = ui.frame().agents.size() <= 200;
  const std::optional<Slot> agent = ui.frame().nearest_agent(pointer.at, pointer.reach * (few ? 0.7 : 1.5));
  if (ImGui::GetIO().KeyShift || (few && agent)) {
    ui.agent = agent;
    return;
  }
  std::vector<AreaIndex> found;
  current_map(ui).areas_at(pointer.at, found);
  auto next = std::ranges::find(found, state.selected(ui));
  if (next != found.end()) ++next;
  if (next == found.end()) next = found.begin();
  state.select(ui, found.empty() ? no_area : *next);
}

}  // namespace

void delete_selection(Ui& ui, AreaPanelState& state) {
  if (state.selected(ui) == no_area) return;
  Area area = current_map(ui).areas()[state.selected(ui)];
  if (!state.vertex) {
    ui.edit("Delete area", [id = area.id](Scene& scene) { remove_area(scene.areas, id); });
  } else if (ui.attempt([&] { remove_vertex(area, *state.vertex); })) {
    submit_area(ui, "Remove vertex", area);
    state.vertex.reset();
  }
}

std::vector<AreaTool::Grip> AreaTool::handles_of(const Area& area, double reach) {
  const Box bounds = bounds_of(area);
  std::vector<Grip> handles{{Grip::Kind::whole, 0, bounds.centre()}};
  if (bounds.size() != Vec2{} && length(bounds.size()) < 3 * reach) return handles;
  for (std::size_t index = 0; index < area.vertices.size(); ++index)
    handles.push_back({Grip::Kind::vertex, index, area.vertices[index]});
  if (area.kind == OutlineKind::polygon) return handles;
  const Vec2 forward = direction_of(area.frame.facing);
  handles.push_back({Grip::Kind::width, 0, area.frame.centre + forward * area.frame.half_size.x});
  handles.push_back({Grip::Kind::height, 0, area.frame.centre + left_of(forward) * area.frame.half_size.y});
  return handles;
}

std::optional<AreaTool::Grip> AreaTool::grip_at(const Area& area, Vec2 point, double reach) {
  std::optional<Grip> nearest;
  double least = reach;
  const auto offer = [&](const Grip& grip) {
    if (distance(grip.at, point) > least) return;
    least = distance(grip.at, point);
    nearest = grip;
  };
  for (const Grip& handle : handles_of(area, reach)) offer(handle);
  if (nearest) return nearest;
  least = reach * 0.6;
  for (std::size_t index = 1; index <= area.vertices.size(); ++index) {
    const Vec2 to = area.vertices[index % area.vertices.size()];
    offer({Grip::Kind::edge, index, nearest_on_edge(area.vertices[index - 1], to, point)});
  }
  return nearest;
}

void AreaTool::drag(const Ui& ui, const AreaPanelState& state, const Pointer& pointer) {
  const AreaIndex index = state.selected(ui);
  Area area = current_map(ui).areas()[index];
  const Vec2 moved = pointer.at - pointer.pressed_at;
  const Vec2 to = snapped(ui, held_->at + moved, pointer.reach, index);
  const Vec2 forward = direction_of(area.frame.facing);
  const Vec2 from_centre = held_->at + moved - area.frame.centre;
  switch (held_->kind) {
    case Grip::Kind::vertex: move_vertex(area, held_->index, to); break;
    case Grip::Kind::edge:
      area.vertices.insert(
          area.vertices.begin() + std::min<std::ptrdiff_t>(held_->index, std::ssize(area.vertices)), to);
      break;
    case Grip::Kind::whole: shift_area(area, ui.camera.rounded(moved)); break;
    case Grip::Kind::width:
      area.frame.half_size.x = ui.camera.rounded(std::abs(dot(from_centre, forward)));
      break;
    case Grip::Kind::height:
      area.frame.half_size.y = ui.camera.rounded(std::abs(cross(forward, from_centre)));
      break;
  }
  dragged_ = std::move(area);
}

bool AreaTool::edit(Ui& ui, AreaPanelState& state, const Pointer& pointer) {
  const AreaIndex index = state.selected(ui);
  if (index != no_area && pointer.over && !dragged_)
    hovered_ = grip_at(current_map(ui).areas()[index], pointer.at, pointer.reach);
  if (hovered_) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (pointer.pressed || index == no_area) held_ = hovered_;
  if (pointer.right_clicked && hovered_ && hovered_->kind == Grip::Kind::vertex) {
    state.vertex = hovered_->index;
    delete_selection(ui, state);
    return true;
  }
  if (!held_) {
    dragged_.reset();
    if (pointer.clicked) select_at(ui, state, pointer);
    return false;
  }
  const bool adds = held_->kind == Grip::Kind::edge;
  if (pointer.dragging || (adds && pointer.double_clicked)) drag(ui, state, pointer);
  if (!pointer.released) return true;
  const bool moves = held_->kind == Grip::Kind::vertex;
  state.vertex = moves || (adds && dragged_) ? std::optional(held_->index) : std::nullopt;
  if (dragged_)
    submit_area(ui, adds ? "Add vertex" : moves ? "Move vertex" : "Move or resize area", *dragged_);
  held_.reset();
  dragged_.reset();
  return true;
}

bool AreaTool::pointer(Ui& ui, AreaPanelState& state, const Pointer& pointer) {
  hovered_.reset();
  const bool drawing = draws_outline(state.mode);
  const bool drawn = outline_.pointer(ui, state, pointer);
  const bool walks = pointer.right_clicked || (state.mode == AreaMode::walk && pointer.clicked);
  if (!drawing && state.mode == AreaMode::select && edit(ui, state, pointer)) return true;
  if (walks) send_walker(ui, ui.camera.rounded(pointer.at), ImGui::GetIO().KeyShift);
  return drawn || pointer.clicked;
}

void AreaTool::add_actions(Ui& ui, AreaPanelState& state, std::vector<Action>& actions, bool active) {
  outline_.add_actions(ui, state, actions, active);
  const bool chosen = state.selected(ui) != no_area;
  const char* menu = "Edit/Areas";
  actions.push_back({menu, "Delete the vertex or area", "Delete",
                     [&ui, &state] { delete_selection(ui, state); },
                     active && chosen && !draws_outline(state.mode)});
  actions.push_back({menu, "Stop drawing, or deselect the area", "Escape",
                     [this, &state] {
                       if (!held_ && state.mode == AreaMode::select) state.forget_selection();
                       held_.reset();
                       state.mode = AreaMode::select;
                     },
                     active && (chosen || state.mode != AreaMode::select)});
}

void AreaTool::draw(const Ui& ui, const AreaPanelState& state, Sketch& sketch) const {
  outline_.draw(state, sketch);
  if (state.mode != AreaMode::select || state.selected(ui) == no_area) return;
  const Area& area = dragged_ ? *dragged_ : current_map(ui).areas()[state.selected(ui)];
  if (dragged_) sketch.outline(drawn_outline(area, sketch), palette::outline, 1.5);
  std::optional<Vec2> last_drawn;
  for (const Grip& handle : handles_of(area, sketch.span(9))) {
    const bool whole = handle.kind == Grip::Kind::whole;
    const bool lit = (handle.kind == Grip::Kind::vertex && handle.index == state.vertex && !dragged_) ||
                     (hovered_ && hovered_->kind == handle.kind && hovered_->index == handle.index);
    // A detailed outline would vanish under its handles.
    if (!lit && last_drawn && distance(*last_drawn, handle.at) < sketch.span(7)) continue;
    last_drawn = handle.at;
    const Mark mark = whole ? Mark::diamond : Mark::square;
    const double radius = (whole ? 6 : 3.5) + (lit ? 1.5 : 0);
    sketch.mark(handle.at, mark, palette::canvas, radius + 2);
    sketch.mark(handle.at, mark, lit ? palette::selected : palette::outline, radius);
  }
  if (hovered_ && hovered_->kind == Grip::Kind::edge && !dragged_) {
    sketch.mark(hovered_->at, Mark::ring, palette::selected, 5);
    sketch.label({hovered_->at, "Drag to add a vertex", palette::text, {0, -20}, true, true, 60});
  }
  report::fact("vertices", std::to_string(area.vertices.size()));
}

}  // namespace hitgrid::sandbox
