#include "panels/log/log_panel.hpp"

#include <algorithm>

#include "analysis/log/log_words.hpp"
#include "panels/kit/fields.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/words.hpp"

namespace hitgrid::sandbox {
namespace {

void choose_shown_map(Ui& ui, io::MapName map) {
  ui.camera.map = map;
  ui.followed_agent.reset();
  Box ground = ui.scene().walls.bounds(map);
  for (Slot slot = 0; slot < ui.frame().agents.size(); ++slot) {
    if (ui.shows_agent(slot)) ground.include(ui.frame().agents[slot].position);
  }
  if (!ground.empty()) ui.fly_to(ground.grown(2 * ui.scene().grid.cell.width));
  if (ui.selected_agent() != nullptr && !ui.shows_agent(*ui.agent)) ui.agent.reset();
  if (ui.selected_cast() != nullptr && !io::maps_match(map, ui.selected_cast()->map)) ui.cast.reset();
}

}  // namespace

bool is_investigated(const Scene& scene) {
  return scene.source &&
         (scene.is_log() || scene.has_answers || scene.source->has_maps() || !labels_of(scene, 0).blank());
}

void LogPanel::scene_opened(Ui& ui) {
  page_ = ui.scene().has_answers ? Page::faults : Page::casts;
  casts_ = {};
  agents_ = {};
}

void LogPanel::map_field(Ui& ui) {
  const io::MapName shown = ui.camera.map;
  report::fact("map", shown.text());
  ImGui::SetNextItemWidth(shared_width(1));
  ImGui::SetNextWindowSizeConstraints({pt(260), 0}, {pt(260), pt(400)});
  if (!begin_choice("##Shown map", shown.blank() ? "All maps" : "Map: " + shown.text())) return;
  if (ImGui::IsWindowAppearing()) maps_ = maps_in(ui.scene());
  if (list_row(-1, "All maps", shown.blank(), "over each other")) choose_shown_map(ui, {});
  visible_rows(maps_.size(), [&](std::size_t row) {
    std::size_t agents = 0;
    for (Slot slot = 0; slot < ui.frame().maps.size(); ++slot)
      agents += ui.frame().exists_on(maps_[row], slot) ? 1 : 0;
    if (list_row(static_cast<int>(row), maps_[row].text(), maps_[row] == shown, counted(agents, "agent")))
      choose_shown_map(ui, maps_[row]);
  });
  ImGui::EndCombo();
}

bool LogPanel::show(Ui& ui) {
  if (ui.scene().source->has_maps() || !ui.camera.map.blank()) map_field(ui);
  const float width = shared_width(2);
  constexpr std::array names{"Faults", "Cast list", "Agents", "Setup"};
  for (std::size_t page = 0; page < names.size(); ++page) {
    if (page % 2 == 1) ImGui::SameLine();
    ImGui::BeginDisabled(static_cast<Page>(page) == Page::faults && !ui.scene().has_answers);
    if (tab_button(names[page], static_cast<Page>(page) == page_, width)) page_ = static_cast<Page>(page);
    ImGui::EndDisabled();
  }
  switch (page_) {
    case Page::faults: faults_.show(ui); break;
    case Page::casts: casts_.show(ui); break;
    case Page::agents: agents_.show(ui); break;
    case Page::setup: return false;
  }
  return true;
}

void LogPanel::add_actions(Ui& ui, std::vector<Action>& actions, bool active) {
  faults_.add_actions(ui, actions);
  if (active) add_agent_view_actions(ui, actions);
  if (!is_investigated(ui.scene())) return;
  actions.push_back({"View", "Find an agent", "Ctrl+F",
                     [this, &ui] {
                       ui.settings.list_open = true;
                       page_ = Page::agents;
                       agents_.focus();
                     },
                     active});
}

}  // namespace hitgrid::sandbox
