#include "panels/shell/help.hpp"

#include <algorithm>

#include "panels/kit/widgets.hpp"

namespace hitgrid::sandbox {
namespace {

struct Line {
  std::string keys;  // Empty for a heading.
  std::string what;
};

std::vector<Line> lines_of(const std::vector<Action>& actions) {
  std::vector<Line> lines{{"", "Mouse"},
                          {"Drag", "Pan, or move what you hold"},
                          {"Right drag", "Pan, wherever you start"},
                          {"Wheel", "Zoom at the cursor"},
                          {"Click", "Select an agent or a cast"},
                          {"Shift+drag", "Turn in steps of 15°"},
                          {"Right click", "Send the walker, in Areas"},
                          {"Drag a border", "Resize a panel"},
                          {"Drag a label", "Change its number"}};
  std::vector<std::string> menus;
  for (const Action& action : actions) {
    if (!action.shortcut.empty() && std::find(menus.begin(), menus.end(), action.menu) == menus.end()) {
      menus.push_back(action.menu);
    }
  }
  for (const std::string& menu : menus) {
    lines.push_back({"", menu.substr(menu.rfind('/') + 1)});
    for (const Action& action : actions) {
      if (action.menu == menu && !action.shortcut.empty()) lines.push_back({action.shortcut, action.label});
    }
  }
  return lines;
}

}  // namespace

void help_dialog(bool& open, const std::vector<Action>& actions) {
  constexpr int columns = 4;
  if (!begin_dialog("Keys", open, 1180)) return;
  const std::vector<Line> lines = lines_of(actions);
  if (ImGui::BeginTable("keys", columns, ImGuiTableFlags_SizingStretchSame)) {
    const WithFont font(Font::small);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{pt(6), pt(3)});
    std::size_t in_column = 0;
    ImGui::TableNextColumn();
    for (auto line = lines.begin(); line != lines.end(); ++line, ++in_column) {
      if (!line->keys.empty()) {
        const float start = ImGui::GetCursorPosX();
        text(line->keys, palette::accent);
        ImGui::SameLine();
        ImGui::SetCursorPosX(start + pt(88));
        paragraph(line->what);
        continue;
      }
      const auto group =
          std::find_if(line + 1, lines.end(), [](const Line& next) { return next.keys.empty(); }) - line;
      if (in_column + group / 2 >= lines.size() / columns && ImGui::TableGetColumnIndex() + 1 < columns) {
        ImGui::TableNextColumn();
        in_column = 0;
      }
      if (in_column > 0) ImGui::Spacing();
      const WithFont heading(Font::strong);
      text(line->what);
    }
    ImGui::PopStyleVar();
    ImGui::EndTable();
  }
  ImGui::Spacing();
  if (primary_button("Close", true, pt(90))) open = false;
  end_dialog();
}

}  // namespace hitgrid::sandbox
