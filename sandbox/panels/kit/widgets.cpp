#include "panels/kit/widgets.hpp"

#include <imgui_internal.h>

#include <algorithm>

#include "panels/kit/report.hpp"

namespace hitgrid::sandbox {

void text(std::string_view words, Colour colour) {
  want_glyphs(words);
  ImGui::PushStyleColor(ImGuiCol_Text, colour.packed());
  const char* first = words.empty() ? "" : words.data();
  ImGui::TextUnformatted(first, first + words.size());
  ImGui::PopStyleColor();
}

void paragraph(std::string_view words, Colour colour) {
  ImGui::PushTextWrapPos(0);
  text(words, colour);
  ImGui::PopTextWrapPos();
}

void hint(std::string_view words) {
  const WithFont font(Font::small);
  paragraph(words, palette::dim);
}

void changing_hint(std::string_view words, int lines) {
  const WithFont font(Font::small);
  const float end = ImGui::GetCursorPosY() + static_cast<float>(lines) * ImGui::GetTextLineHeight() +
                    ImGui::GetStyle().ItemSpacing.y;
  hint(words);
  ImGui::SetCursorPosY(std::max(ImGui::GetCursorPosY(), end));
}

double text_width(std::string_view words) {
  return words.empty() ? 0 : ImGui::CalcTextSize(words.data(), words.data() + words.size()).x;
}

void right_text(std::string_view words, Colour colour) {
  const double spare = ImGui::GetContentRegionAvail().x - text_width(words);
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + static_cast<float>(std::max(0.0, spare)));
  text(words, colour);
}

std::string elided(std::string_view words, double width) {
  constexpr std::size_t most_that_could_fit = 600;
  const std::size_t whole = words.size();
  std::size_t kept = std::min({whole, words.find('\n'), most_that_could_fit});
  if (kept == whole && text_width(words) <= width) return std::string(words);
  const auto mid_letter = [&] { return (static_cast<unsigned char>(words[kept]) & 0xC0) == 0x80; };
  width -= text_width("…");
  while (kept > 0 && (kept == whole || mid_letter() || text_width(words.substr(0, kept)) > width)) --kept;
  return std::string(words.substr(0, kept)) + "…";
}

void draw_text(ImDrawList& list, Vec2 at, std::string_view words, Colour colour) {
  if (words.empty()) return;
  want_glyphs(words);
  list.AddText(to_im(Vec2{std::round(at.x), std::round(at.y)}), colour.packed(), words.data(),
               words.data() + words.size());
}

void section(std::string_view title) {
  if (ImGui::GetCursorPosY() > ImGui::GetCursorStartPos().y + ImGui::GetScrollY() + 1) {
    ImGui::Dummy({0, pt(1)});
    ImGui::Separator();
    ImGui::Dummy({0, 0});
  }
  const WithFont font(Font::strong);
  text(elided(title, ImGui::GetContentRegionAvail().x));
}

void tooltip(std::string_view words) {
  if (words.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsAnyItemActive())
    return;
  // Dear ImGui 1.86 asserts if a window appears outside a dialog in that dialog's first frame.
  if (const ImGuiWindow* dialog = ImGui::GetTopMostPopupModal(); dialog != nullptr && !dialog->WasActive)
    return;
  const WithFont font(Font::regular);
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(pt(340));
  text(words);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

bool button(const char* label, bool enabled, float width) {
  ImGui::BeginDisabled(!enabled);
  const bool pressed = ImGui::Button(label, {width < 0 ? ImGui::GetContentRegionAvail().x : width, 0});
  ImGui::EndDisabled();
  report::item(label);
  return pressed;
}

bool primary_button(const char* label, bool enabled, float width) {
  ImGui::PushStyleColor(ImGuiCol_Button, blend(palette::panel, palette::accent, 0.55).packed());
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, blend(palette::panel, palette::accent, 0.7).packed());
  const bool pressed = button(label, enabled, width);
  ImGui::PopStyleColor(2);
  return pressed;
}

bool icon_button(Icon which, const char* name, bool enabled) {
  ImGui::BeginDisabled(!enabled);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2{0, ImGui::GetStyle().FramePadding.y});
  const bool pressed = ImGui::Button((icon(which) + "###" + name).c_str(), {pt(28), 0});
  ImGui::PopStyleVar();
  ImGui::EndDisabled();
  report::item(name);
  tooltip(name);
  return pressed;
}

bool tab_button(const char* label, bool chosen, float width) {
  const Colour lit = blend(palette::panel, palette::accent, 0.32);
  ImGui::PushStyleColor(ImGuiCol_Button, (chosen ? lit : Colour{}).packed());
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, (chosen ? lit : palette::field).packed());
  ImGui::PushStyleColor(ImGuiCol_Text, (chosen ? palette::text : palette::dim).packed());
  const bool pressed = button(label, true, width);
  ImGui::PopStyleColor(3);
  return pressed;
}

float shared_width(int items) {
  const auto count = static_cast<float>(items);
  return std::floor((ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x * (count - 1)) /
                    count);
}

bool list_row(int id, std::string_view name, bool selected, std::string_view note, Colour note_colour) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  Vec2 corner = from_im(ImGui::GetCursorScreenPos());
  // A scrolling list clips the highlight, which the words must not touch.
  const double right =
      std::min<double>(corner.x + ImGui::GetContentRegionAvail().x, list.GetClipRectMax().x - pt(5));
  corner.x = std::max<double>(corner.x, list.GetClipRectMin().x + pt(5));
  const double width = right - corner.x;
  ImGui::PushID(id);
  const bool clicked = ImGui::Selectable("##row", selected, 0, {0, ImGui::GetTextLineHeight() + pt(2)});
  ImGui::PopID();
  if (!ImGui::IsItemVisible()) return clicked;
  report::item(name);
  double note_width = 0;
  if (!note.empty()) {
    const WithFont font(Font::small);
    const std::string shown = elided(note, width * 0.62);
    note_width = text_width(shown) + pt(6);
    draw_text(list, corner + Vec2{width - text_width(shown), pt(2)}, shown, note_colour);
  }
  const std::string shown = elided(name, width - note_width);
  draw_text(list, corner + Vec2{0, pt(1)}, shown, palette::text);
  if (shown != name) tooltip(name);
  return clicked;
}

void visible_rows(std::size_t count, const std::function<void(std::size_t)>& row) {
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(count));
  while (clipper.Step()) {
    for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) row(index);
  }
}

void swatch(std::optional<Mark> mark, Colour colour) {
  const double height = ImGui::GetTextLineHeight();
  const Vec2 centre = from_im(ImGui::GetCursorScreenPos()) + Vec2{pt(6), height / 2};
  ImGui::Dummy(to_im(Vec2{pt(12), height}));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const auto at = [&](double x, double y) { return to_im(centre + Vec2{pt(x), pt(y)}); };
  if (!mark) {
    list.AddLine(at(-6, 0), at(6, 0), colour.packed(), pt(1.5));
    return;
  }
  switch (*mark) {
    case Mark::disc: list.AddCircleFilled(at(0, 0), pt(4), colour.packed()); break;
    case Mark::ring: list.AddCircle(at(0, 0), pt(4.5), colour.packed(), 0, pt(1.8)); break;
    case Mark::cross:
      for (const double way : {-4, 4})
        list.AddLine(at(-4.5, way - 0.5), at(3.5, -way - 0.5), colour.packed(), pt(2));
      break;
    case Mark::diamond: list.AddQuadFilled(at(0, -5), at(5, 0), at(0, 5), at(-5, 0), colour.packed()); break;
    case Mark::square: list.AddRectFilled(at(-5, -5), at(5, 5), colour.packed(), pt(1)); break;
  }
}

void begin_pane(const char* id, const Box& box, Colour ground, Vec2 padding_points, ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(to_im(box.min));
  ImGui::SetNextWindowSize(to_im(box.size()));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, to_im(padding_points * ui_scale()));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, ImVec2{1, 1});
  // The renderer clears the window to the canvas's colour, and software GL pays for every pixel filled.
  if (ground.a == 0) flags |= ImGuiWindowFlags_NoBackground;
  ImGui::PushStyleColor(ImGuiCol_WindowBg, ground.packed());
  ImGui::Begin(id, nullptr,
               flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoSavedSettings | ImGuiWindowFlags_NoBringToFrontOnFocus |
                   ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PopStyleColor();
  ImGui::PopStyleVar(2);
}

bool begin_popup(const char* id) {
  if (!ImGui::BeginPopup(id)) return false;
  if (!escape_pressed()) return true;
  // Its items are left out of this frame, since a hovered submenu would open itself again.
  ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  return false;
}

bool popup_is_open() { return !ImGui::GetCurrentContext()->OpenPopupStack.empty(); }

void close_abandoned_popups() {
  const ImVector<ImGuiPopupData>& stack = ImGui::GetCurrentContext()->OpenPopupStack;
  for (int level = 0; level < stack.Size; ++level) {
    const ImGuiPopupData& popup = stack[level];
    if (popup.OpenFrameCount < ImGui::GetFrameCount() && (popup.Window == nullptr || !popup.Window->Active))
      ImGui::ClosePopupToLevel(level, true);
  }
}

bool begin_dialog(const char* title, bool& open, double width_points) {
  // One at a time: a second waits for the first to close.
  if (open && ImGui::GetTopMostPopupModal() == nullptr && !ImGui::IsPopupOpen(title)) ImGui::OpenPopup(title);
  if (!ImGui::IsPopupOpen(title)) return false;
  const Vec2 window = from_im(ImGui::GetIO().DisplaySize);
  const double width = std::min<double>(pt(width_points), window.x - pt(16));
  ImGui::SetNextWindowPos(to_im(window * 0.5), ImGuiCond_Always, {0.5, 0.5});
  ImGui::SetNextWindowSizeConstraints(to_im(Vec2{width, 0}), to_im(Vec2{width, window.y - pt(16)}));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2{pt(18), pt(16)});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, pt(8));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
  const bool shown = ImGui::BeginPopupModal(
      title, nullptr,
      ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar(3);
  if (!shown) return false;
  // While one of its drop-down lists is open, Escape is for that.
  if (ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows | ImGuiFocusedFlags_NoPopupHierarchy) &&
      escape_pressed())
    open = false;
  if (!open) {
    ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return false;
  }
  report::fact("dialog", title);
  const WithFont font(Font::title);
  text(title);
  ImGui::Spacing();
  return true;
}

void end_dialog() { ImGui::EndPopup(); }

std::optional<std::string_view> ask_question(const char* title, std::string_view words,
                                             const std::vector<const char*>& answers) {
  bool open = true;
  std::optional<std::string_view> chosen;
  if (!begin_dialog(title, open, 440)) return open ? chosen : answers.back();
  paragraph(words);
  ImGui::Spacing();
  const float width = shared_width(static_cast<int>(answers.size()));
  for (const char* answer : answers) {
    if (answer != answers.front()) ImGui::SameLine();
    if ((answer == answers.front() ? primary_button : button)(answer, true, width)) chosen = answer;
  }
  if (chosen) ImGui::CloseCurrentPopup();
  end_dialog();
  return chosen;
}

}  // namespace hitgrid::sandbox
