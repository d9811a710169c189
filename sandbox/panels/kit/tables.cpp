#include "panels/kit/tables.hpp"

namespace hitgrid::sandbox {

bool begin_table(const char* id, std::span<const Heading> headings) {
  if (!ImGui::BeginTable(id, static_cast<int>(headings.size()), ImGuiTableFlags_SizingStretchProp))
    return false;
  for (const Heading& heading : headings) {
    ImGui::TableSetupColumn(heading.name, ImGuiTableColumnFlags_WidthStretch, heading.weight);
  }
  for (const Heading& heading : headings) {
    ImGui::TableNextColumn();
    text(heading.name, palette::dim);
    tooltip(heading.help);
  }
  return true;
}

}  // namespace hitgrid::sandbox
