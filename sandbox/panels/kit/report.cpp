#include "panels/kit/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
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
  spot(name, (from_im(ImGui::GetItemRectMin()) + from_im(ImGui::GetItemRectMax())) * 0.5);
}

void publish() {
  Report& report = state();
  if (enabled() && report.lines != report.published) {
    const std::string draft = std::string(report.path) + ".draft";
    std::ofstream(draft) << report.lines;
    if (std::rename(draft.c_str(), report.path) == 0) report.published = report.lines;
  }
  report.lines.clear();
}

}  // namespace hitgrid::sandbox::report
