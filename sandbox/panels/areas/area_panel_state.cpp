#include "panels/areas/area_panel_state.hpp"

#include <algorithm>

#include "editing/area_edits.hpp"
#include "panels/kit/widgets.hpp"
#include "panels/kit/words.hpp"

namespace hitgrid::sandbox {

void AreaPanelState::update(Ui& ui) {
  {
    const Profiler::Zone zone(ui.profiler, "occupancy");
    ui.attempt([&] { occupancy.update(ui.world); });
  }
  const auto& indexed = area_system(ui).indexed();
  if (analysis.update(indexed, ui.scene().grid.cell, ui.scene().areas.scanline, ui.playback.playing))
    list_findings(ui, listed_problem);
  if (analysis.busy()) ui.stay_awake();

  const AreaIndex area = selected(ui);
  if (area == no_area || vertex >= indexed->map.areas()[area].vertices.size()) vertex.reset();
}

void AreaPanelState::forget_selection() {
  selected_id = 0;
  vertex.reset();
  finding.reset();
}

void AreaPanelState::list_findings(const Ui& ui, std::optional<AreaProblem> problem) {
  finding.reset();
  listed.clear();
  listed_problem = problem;
  const std::vector<AreaFinding>* findings = analysis.findings().value;
  if (findings == nullptr) return;
  if (std::ranges::find(*findings, problem, &AreaFinding::problem) == findings->end()) listed_problem.reset();
  const std::span<const Area> areas = current_map(ui).areas();
  std::vector<bool> wanted(areas.size());
  for (std::size_t area = 0; area < areas.size(); ++area)
    wanted[area] = area_matches(ui, areas[area], finding_query);
  const auto is_wanted = [&](AreaIndex area) { return area < wanted.size() && wanted[area]; };
  for (const AreaFinding& found : *findings) {
    if (found.problem == listed_problem.value_or(found.problem) &&
        (is_wanted(found.area) || is_wanted(found.other)))
      listed.push_back(found);
  }
}

AreaIndex AreaPanelState::selected(const Ui& ui) const { return current_map(ui).find(selected_id); }

void AreaPanelState::select(const Ui& ui, AreaIndex area) {
  forget_selection();
  if (area != no_area) selected_id = current_map(ui).areas()[area].id;
  reveal = true;
}

bool area_matches(const Ui& ui, const Area& area, std::string_view query) {
  return query.empty() || matches(title_of(area) + " " + area.category, query) ||
         io::to_text(ui.scene().areas.id_of(area)) == query;
}

Vec2 snapped(const Ui& ui, Vec2 point, double reach, AreaIndex except) {
  if (ImGui::GetIO().KeyShift) {
    const CellSize cell = ui.scene().grid.cell;
    return {std::round(point.x / cell.width) * cell.width, std::round(point.y / cell.height) * cell.height};
  }
  return nearest_vertex(current_map(ui), point, reach * 0.7, except).value_or(ui.camera.rounded(point));
}

void submit_area(Ui& ui, const char* label, const Area& area) {
  ui.edit(label, [area](Scene& scene) { put_area(scene.areas, area); });
}

void fly_to_area(Ui& ui, AreaIndex area) {
  const Box bounds = current_map(ui).bounds(area);
  ui.fly_to(bounds.grown(length(bounds.size()) * 0.2));
}

void use_scanline(Ui& ui, bool scanline) {
  if (scanline == ui.scene().areas.scanline) return;
  ui.edit("Change the lookup", [scanline](Scene& scene) { scene.areas.scanline = scanline; });
}

std::string nesting_text(const AreaMap& map, std::span<const AreaIndex> areas) {
  constexpr std::size_t most_named = 4;
  if (areas.empty()) return title_of(map, no_area);
  std::string words = areas.size() > most_named ? "… › " : "";
  for (std::size_t place = std::min(areas.size(), most_named); place-- > 0;)
    words += title_of(map, areas[place]) + (place > 0 ? " › " : "");
  return words;
}

}  // namespace hitgrid::sandbox
