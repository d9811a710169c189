#include "panels/debug/gallery_bar.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "panels/kit/fields.hpp"
#include "panels/kit/report.hpp"
#include "scenes/scenes.hpp"

namespace hitgrid::sandbox {
namespace {

/// The place of the open scene in the gallery. A saved copy is the user's own.
std::optional<std::size_t> gallery_place(const Ui& ui) {
  const std::span<const SceneEntry> cases = gallery_scenes();
  const auto found = std::ranges::find(cases, ui.scene().name, &SceneEntry::name);
  if (found == cases.end() || !ui.document.path().empty()) return std::nullopt;
  return static_cast<std::size_t>(found - cases.begin());
}

/// The gallery is a ring: the first case follows the last.
void open_case(Ui& ui, std::size_t place) {
  const SceneEntry& entry = gallery_scenes()[place % gallery_scenes().size()];
  ui.replace_scene([&ui, &entry] { ui.open(entry.make({})); });
}

}  // namespace

void gallery_bar(Ui& ui, Box& room) {
  const std::optional<std::size_t> place = gallery_place(ui);
  if (!place) return;
  const std::span<const SceneEntry> cases = gallery_scenes();
  Box bar = room;
  room.min.y = bar.max.y = room.min.y + std::round(ImGui::GetFrameHeight() + pt(6));
  begin_pane("gallery", bar, blend(palette::canvas, palette::panel, 0.7), {12, 6},
             ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  const std::string position = fmt::format("{} of {}", *place + 1, cases.size());
  report::fact("edge case", position);
  const float buttons = pt(104 + 84 + 24) + static_cast<float>(text_width(position));
  ImGui::SetNextItemWidth(std::clamp(ImGui::GetContentRegionAvail().x - buttons, pt(60), pt(220)));
  ImGui::SetNextWindowSizeConstraints({pt(340), 0}, {pt(340), ImGui::GetIO().DisplaySize.y - pt(120)});
  if (begin_choice("##Edge cases", cases[*place].name)) {
    for (std::size_t row = 0; row < cases.size(); ++row) {
      if (list_row(static_cast<int>(row), cases[row].name, row == *place, std::to_string(row + 1)))
        open_case(ui, row);
      if (row == *place) ImGui::SetItemDefaultFocus();
    }
    ImGui::EndCombo();
  }
  ImGui::SameLine();
  text(position, palette::dim);
  ImGui::SameLine();
  if (button("Previous case", true, pt(104))) open_case(ui, *place + cases.size() - 1);
  ImGui::SameLine();
  if (button("Next case", true, pt(84))) open_case(ui, *place + 1);
  ImGui::End();
}

}  // namespace hitgrid::sandbox
