#include "panels/kit/fields.hpp"

#include <fmt/format.h>
#include <imgui_internal.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <utility>

#include "panels/kit/report.hpp"
#include "panels/kit/text_input.hpp"
#include "panels/kit/words.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr double label_points = 86;

struct Typing {
  std::map<ImGuiID, std::string> drafts;
  std::string complaint;
};

Typing& typing() {
  static Typing one;
  return one;
}

bool hidden(const char* label) { return std::string_view(label).starts_with("##"); }
std::string id_of(const char* label) { return hidden(label) ? label : std::string("##") + label; }
std::string_view name_of(const char* label) { return std::string_view(label).substr(hidden(label) ? 2 : 0); }

// The text, once the user has finished with the field. At rest it shows `brief`, if there is one.
std::optional<std::string> typed_text(const char* label, std::string shown, const char* placeholder = "",
                                      const std::string& brief = {}) {
  const std::string id = id_of(label);
  const ImGuiID key = ImGui::GetID(id.c_str());
  const std::string before = shown;
  // At rest, a long value ends in an ellipsis rather than in half a letter. The field still holds all of it.
  const Vec2 padding = from_im(ImGui::GetStyle().FramePadding);
  const double room = ImGui::CalcItemWidth() - 2 * padding.x;
  const std::string resting = brief.empty() ? shown : brief;
  report::fact(fmt::format("shown {}", name_of(label)), resting);
  const bool shortened =
      ImGui::GetActiveID() != key && (resting != shown || text_width(shown) > room + padding.x / 2);
  if (shortened) ImGui::PushStyleColor(ImGuiCol_Text, Colour{}.packed());
  if (text_input(id.c_str(), placeholder, shown, ImGuiInputTextFlags_AutoSelectAll))
    typing().drafts[key] = shown;
  if (shortened) {
    ImGui::PopStyleColor();
    draw_text(*ImGui::GetWindowDrawList(), from_im(ImGui::GetItemRectMin()) + padding,
              elided(resting, room + padding.x / 2), palette::text);
    tooltip(shown);
  }
  if (ImGui::IsItemActive()) return std::nullopt;
  auto draft = typing().drafts.extract(key);
  if (!draft || escape_pressed() || draft.mapped() == before) return std::nullopt;
  return std::move(draft.mapped());
}

// `blank` is the value, if any, for which the field is empty.
bool typed_number(const char* label, double& value, std::optional<double> blank = {},
                  const char* placeholder = "") {
  const std::optional<std::string> words =
      value == blank ? typed_text(label, "", placeholder)
                     : typed_text(label, exact_text(value), placeholder, number_text(value));
  if (!words) return false;
  if (blank && words->find_first_not_of(' ') == std::string::npos) {
    value = *blank;
    return true;
  }
  char* end = nullptr;
  const double number = std::strtod(words->c_str(), &end);
  if (end == words->c_str() || words->find_first_not_of(' ', end - words->c_str()) != std::string::npos ||
      !std::isfinite(number)) {
    typing().complaint = fmt::format("{}: \"{}\" is not a number.", name_of(label), *words);
    return false;
  }
  value = number;
  return true;
}

// The label is a handle: returns by how many pixels it has been dragged in this frame.
double dragged_label(const char* label) {
  if (hidden(label)) return 0;
  const ImVec2 start = ImGui::GetCursorPos();
  ImGui::InvisibleButton(label, {pt(label_points - 6), ImGui::GetFrameHeight()});
  report::item(fmt::format("drag {}", label));
  if (ImGui::IsItemHovered() || ImGui::IsItemActive()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  const double moved = ImGui::IsItemActive() && !ImGui::IsItemActivated() ? ImGui::GetIO().MouseDelta.x : 0;
  ImGui::SetCursorPos(start);
  field_label(label);
  return moved;
}

bool check_whole(const char* label, double number, double low, double high) {
  if (number >= low && number <= high && number == std::round(number)) return true;
  typing().complaint =
      fmt::format("{} must be a whole number from {} to {}.", name_of(label), grouped(low), grouped(high));
  return false;
}

}  // namespace

void field_label(const char* label) {
  if (hidden(label)) return;
  const float start = ImGui::GetCursorPosX();
  ImGui::AlignTextToFramePadding();
  text(label, palette::dim);
  ImGui::SameLine();
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), start + pt(label_points)));
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
}

void value_row(const char* label, std::string_view value, Colour colour) {
  const float start = ImGui::GetCursorPosX();
  text(label, palette::dim);
  ImGui::SameLine();
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), start + pt(label_points)));
  paragraph(value, colour);
  report::fact(fmt::format("value {}", label), value);
}

bool number_field(const char* label, double& value, double step, double least, double most) {
  const double before = value;
  if (const double moved = dragged_label(label); moved != 0) {
    value = std::clamp(std::strtod(exact_text(value + moved * step).c_str(), nullptr), least,
                       std::max(least, most));
  }
  return typed_number(label, value) || value != before;
}

bool whole_field(const char* label, std::int64_t& value, std::int64_t least, std::int64_t most) {
  auto number = static_cast<double>(value);
  const auto low = static_cast<double>(least);
  const auto high = static_cast<double>(most);
  if (!number_field(label, number, 1, low, high) || !check_whole(label, number, low, high)) return false;
  value = static_cast<std::int64_t>(number);
  return true;
}

bool filter_field(const char* label, std::uint32_t& value, std::uint32_t most, std::uint32_t blank,
                  const char* placeholder) {
  field_label(label);
  double number = value;
  if (!typed_number(label, number, blank, placeholder) || !check_whole(label, number, 0, most)) return false;
  value = static_cast<std::uint32_t>(number);
  return true;
}

bool bound_field(const char* label, double& value, double none, double step, double least) {
  const double before = value;
  if (const double moved = dragged_label(label); moved != 0) {
    const double from = value == none ? 0 : value;
    value = std::clamp(std::strtod(exact_text(from + moved * step).c_str(), nullptr), least, 1e7);
  }
  return typed_number(label, value, none, "no bound") || value != before;
}

bool point_field(const char* label, Vec2& point) {
  field_label(label);
  const float width = shared_width(2);
  ImGui::SetNextItemWidth(width);
  const bool x_changed = typed_number(fmt::format("##{} x", name_of(label)).c_str(), point.x);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(width);
  return typed_number(fmt::format("##{} y", name_of(label)).c_str(), point.y) || x_changed;
}

bool text_field(const char* label, std::string& value, const char* placeholder) {
  field_label(label);
  std::optional<std::string> words = typed_text(label, value, placeholder);
  if (words) value = std::move(*words);
  return words.has_value();
}

bool search_field(const char* label, std::string& value, const char* placeholder) {
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  field_label(label);
  return text_input(id_of(label).c_str(), placeholder, value);
}

bool slider_field(const char* label, double& value, double least, double most, std::string_view shown,
                  bool logarithmic) {
  field_label(label);
  const auto along = [&](double number) { return logarithmic ? std::log(number) : number; };
  auto share = static_cast<float>((along(std::clamp(value, least, most)) - along(least)) /
                                  (along(most) - along(least)));
  // A knob would cut through the words, so the track fills up to the value.
  for (const ImGuiCol part : {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive})
    ImGui::PushStyleColor(part, Colour{}.packed());
  const bool changed = ImGui::SliderFloat(id_of(label).c_str(), &share, 0, 1, "",
                                          ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
  ImGui::PopStyleColor(2);
  report::item(name_of(label));
  Box filled{from_im(ImGui::GetItemRectMin()), from_im(ImGui::GetItemRectMax())};
  filled.max.x = filled.min.x + pt(6) + (filled.size().x - pt(6)) * share;
  fill_box(*ImGui::GetWindowDrawList(), filled, palette::accent.faded(0.3), ImGui::GetStyle().FrameRounding);
  const Vec2 middle = (from_im(ImGui::GetItemRectMin()) + from_im(ImGui::GetItemRectMax())) * 0.5;
  draw_text(*ImGui::GetWindowDrawList(), middle - Vec2{text_width(shown), ImGui::GetTextLineHeight()} * 0.5,
            shown, palette::text);
  if (!changed) return false;
  const double position = along(least) + share * (along(most) - along(least));
  // Two digits are as many as a slider can mean.
  const double rounded =
      std::strtod(fmt::format("{:.2g}", logarithmic ? std::exp(position) : position).c_str(), nullptr);
  return std::exchange(value, std::clamp(rounded, least, most)) != value;
}

bool check_field(const char* label, bool& value) {
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2{pt(1), pt(1)});
  const bool changed = ImGui::Checkbox(label, &value);
  ImGui::PopStyleVar();
  report::item(label);
  return changed;
}

bool begin_choice(const char* label, std::string_view shown) {
  field_label(label);
  const Vec2 corner = from_im(ImGui::GetCursorScreenPos());
  const Vec2 size{ImGui::CalcItemWidth(), ImGui::GetFrameHeight()};
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Vec2 padding = from_im(ImGui::GetStyle().FramePadding);
  if (ImGui::IsRectVisible(to_im(size))) report::widget(name_of(label), corner + size * 0.5);
  const bool open = ImGui::BeginCombo(id_of(label).c_str(), "",
                                      ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLargest);
  draw_text(list, corner + padding, elided(shown, size.x - padding.x - pt(20)), palette::text);
  const Vec2 tip = corner + Vec2{size.x - pt(11), size.y / 2 + pt(2.5)};
  list.AddTriangleFilled(to_im(tip), to_im(tip + Vec2{-pt(4), -pt(4.5)}), to_im(tip + Vec2{pt(4), -pt(4.5)}),
                         palette::dim.packed());
  if (open && escape_pressed()) ImGui::CloseCurrentPopup();
  return open;
}

bool choice_field(const char* label, std::size_t& chosen, const std::vector<std::string>& options) {
  const std::size_t before = chosen;
  if (!begin_choice(label, chosen < options.size() ? options[chosen] : "")) return false;
  for (std::size_t index = 0; index < options.size(); ++index) {
    if (list_row(static_cast<int>(index), options[index], index == before)) chosen = index;
  }
  ImGui::EndCombo();
  return chosen != before;
}

std::string take_field_complaint() { return std::exchange(typing().complaint, {}); }

}  // namespace hitgrid::sandbox
