#include <algorithm>

#include "panels/kit/fields.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/words.hpp"
#include "panels/shell/bars.hpp"
#include "panels/shell/common_actions.hpp"

namespace hitgrid::sandbox {
namespace {

void menu_items(Ui& ui, const std::vector<Action>& actions, Refusals& refusals, const std::string& menu) {
  std::vector<std::string> submenus;
  bool first = true;
  for (const Action& action : actions) {
    if (action.menu == menu) {
      if (action.starts_group && !first) ImGui::Separator();
      want_glyphs(action.label);
      const std::string& refusal = refusals.of(action);
      ImGui::PushID(static_cast<int>(&action - actions.data()));
      if (ImGui::MenuItem(action.label.c_str(), action.shortcut.c_str(), action.checked,
                          action.enabled && refusal.empty()))
        ui.later(action.run);
      ImGui::PopID();
      report::item(action.label);
      report::item(menu + "/" + action.label);
      if (!refusal.empty()) report::fact("refused", action.label);
      tooltip(without_flags(refusal));
      first = false;
    } else if (action.menu.starts_with(menu + "/")) {
      const std::string path = action.menu.substr(0, action.menu.find('/', menu.size() + 1));
      if (std::find(submenus.begin(), submenus.end(), path) != submenus.end()) continue;
      submenus.push_back(path);
      first = false;
      const Vec2 row = from_im(ImGui::GetCursorScreenPos());
      report::spot(path, row + Vec2{ImGui::GetContentRegionAvail().x, ImGui::GetTextLineHeight()} * 0.5);
      if (ImGui::BeginMenu(path.c_str() + menu.size() + 1)) {
        menu_items(ui, actions, refusals, path);
        ImGui::EndMenu();
      }
    }
  }
}

void menus(Ui& ui, const std::vector<Action>& actions, Refusals& refusals) {
  constexpr std::array names{"Scene", "Edit", "View", "Tools"};
  const bool browsing =
      std::any_of(names.begin(), names.end(), [](const char* name) { return ImGui::IsPopupOpen(name); });
  ImGui::PushStyleColor(ImGuiCol_Button, Colour{}.packed());
  for (const char* name : names) {
    button(name);
    const bool slid_over = browsing && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByPopup);
    if ((ImGui::IsItemClicked() || slid_over) && !ImGui::IsPopupOpen(name)) ImGui::OpenPopup(name);
    ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + pt(5)});
    if (begin_popup(name)) {
      report::fact("menu", name);
      ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{pt(12), pt(7)});
      menu_items(ui, actions, refusals, name);
      ImGui::PopStyleVar();
      ImGui::EndPopup();
    }
    ImGui::SameLine(0, 0);
  }
  ImGui::PopStyleColor();
}

void inline_label(const char* label, double field_points) {
  ImGui::AlignTextToFramePadding();
  text(label, palette::dim);
  ImGui::SameLine(0, pt(5));
  ImGui::SetNextItemWidth(pt(field_points));
}

void routine_choice(Ui& ui, std::string Scene::* side, double width) {
  const bool is_a = side == &Scene::a;
  const bool off = !is_a && ui.scene().b_off;
  const std::string current = off ? "off" : ui.scene().*side;
  inline_label(is_a ? "A" : "B", width);
  if (!begin_choice(is_a ? "##A" : "##B", current)) return;
  ImGui::Dummy({pt(270), 0});
  int row = 0;
  if (!is_a && list_row(row++, "off", off, "only A answers")) switch_b_off(ui, true);
  if (ui.scene().has_answers &&
      list_row(row++, recorded_answers, current == recorded_answers, "from the file")) {
    choose_routine(ui, side, std::string(recorded_answers));
  }
  constexpr std::array notes{"exact", "approximate", "known wrong", "your code"};
  for (const Routine& routine : ui.routines.all()) {
    const Colour colour = routine.kind == RoutineKind::known_wrong ? palette::error : palette::dim;
    if (list_row(row++, routine.name, routine.name == current, notes[static_cast<std::size_t>(routine.kind)],
                 colour)) {
      choose_routine(ui, side, routine.name);
    }
    tooltip(routine.summary);
  }
  ImGui::EndCombo();
}

void grid_fields(Ui& ui) {
  BakeOptions grid = ui.scene().grid;
  const bool square = grid.cell.width == grid.cell.height;
  inline_label("Cell", 46);
  if (number_field("##Cell width", grid.cell.width) && square) grid.cell.height = grid.cell.width;
  tooltip("The width of a cell. Square cells stay square; set the height to make them oblong.");
  ImGui::SameLine(0, pt(4));
  inline_label("×", 46);
  number_field("##Cell height", grid.cell.height);
  ImGui::SameLine(0, pt(10));
  inline_label("Facings", 40);
  std::int64_t directions = grid.directions;
  if (whole_field("##Facings", directions, 1, max_facings)) grid.directions = static_cast<int>(directions);
  tooltip("How many facings a stencil is baked for");
  if (grid != ui.scene().grid) ui.edit("Change the cells", [grid](Scene& scene) { scene.grid = grid; });
}

void action_button(Ui& ui, const std::vector<Action>& actions, Icon which, const char* name,
                   std::string_view key) {
  if (!icon_button(which, name)) return;
  for (const Action& action : actions) {
    if (action.shortcut == key) ui.later(action.run);
  }
}

}  // namespace

void top_bar(Ui& ui, const Workspaces& workspaces, const Workspace& active,
             const std::vector<Action>& actions, Refusals& refusals) {
  menus(ui, actions, refusals);
  const Vec2 corner = from_im(ImGui::GetCursorScreenPos()) + Vec2{pt(6), 0};
  fill_box(*ImGui::GetWindowDrawList(), {corner, corner + Vec2{1, ImGui::GetFrameHeight()}}, palette::border);
  ImGui::SameLine(0, pt(14));
  for (const auto& workspace : workspaces) {
    if (tab_button(workspace->name(), workspace.get() == &active)) ui.workspace = workspace->name();
    ImGui::SameLine(0, pt(2));
  }

  const double fixed = pt(302) + text_width("ABCell×Facings");
  const double choice =
      std::clamp((ImGui::GetContentRegionAvail().x - fixed - pt(16)) / 2 / ui_scale(), 70.0, 170.0);
  const double spare = ImGui::GetContentRegionAvail().x - fixed - 2 * pt(choice) + pt(34);
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + static_cast<float>(std::max(0.0, spare)));
  routine_choice(ui, &Scene::a, choice);
  ImGui::SameLine(0, pt(10));
  routine_choice(ui, &Scene::b, choice);
  ImGui::SameLine(0, pt(14));
  grid_fields(ui);
  ImGui::SameLine(0, pt(14));
  action_button(ui, actions, Icon::search, "Search all commands (Ctrl+P)", "Ctrl+P");
  ImGui::SameLine(0, pt(4));
  action_button(ui, actions, Icon::help, "Help (F1)", "F1");
}

}  // namespace hitgrid::sandbox
