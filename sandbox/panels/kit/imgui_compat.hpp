#pragma once

#include <imgui.h>
#include <imgui_impl_opengl3.h>
#include <imgui_stdlib.h>

#include <hitgrid/geometry/vec2.hpp>
#include <span>

#include "render/colour.hpp"

/// All that differs between Dear ImGui 1.86 and 1.92.
namespace hitgrid::sandbox {

/// From 1.92 glyphs are drawn when first used; before, the atlas must list them.
inline constexpr bool imgui_lists_glyphs = IMGUI_VERSION_NUM < 19200;

/// From 1.87 the back end finds the letters of Ctrl+A and its like by the keyboard's layout.
inline constexpr bool imgui_follows_layout = IMGUI_VERSION_NUM >= 18700;

inline ImVec2 to_im(Vec2 point) { return {static_cast<float>(point.x), static_cast<float>(point.y)}; }
inline Vec2 from_im(ImVec2 point) { return {point.x, point.y}; }
inline ImVec4 to_im(Colour colour) { return ImGui::ColorConvertU32ToFloat4(colour.packed()); }

inline void push_font(ImFont* font) {
#if IMGUI_VERSION_NUM < 19200
  ImGui::PushFont(font);
#else
  ImGui::PushFont(font, font->LegacySize);
#endif
}

/// Fonts are rasterised at `pixel_ratio` times their size where the library does not do so itself.
inline float font_oversize([[maybe_unused]] float pixel_ratio) {
#if IMGUI_VERSION_NUM < 19200
  ImGui::GetIO().FontGlobalScale = 1 / pixel_ratio;
  return pixel_ratio;
#else
  return 1;
#endif
}

/// After the fonts have been rebuilt. Only the texture is replaced, since 1.86 remembers the sizes of buffers
/// that it has destroyed.
inline void upload_fonts() {
#if IMGUI_VERSION_NUM < 19200
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

inline void stroke_box(ImDrawList& list, const Box& box, Colour colour, float rounding = 0, float width = 1) {
#if IMGUI_VERSION_NUM < 19280
  list.AddRect(to_im(box.min), to_im(box.max), colour.packed(), rounding, 0, width);
#else
  list.AddRect(to_im(box.min), to_im(box.max), colour.packed(), rounding, width);
#endif
}

inline void stroke_path(ImDrawList& list, std::span<const ImVec2> points, Colour colour, float width = 1) {
#if IMGUI_VERSION_NUM < 19280
  list.AddPolyline(points.data(), static_cast<int>(points.size()), colour.packed(), 0, width);
#else
  list.AddPolyline(points.data(), static_cast<int>(points.size()), colour.packed(), width);
#endif
}

inline void fill_box(ImDrawList& list, const Box& box, Colour colour, float rounding = 0) {
  list.AddRectFilled(to_im(box.min), to_im(box.max), colour.packed(), rounding);
}

inline bool escape_pressed() {
#if IMGUI_VERSION_NUM < 18700
  return ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape), false);
#else
  return ImGui::IsKeyPressed(ImGuiKey_Escape, false);
#endif
}

/// Gives the mouse and the modifiers as they stood at this point of the queue, over what the back end polled.
inline void override_input(Vec2 mouse, [[maybe_unused]] std::span<const bool> buttons, bool ctrl,
                           bool shift) {
  ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM < 18700
  io.MousePos = to_im(mouse);
  for (std::size_t button = 0; button < buttons.size(); ++button) io.MouseDown[button] = buttons[button];
  io.KeyCtrl = ctrl;
  io.KeyShift = shift;
#else
  io.ConfigInputTrickleEventQueue = false;  // Our queue has done that.
  io.AddMousePosEvent(to_im(mouse).x, to_im(mouse).y);
  io.AddKeyEvent(ImGuiMod_Ctrl, ctrl);
  io.AddKeyEvent(ImGuiMod_Shift, shift);
#endif
}

/// A scrolling region without a border. End it with ImGui::EndChild.
inline void begin_child(const char* id, Vec2 size = {}) { ImGui::BeginChild(id, to_im(size)); }

}  // namespace hitgrid::sandbox
