#include "panels/areas/outline_tool.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "editing/area_edits.hpp"
#include "editing/area_outlines.hpp"
#include "panels/areas/area_layer.hpp"
#include "panels/kit/widgets.hpp"
#include "panels/kit/words.hpp"

namespace hitgrid::sandbox {
namespace {

struct OutlineMode {
  AreaMode mode;
  const char* command;
  const char* key;
  const char* title;
  const char* help;
};

constexpr std::array<OutlineMode, 4> outline_modes{{
    {AreaMode::trace, "Trace an area", "T", "A new area",
     "Click its corners, then the first one again. Delete takes the last one back."},
    {AreaMode::box, "Draw a box", "B", "A new box", "Drag from one corner to the opposite one."},
    {AreaMode::circle, "Draw a circle", "O", "A new circle", "Drag from its centre to its rim."},
    {AreaMode::hole, "Cut a hole", "H", "A new hole",
     "Drag a box, or click its corners and then the first one again. It is cut from the selected area, or "
     "else from the one that it is drawn in."},
}};

bool takes_clicks(AreaMode mode) { return mode == AreaMode::trace || mode == AreaMode::hole; }

void add_hole(Ui& ui, AreaPanelState& state, const std::vector<Vec2>& corners) {
  const AreaMap& map = current_map(ui);
  std::vector<AreaIndex> around;
  map.areas_at(corners.front(), around);
  std::erase_if(around, [&](AreaIndex area) {
    return !std::ranges::all_of(corners, [&](Vec2 corner) { return holds(map.areas()[area], corner); });
  });
  if (around.empty()) {
    ui.complain("A hole must lie inside an area.");
    return;
  }
  const AreaIndex index =
      std::ranges::count(around, state.selected(ui)) > 0 ? state.selected(ui) : around.front();
  if (map.areas()[index].kind != OutlineKind::polygon)
    ui.notify("Only a polygon can have a hole, so the area becomes one.");
  ui.edit("Cut a hole", [area = map.areas()[index], corners](Scene& scene) {
    Area cut = area;
    cut_hole(cut, corners);
    put_area(scene.areas, cut);
  });
  state.select(ui, index);
}

void submit_outline(Ui& ui, AreaPanelState& state, const Area& outline) {
  const AreaMode mode = std::exchange(state.mode, AreaMode::select);
  if (mode == AreaMode::hole) {
    add_hole(ui, state, outline.vertices);
    return;
  }
  ui.edit(std::ranges::find(outline_modes, mode, &OutlineMode::mode)->command,
          [&state, outline](Scene& scene) {
            state.forget_selection();
            state.selected_id = add_area(scene.areas, outline);
            state.reveal = true;
          });
}

}  // namespace

void OutlineTool::finish_corners(Ui& ui, AreaPanelState& state) {
  if (corners_.size() >= 3 && takes_clicks(state.mode))
    submit_outline(ui, state, {.vertices = std::exchange(corners_, {})});
}

void OutlineTool::click_corner(Ui& ui, AreaPanelState& state, const Pointer& pointer) {
  const bool closes = corners_.size() >= 3 && distance(corners_.front(), pointer.at) <= pointer.reach;
  // The second click of a double click lands on the last corner.
  const bool repeats = !corners_.empty() && (distance(corners_.back(), pointer.at) <= pointer.reach / 2 ||
                                             corners_.back() == next_corner_);
  if (closes) next_corner_ = corners_.front();
  if (!pointer.clicked) return;
  if (closes || repeats) {
    finish_corners(ui, state);
  } else {
    corners_.push_back(*next_corner_);
  }
}

void OutlineTool::drag(Ui& ui, AreaPanelState& state, const Pointer& pointer) {
  if (pointer.dragging) {
    const Vec2 start = snapped(ui, pointer.pressed_at, pointer.reach, no_area);
    dragged_ = state.mode == AreaMode::circle
                   ? circle_area(start, ui.camera.rounded(distance(start, *next_corner_)))
                   : box_area(start, *next_corner_);
  }
  if (!pointer.released || !dragged_) return;
  if (surface_of(*dragged_) > 0) submit_outline(ui, state, *dragged_);
  dragged_.reset();
}

bool OutlineTool::pointer(Ui& ui, AreaPanelState& state, const Pointer& pointer) {
  if (std::exchange(mode_, state.mode) != state.mode) {
    corners_.clear();
    dragged_.reset();
  }
  next_corner_.reset();
  if (!draws_outline(state.mode) || !pointer.over) return false;
  next_corner_ = snapped(ui, pointer.at, pointer.reach, no_area);
  // While corners are being clicked, a drag pans.
  const bool drags = state.mode != AreaMode::trace && corners_.empty();
  if (takes_clicks(state.mode)) click_corner(ui, state, pointer);
  if (drags) drag(ui, state, pointer);
  return drags || pointer.clicked;
}

void OutlineTool::add_actions(Ui& ui, AreaPanelState& state, std::vector<Action>& actions, bool active) {
  const char* menu = "Edit/Areas";
  for (const OutlineMode& way : outline_modes) {
    const bool on = state.mode == way.mode;
    actions.push_back({menu, way.command, way.key,
                       [&state, next = on ? AreaMode::select : way.mode] { state.mode = next; }, active, on});
  }
  actions.push_back({menu, "Finish the outline", "Enter", [this, &ui, &state] { finish_corners(ui, state); },
                     active && corners_.size() >= 3});
  actions.push_back({menu, "Take the last corner back", "Delete",
                     [this] {
                       if (!corners_.empty()) corners_.pop_back();
                     },
                     active && !corners_.empty()});
}

void OutlineTool::fields(Ui& ui, AreaPanelState& state) {
  const OutlineMode& way = *std::ranges::find(outline_modes, state.mode, &OutlineMode::mode);
  section(way.title);
  if (dragged_ && state.mode == AreaMode::circle) {
    text(fmt::format("Radius {:.6g}", dragged_->frame.half_size.x));
  } else if (dragged_) {
    text(fmt::format("{:.6g} × {:.6g}", bounds_of(*dragged_).size().x, bounds_of(*dragged_).size().y));
  } else {
    text(takes_clicks(state.mode) ? counted(corners_.size(), "corner") : "Not begun",
         corners_.empty() ? palette::dim : palette::text);
  }
  hint(std::string(way.help) + " Points snap to other areas' vertices, and with Shift to the cells.");
  const float width = shared_width(2);
  if (takes_clicks(state.mode)) {
    if (primary_button("Finish", corners_.size() >= 3, width)) finish_corners(ui, state);
    ImGui::SameLine();
  }
  if (button("Cancel", true, width)) state.mode = AreaMode::select;
}

void OutlineTool::draw(const AreaPanelState& state, Sketch& sketch) const {
  if (!draws_outline(state.mode)) return;
  Loop loop = dragged_ ? drawn_outline(*dragged_, sketch) : corners_;
  if (next_corner_ && !dragged_) loop.push_back(*next_corner_);
  if (loop.empty()) return;
  sketch.fill({&loop, 1},
              state.mode == AreaMode::hole ? palette::canvas.faded(0.7) : palette::selected.faded(0.12));
  for (std::size_t end = 1; end < loop.size(); ++end)
    sketch.line(loop[end - 1], loop[end], palette::selected, 2);
  if (dragged_) {
    sketch.line(loop.back(), loop.front(), palette::selected, 2);
  } else {
    sketch.dashes(loop.back(), loop.front(), palette::selected.faded(0.7));
  }
  for (const Vec2 corner : corners_) sketch.mark(corner, Mark::square, palette::outline, 3.5);
  if (next_corner_) sketch.mark(*next_corner_, Mark::ring, palette::selected, 6);
}

}  // namespace hitgrid::sandbox
