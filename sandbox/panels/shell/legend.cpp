#include "panels/shell/legend.hpp"

#include <algorithm>

#include "panels/kit/fields.hpp"

namespace hitgrid::sandbox {
namespace {

void layers_menu(Ui& ui, const Requests& requests) {
  if (icon_button(Icon::layers, "Layers")) ImGui::OpenPopup("layers");
  if (!begin_popup("layers")) return;
  for (auto [name, on] : requests.layers) {
    if (check_field(name.c_str(), on)) ui.settings.layers[name] = on;
  }
  ImGui::EndPopup();
}

}  // namespace

Box show_legend(Ui& ui, const Requests& requests, std::span<const LegendEntry> entries, const Box& canvas) {
  const Vec2 first{pt(44), pt(10)};
  const double room = canvas.size().x - pt(230);  // The scale bar has the rest.
  std::vector<Vec2> places;
  Vec2 size{pt(40), ImGui::GetFrameHeight() + pt(10)};
  {
    const WithFont font(Font::small);
    Vec2 at;
    for (const LegendEntry& entry : entries) {
      const double width = text_width(entry.text) + pt(29);
      if (at.x > 0 && at.x + width > room) at = {0, at.y + ImGui::GetTextLineHeightWithSpacing()};
      places.push_back(first + at);
      at.x += width;
      size.x = std::max(size.x, first.x + at.x);
    }
    size.y += at.y;
  }
  const Vec2 corner{canvas.min.x + pt(8), canvas.max.y - pt(8) - size.y};
  ImGui::SetCursorScreenPos(to_im(corner));
  begin_child("legend", size);
  fill_box(*ImGui::GetWindowDrawList(), {corner, corner + size}, palette::panel.faded(0.9), pt(6));
  ImGui::SetCursorPos({pt(6), pt(5)});
  layers_menu(ui, requests);
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const WithFont font(Font::small);
    ImGui::SetCursorPos(to_im(places[index]));
    swatch(entries[index].mark, entries[index].colour);
    draw_text(*ImGui::GetWindowDrawList(), corner + places[index] + Vec2{pt(17), 0}, entries[index].text,
              palette::text);
  }
  ImGui::EndChild();
  return {corner, corner + size};
}

}  // namespace hitgrid::sandbox
