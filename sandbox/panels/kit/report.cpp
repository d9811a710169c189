#include "panels/kit/report.hpp"

#include <fmt/format.h>
#include <imgui_internal.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "panels/kit/imgui_compat.hpp"

namespace hitgrid::sandbox::report {
namespace {

struct Report {
  const char* path = std::getenv("HITGRID_UI_REPORT");
  std::string lines;
  std::string published;
};

Report& state() {
  static Report one;
  return one;
}

}  // namespace

bool enabled() { return state().path != nullptr; }

void fact(std::string_view name, std::string_view value) {
  if (!enabled()) return;
  std::string line = fmt::format("{}\t{}", name, value);
  std::replace(line.begin(), line.end(), '\n', ' ');
  state().lines += line + '\n';
}

void spot(std::string_view name, Vec2 screen) {
  if (enabled()) fact(fmt::format("@{}", name), fmt::format("{:.0f} {:.0f}", screen.x, screen.y));
}

void item(std::string_view name) {
  if (!enabled() || !ImGui::IsItemVisible()) return;
  const Vec2 middle = (from_im(ImGui::GetItemRectMin()) + from_im(ImGui::GetItemRectMax())) * 0.5;
  if ((ImGui::GetItemFlags() & ImGuiItemFlags_Disabled) != 0) {
    spot(name, middle);
  } else {
    widget(name, middle);
  }
}

void widget(std::string_view name, Vec2 screen) {
  if (!enabled()) return;
  spot(name, screen);
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  const ImGuiWindow& window = *context.CurrentWindow;
  if (!context.OpenPopupStack.empty() && context.OpenPopupStack.back().Window != window.RootWindow) return;
  if (!window.ClipRect.Contains(to_im(screen))) return;
  // All drop-down lists share one window.
  const std::string place = std::string_view(window.Name).starts_with("##")
                                ? fmt::format("popup {}", window.RootWindow->PopupId)
                                : window.Name;
  fact("widget", fmt::format("{}\t{}\t{:.0f} {:.0f}", place, name, screen.x, screen.y));
}

void publish() {
  Report& report = state();
  for (const ImGuiWindow* window : ImGui::GetCurrentContext()->Windows) {
    if (window->Active && window->RootWindow == window) fact("window", window->Name);
  }
  if (enabled() && report.lines != report.published) {
    const std::string draft = std::string(report.path) + ".draft";
    std::ofstream(draft) << report.lines;
    std::error_code failed;
    std::filesystem::rename(draft, report.path, failed);
    if (!failed) report.published = report.lines;
  }
  report.lines.clear();
}

}  // namespace hitgrid::sandbox::report
