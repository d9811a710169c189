#include "panels/areas/area_list.hpp"

#include <algorithm>
#include <utility>

#include "editing/area_edits.hpp"
#include "panels/areas/area_layer.hpp"
#include "panels/areas/map_actions.hpp"
#include "panels/kit/fields.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/words.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr int deepest_indent = 6;

std::string map_title(const std::string& name) { return name.empty() ? "Unnamed map" : name; }

void go_to_map(Ui& ui, AreaPanelState& state, const std::string& name) {
  state.forget_selection();
  ui.edit("Choose the map", [&ui, name](Scene& scene) {
    choose_map(scene, name);
    if (const Box bounds = map_bounds(scene.areas); !bounds.empty()) ui.fly_to(bounds);
  });
}

void mode_buttons(AreaPanelState& state) {
  constexpr int columns = 3;
  constexpr std::array<std::pair<const char*, const char*>, 6> modes{{
      {"Select", "Click an area, and again for the one around it. Shift+click picks an agent."},
      {"Trace", "Click the corners of a new area (T)."},
      {"Walk", "Click where the walker should go. A right click does this with any tool."},
      {"Box", "Drag a new area from corner to corner (B)."},
      {"Circle", "Drag a new area from its centre to its rim (O)."},
      {"Hole", "Cut a hole in an area: drag a box, or click the corners (H)."},
  }};
  const float width = shared_width(columns);
  for (std::size_t index = 0; index < modes.size(); ++index) {
    if (index % columns > 0) ImGui::SameLine();
    const auto mode = static_cast<AreaMode>(index);
    if (tab_button(modes[index].first, state.mode == mode, width)) state.mode = mode;
    tooltip(modes[index].second);
  }
}

// A triangle in the area's colour where it can fold, else a dot. True when clicked.
bool fold_mark(const TreeRow& row, bool folded, Colour colour) {
  const Vec2 size{pt(14), ImGui::GetTextLineHeight() + pt(2)};
  const Vec2 centre = from_im(ImGui::GetCursorScreenPos()) + Vec2{pt(5), size.y / 2};
  ImGui::PushID(static_cast<int>(row.area));
  const bool clicked = ImGui::InvisibleButton("fold", to_im(size));
  ImGui::PopID();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (!row.has_children) {
    list.AddCircleFilled(to_im(centre), pt(2.8), colour.packed());
    return false;
  }
  report::item("fold");
  const Vec2 tip = (folded ? Vec2{1, 0} : Vec2{0, 1}) * pt(4);
  list.AddTriangleFilled(to_im(centre + tip), to_im(centre - tip * 0.7 + left_of(tip) * 1.15),
                         to_im(centre - tip * 0.7 - left_of(tip) * 1.15), colour.packed());
  return clicked;
}

}  // namespace

void AreaList::map_choice(Ui& ui, AreaPanelState& state) {
  ImGui::SetNextItemWidth(shared_width(1));
  report::fact("map", indexed_->name);
  if (!begin_choice("##Map", map_title(indexed_->name))) return;
  const std::map<std::string, std::size_t> maps = list_maps(ui.scene().areas);
  int id = 0;
  for (const auto& [name, areas] : maps) {
    if (list_row(id++, map_title(name), name == indexed_->name, counted(areas, "area")) &&
        name != indexed_->name)
      go_to_map(ui, state, name);
  }
  ImGui::Separator();
  std::string name;
  ImGui::SetNextItemWidth(shared_width(1));
  if (text_field("##New map", name, "Name a new map")) {
    go_to_map(ui, state, name);
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndCombo();
}

void AreaList::list_rows(const Ui& ui) {
  if (!std::exchange(rows_stale_, false)) return;
  rows_ = query_.empty() ? tree_.rows(folded_)
                         : tree_.search([&](const Area& area) { return area_matches(ui, area, query_); });
}

void AreaList::reveal(const Ui& ui, AreaIndex area) {
  if (area == no_area) return;
  const AreaMap& map = indexed_->map;
  for (AreaIndex above = map.parent(area); above != no_area; above = map.parent(above))
    rows_stale_ |= folded_.erase(map.areas()[above].id) > 0;
  list_rows(ui);
  const auto found = std::ranges::find(rows_, area, &TreeRow::area);
  if (found == rows_.end()) return;
  const float height = std::floor(ImGui::GetTextLineHeightWithSpacing() + pt(2));
  const float top = height * static_cast<float>(found - rows_.begin());
  if (top < ImGui::GetScrollY() || top + height > ImGui::GetScrollY() + ImGui::GetWindowHeight())
    ImGui::SetScrollY(top - ImGui::GetWindowHeight() / 2);
}

void AreaList::tree_row(Ui& ui, AreaPanelState& state, const TreeRow& row) {
  const Area& area = indexed_->map.areas()[row.area];
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + pt(9.0 * std::min(row.depth, deepest_indent)));
  if (fold_mark(row, query_.empty() && folded_.contains(area.id), colour_of(area)) && query_.empty()) {
    if (folded_.erase(area.id) == 0) folded_.insert(area.id);
    rows_stale_ = true;
  }
  ImGui::SameLine(0, pt(2));
  const std::string agents = grouped(static_cast<double>(state.occupancy.population(row.area)));
  report::fact("agents in " + title_of(area), agents);
  if (!list_row(static_cast<int>(row.area), title_of(area), area.id == state.selected_id, agents)) return;
  state.select(ui, row.area);
  const Box view = ui.camera.visible();
  const Box bounds = indexed_->map.bounds(row.area);
  const bool too_small = length(bounds.size()) < length(view.size()) / 25;
  if (too_small || !view.contains(bounds.min) || !view.contains(bounds.max)) fly_to_area(ui, row.area);
}

void AreaList::show(Ui& ui, AreaPanelState& state) {
  if (const auto& indexed = area_system(ui).indexed(); indexed != indexed_) {
    if (indexed_ && indexed_->name != indexed->name) folded_.clear();
    indexed_ = indexed;
    tree_ = AreaTree(indexed->map);
    rows_stale_ = true;
  }
  map_choice(ui, state);
  mode_buttons(state);
  const std::size_t count = indexed_->map.areas().size();
  report::fact("areas", std::to_string(count));
  rows_stale_ |= search_field("##Search areas", query_, ("Search " + counted(count, "area")).c_str());
  list_rows(ui);

  begin_child("tree", {0, -ImGui::GetFrameHeightWithSpacing()});
  if (count == 0)
    hint("This map has no areas. Trace one, or drop a Tiled map or an area table on the window.");
  if (count > 0 && rows_.empty()) hint("No area has that name, class or id.");
  if (std::exchange(state.reveal, false)) reveal(ui, state.selected(ui));
  visible_rows(rows_.size(), [&](std::size_t index) { tree_row(ui, state, rows_[index]); });
  ImGui::EndChild();
  if (button("Save as a table…", !ui.scene().areas.list->empty(), -1)) ask_to_save_areas(ui);
}

}  // namespace hitgrid::sandbox
