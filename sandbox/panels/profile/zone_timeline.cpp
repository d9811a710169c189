#include "panels/profile/zone_timeline.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/cost/profile_report.hpp"
#include "panels/kit/charts.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/words.hpp"

namespace hitgrid::sandbox {

void ZoneTimeline::show(const FrameTimes& frame) {
  const WithFont font(Font::small);
  const Box area = chart_area("zones");
  const ImGuiIO& io = ImGui::GetIO();
  const Vec2 mouse = from_im(io.MousePos);
  if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
    const double along = (mouse.x - area.min.x) / area.size().x;
    const double narrower = std::clamp(span_ / std::pow(1.4, io.MouseWheel), 1e-3, 1.0);
    start_ += along * (span_ - narrower);
    span_ = narrower;
  }
  if (ImGui::IsItemActive() && !ImGui::IsItemActivated()) start_ -= io.MouseDelta.x / area.size().x * span_;
  start_ = std::clamp(start_, 0.0, 1 - span_);

  ImDrawList& list = *ImGui::GetWindowDrawList();
  fill_box(list, area, palette::canvas, pt(2));
  int rows = 3;
  for (const ZoneTime& zone : frame.zones) rows = std::max(rows, zone.depth + 1);
  const double row_height = std::min<double>(pt(24), area.size().y / rows);
  const auto x_of = [&](double ms) {
    return area.min.x + area.size().x * std::clamp((ms / frame.total_ms - start_) / span_, 0.0, 1.0);
  };
  Colour colour = palette::dim;
  for (const ZoneTime& zone : frame.zones) {
    const auto stage = std::find(frame_stages.begin(), frame_stages.end(), zone.name) - frame_stages.begin();
    if (zone.depth == 0) colour = palette::series[stage];
    const double top = area.min.y + zone.depth * row_height;
    Box box{{x_of(zone.start_ms), top + 1}, {x_of(zone.start_ms + zone.ms), top + row_height - 1}};
    if (box.size().x <= 0) continue;
    box.max.x = std::max(box.max.x - 1, box.min.x + 1);
    fill_box(list, box, colour.faded(zone.depth == 0 ? 0.5 : 0.34), pt(2));
    report::fact("zone", zone.name);
    const std::string words = fmt::format("{}  {}", zone.name, duration_text(zone.ms * 1e6));
    const double room = box.size().x - pt(8);
    const std::string_view shown = text_width(words) <= room       ? std::string_view(words)
                                   : text_width(zone.name) <= room ? zone.name
                                                                   : "";
    draw_text(list, {box.min.x + pt(4), box.centre().y - ImGui::GetTextLineHeight() / 2}, shown,
              palette::text);
    if (box.contains(mouse))
      tooltip(fmt::format("{}, {} of the frame", words, percent_text(zone.ms / frame.total_ms)));
  }
}

}  // namespace hitgrid::sandbox
