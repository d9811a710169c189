#include "panels/shared/layer_fields.hpp"

#include <fmt/format.h>

#include "editing/agent_edits.hpp"
#include "panels/kit/fields.hpp"
#include "panels/kit/report.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr int most_layers_inline = 6;

std::string given_layer_name(const Scene& scene, std::size_t bit) {
  return bit < scene.layer_names.size() ? scene.layer_names[bit] : "";
}

std::string layer_number(std::size_t bit) { return fmt::format("Layer {}", bit + 1); }

// The first two, those with a name, and those of the first few thousand agents.
std::uint32_t offered_layers(const Ui& ui) {
  std::uint32_t layers = 0b11;
  for (std::size_t bit = 0; bit < ui.scene().layer_names.size(); ++bit)
    layers |= ui.scene().layer_names[bit].empty() ? 0 : 1U << bit;
  const std::span<const Agent> agents = ui.frame().agents;
  for (const Agent& agent : agents.first(std::min<std::size_t>(agents.size(), 4096))) layers |= agent.layers;
  return layers;
}

// The name is drawn apart from the box, since ImGui would read a "##" in it.
void layer_checkbox(std::string_view reported, std::size_t bit, std::string_view name, std::uint32_t& bits) {
  bool on = (bits >> bit & 1) != 0;
  ImGui::PushID(static_cast<int>(bit));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2{pt(1), pt(1)});
  bool clicked = ImGui::Checkbox("##on", &on);
  ImGui::PopStyleVar();
  ImGui::PopID();
  report::item(reported);
  if (!name.empty()) {
    ImGui::SameLine(0, pt(4));
    text(name);
    clicked |= ImGui::IsItemClicked();
  }
  if (clicked) bits ^= 1U << bit;
}

void all_layers_popup(Ui& ui, std::uint32_t& bits) {
  if (!begin_popup("layers")) return;
  if (button("All", true, pt(100))) bits = all_layers;
  ImGui::SameLine();
  if (button("None", true, pt(100))) bits = 0;
  begin_child("rows", {pt(200) + ImGui::GetStyle().ItemSpacing.x, 8.5 * ImGui::GetFrameHeightWithSpacing()});
  for (std::size_t bit = 0; bit < 32; ++bit) {
    layer_checkbox(layer_number(bit), bit, "", bits);
    tooltip(fmt::format("Bit {}, which is {:#x}", bit, 1U << bit));
    ImGui::SameLine();
    ImGui::SetNextItemWidth(shared_width(1));
    std::string name = given_layer_name(ui.scene(), bit);
    if (text_field(fmt::format("##Name of layer {}", bit + 1).c_str(), name, layer_number(bit).c_str()))
      ui.edit("Name a layer", [bit, name](Scene& scene) { name_layer(scene, bit, name); });
  }
  ImGui::EndChild();
  ImGui::EndPopup();
}

}  // namespace

bool layer_checkboxes(Ui& ui, const char* owner, std::uint32_t& bits) {
  const std::uint32_t before = bits;
  const WithFont font(Font::small);
  ImGui::PushID(owner);
  const double right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
  int shown = 0;
  const auto make_room = [&](double width) {
    if (shown++ > 0 && ImGui::GetItemRectMax().x + pt(10) + width <= right) ImGui::SameLine(0, pt(10));
  };
  const std::uint32_t offered = offered_layers(ui);
  for (std::size_t bit = 0; bit < 32 && shown < most_layers_inline; ++bit) {
    if ((offered >> bit & 1) == 0) continue;
    std::string name = given_layer_name(ui.scene(), bit);
    if (name.empty()) name = layer_number(bit);
    const std::string words = elided(name, pt(100));
    make_room(pt(22) + text_width(words));
    layer_checkbox(fmt::format("{}: {}", owner, name), bit, words, bits);
  }
  make_room(pt(14) + text_width("More…"));
  if (ImGui::SmallButton("More…")) ImGui::OpenPopup("layers");
  report::item(fmt::format("{}: more", owner));
  tooltip("All 32 layers, and their names");
  all_layers_popup(ui, bits);
  ImGui::PopID();
  return bits != before;
}

}  // namespace hitgrid::sandbox
