#include "panels/areas/area_inspector.hpp"

#include <fmt/format.h>

#include "editing/area_outlines.hpp"
#include "panels/areas/area_tool.hpp"
#include "panels/kit/fields.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/words.hpp"
#include "panels/shared/height_fields.hpp"

namespace hitgrid::sandbox {
namespace {

void outline_fields(Area& area, std::optional<std::size_t> vertex) {
  if (area.kind == OutlineKind::polygon) {
    if (vertex < area.vertices.size() && vertex) {
      if (Vec2 at = area.vertices[*vertex]; point_field("Vertex", at)) move_vertex(area, *vertex, at);
    } else {
      hint("Drag a vertex, or an edge for a new one. A right click removes one.");
    }
    return;
  }
  point_field("Centre", area.frame.centre);
  if (Vec2 size = area.frame.half_size * 2; point_field("Size", size)) area.frame.half_size = size * 0.5;
  number_field("Rotation", area.frame.facing);
}

std::string outline_text(const Area& area) {
  if (area.kind != OutlineKind::polygon)
    return area.kind == OutlineKind::capsule                  ? "a capsule"
           : area.frame.half_size.x == area.frame.half_size.y ? "a circle"
                                                              : "an ellipse";
  return grouped(static_cast<double>(area.vertices.size())) +
         (area.vertices.size() == 1 ? " vertex" : " vertices");
}

}  // namespace

void area_fields(Ui& ui, AreaPanelState& state) {
  const AreaMap& map = current_map(ui);
  const AreaIndex index = state.selected(ui);
  if (index == no_area) {
    section("No area is selected");
    hint("Click an area to edit it, or draw one with Trace, Box or Circle. Shift+click picks an agent.");
    return;
  }
  const Area& before = map.areas()[index];
  section(title_of(before));
  report::fact("area", title_of(before));
  value_row("Holds", counted(state.occupancy.population(index), "agent"));
  if (map.parent(index) != no_area) value_row("Parent", title_of(map, map.parent(index)));
  const double surface = map.surface(index);
  hint(fmt::format("Id {}, {}, surface {}", io::to_text(ui.scene().areas.id_of(before)), outline_text(before),
                   surface < 100 ? fmt::format("{:.3g}", surface) : grouped(surface)));

  Area area = before;
  // An id of its own, so that text half typed for one area is never applied to the next.
  ImGui::PushID(static_cast<int>(index));
  if (text_field("Name", area.name)) submit_area(ui, "Rename area", area);
  if (text_field("Class", area.category, "such as town")) submit_area(ui, "Change the class", area);
  if (number_field("Priority", area.priority)) submit_area(ui, "Change the priority", area);
  tooltip("Where areas overlap, the one with the highest priority is the innermost; then the smallest.");
  if (z_range_fields(ui, area.min_z, area.max_z)) submit_area(ui, "Change the heights", area);
  const Area named = area;
  outline_fields(area, state.vertex);
  if (area != named) submit_area(ui, "Change the outline", area);
  ImGui::PopID();

  const float width = shared_width(2);
  if (button("Zoom to it", true, width)) fly_to_area(ui, index);
  ImGui::SameLine();
  if (button(state.vertex ? "Delete vertex" : "Delete area", true, width)) delete_selection(ui, state);
}

void agent_areas(const Ui& ui, const AreaPanelState& state) {
  if (ui.selected_agent() == nullptr || ui.agent == area_system(ui).walker_slot()) return;
  section("Agent " + io::to_text(ui.scene().id_of(*ui.agent)));
  const AreaTracker& tracker = state.occupancy.tracker();
  std::vector<AreaIndex> areas;
  tracker.areas_of(*ui.agent, areas);
  value_row("Stands in", nesting_text(tracker.map(), areas));
}

void map_fields(Ui& ui) {
  section("Map");
  double margin = ui.scene().areas.margin;
  if (number_field("Margin", margin, 0.25, 0))
    ui.edit("Change the margin", [margin](Scene& scene) { scene.areas.margin = margin; });
  tooltip(
      "An agent leaves an area only once it is this far outside, so that walking along a border does not "
      "flap.");
  check_field("Draw y downwards", ui.camera.y_down);
}

}  // namespace hitgrid::sandbox
