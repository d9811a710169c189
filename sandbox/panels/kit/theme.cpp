#include "panels/kit/theme.hpp"

#include <imgui_internal.h>

#include <array>
#include <set>

#include "panels/kit/font_files.hpp"

namespace hitgrid::sandbox {
namespace {

struct IconGlyph {
  ImWchar code;
  const char* letters;
};

constexpr std::array<IconGlyph, 15> icons{{{0xF04B, ">"},
                                           {0xF04C, "||"},
                                           {0xF048, "|<"},
                                           {0xF051, ">|"},
                                           {0xF077, "^"},
                                           {0xF078, "v"},
                                           {0xF00D, "x"},
                                           {0xF067, "+"},
                                           {0xF1F8, "x"},
                                           {0xF002, "..."},
                                           {0xF128, "?"},
                                           {0xF24D, "="},
                                           {0xF07B, "/"},
                                           {0xF016, "-"},
                                           {0xF065, "[]"}}};
constexpr ImWchar first_icon = 0xF000;
constexpr ImWchar last_icon = 0xF2FF;

struct Theme {
  double scale = 0;
  double pixel_ratio = 1;
  FontFiles files = find_font_files();
  std::array<ImFont*, 4> fonts{};
  std::set<ImWchar> letters{u'…', u'›', u'→', u'−', u'–', u'•', u'≈'};  // Beyond Latin-1.
  bool letters_added = false;
  ImVector<ImWchar> text_ranges;
  ImVector<ImWchar> icon_ranges;
};

Theme& theme() {
  static Theme one;
  return one;
}

void set_colours(ImGuiStyle& style) {
  const auto set = [&](std::initializer_list<ImGuiCol> parts, Colour colour) {
    for (const ImGuiCol part : parts) style.Colors[part] = to_im(colour);
  };
  const Colour hovered = blend(palette::field, palette::dim, 0.16);
  const Colour chosen = blend(palette::panel, palette::accent, 0.28);
  set({ImGuiCol_Text}, palette::text);
  set({ImGuiCol_TextDisabled}, palette::dim);
  set({ImGuiCol_WindowBg}, palette::panel);
  set({ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_MenuBarBg}, palette::bar);
  set({ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong},
      palette::border);
  set({ImGuiCol_FrameBg, ImGuiCol_Button}, palette::field);
  set({ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered},
      hovered);
  set({ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_ButtonActive}, chosen);
  set({ImGuiCol_CheckMark, ImGuiCol_PlotHistogram}, palette::accent);
  set({ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_TextSelectedBg}, palette::accent.faded(0.45));
  set({ImGuiCol_ScrollbarBg, ImGuiCol_TableHeaderBg}, {});
  set({ImGuiCol_ScrollbarGrab}, blend(palette::border, palette::dim, 0.2));
  set({ImGuiCol_TableRowBgAlt}, palette::text.faded(0.025));
  set({ImGuiCol_ModalWindowDimBg}, palette::canvas.faded(0.65));
}

void set_style(float scale) {
  ImGuiStyle& style = ImGui::GetStyle();
  style = {};
  style.WindowPadding = {12, 10};
  style.FramePadding = {7, 4};
  style.ItemSpacing = {6, 5};
  style.CellPadding = {6, 2};
  style.IndentSpacing = 14;
  style.ScrollbarSize = 10;
  style.GrabMinSize = 8;
  style.WindowBorderSize = 0;
  style.FrameRounding = style.GrabRounding = 4;
  style.PopupRounding = 6;
  style.ScaleAllSizes(scale);
  set_colours(style);
}

ImFont* add_font(std::string& file, float size) {
  Theme& state = theme();
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 2;
  const auto add = [&](std::string& bytes, float pixels, const ImVector<ImWchar>& ranges) {
    return atlas.AddFontFromMemoryTTF(bytes.data(), static_cast<int>(bytes.size()), pixels, &config,
                                      imgui_lists_glyphs ? ranges.Data : nullptr);
  };
  ImFontConfig built_in;
  built_in.SizePixels = std::round(size * 0.82F);
  ImFont* font = file.empty() ? atlas.AddFontDefault(&built_in) : add(file, size, state.text_ranges);
  config.MergeMode = true;
  if (!state.files.icons.empty()) add(state.files.icons, std::round(size * 0.8F), state.icon_ranges);
  if (!state.files.cjk.empty()) add(state.files.cjk, size, state.text_ranges);
  return font;
}

void build_fonts() {
  Theme& state = theme();
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  ImFontGlyphRangesBuilder text;
  text.AddRanges(atlas.GetGlyphRangesDefault());
  for (const ImWchar letter : state.letters) text.AddChar(letter);
  state.text_ranges.clear();
  text.BuildRanges(&state.text_ranges);
  ImFontGlyphRangesBuilder pictures;
  for (const IconGlyph& glyph : icons) pictures.AddChar(glyph.code);
  state.icon_ranges.clear();
  pictures.BuildRanges(&state.icon_ranges);

  const float oversize = font_oversize(static_cast<float>(state.pixel_ratio));
  const auto size = [&](double points) { return std::round(pt(points) * oversize); };
  std::string& strong = state.files.strong.empty() ? state.files.regular : state.files.strong;
  state.fonts = {add_font(state.files.regular, size(16)), add_font(strong, size(16)),
                 add_font(state.files.regular, size(14)), add_font(strong, size(19))};
}

}  // namespace

bool update_theme(double scale, double pixel_ratio) {
  Theme& state = theme();
  if (scale == state.scale && pixel_ratio == state.pixel_ratio && !state.letters_added) return false;
  state.scale = scale;
  state.pixel_ratio = pixel_ratio;
  state.letters_added = false;
  set_style(static_cast<float>(scale));
  build_fonts();
  return true;
}

double ui_scale() { return theme().scale; }

WithFont::WithFont(Font font) { push_font(theme().fonts[static_cast<std::size_t>(font)]); }
WithFont::~WithFont() { ImGui::PopFont(); }

void want_glyphs(std::string_view text) {
  if (!imgui_lists_glyphs) return;
  const char* end = text.data() + text.size();
  for (const char* at = text.data(); at < end;) {
    unsigned code = static_cast<unsigned char>(*at);
    at += code < 0x80 ? 1 : std::max(1, ImTextCharFromUtf8(&code, at, end));
    if (code <= 0xFF || code > IM_UNICODE_CODEPOINT_MAX || (code >= first_icon && code <= last_icon))
      continue;
    theme().letters_added |= theme().letters.insert(static_cast<ImWchar>(code)).second;
  }
}

bool glyphs_pending() { return theme().letters_added; }

std::string icon(Icon which) {
  const IconGlyph& glyph = icons[static_cast<std::size_t>(which)];
  if (theme().files.icons.empty()) return glyph.letters;
  std::array<char, 5> text{};
  ImTextCharToUtf8(text.data(), glyph.code);
  return text.data();
}

}  // namespace hitgrid::sandbox
