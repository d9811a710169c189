#include "panels/cost/frame_graph.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "panels/kit/charts.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr std::size_t shown_frames = 90;

}  // namespace

void stack_frames(const Plot& plot, const Capture& frames, std::size_t count) {
  for (std::size_t index = frames.size() - std::min(frames.size(), count); index < frames.size(); ++index) {
    const auto place = static_cast<double>(count - (frames.size() - index));
    double level = 0;
    for (std::size_t stage = 0; stage < frame_stages.size(); ++stage) {
      const double top = level + frames[index].ms_of(frame_stages[stage]);
      const Box bar{plot.at(place, top), plot.at(place + 1, level)};
      if (bar.size().y > 0.2) fill_box(plot.list(), bar, palette::series[stage].faded(0.85));
      level = top;
    }
  }
}

void frame_graph(const Ui& ui) {
  const WithFont font(Font::small);
  const auto& all = ui.profiler.frames();
  const std::size_t first = all.size() - std::min(all.size(), shown_frames);
  const auto series = [&](const auto& value) {
    std::vector<double> values;
    for (std::size_t index = first; index < all.size(); ++index) values.push_back(value(all[index]));
    return values;
  };
  const std::vector<double> totals = series([](const FrameTimes& frame) { return frame.total_ms; });
  text("Frame", palette::dim);
  ImGui::SameLine();
  text(fmt::format("median {:.1f} ms,  p99 {:.1f} ms", percentile(totals, 0.5), percentile(totals, 0.99)));

  const double key_width = text_width("measure") + text_width("00.0") + pt(28);
  const Plot plot("frame graph", {std::max(1.0, ImGui::GetContentRegionAvail().x - key_width - pt(8)), 0},
                  {.most = shown_frames},
                  {.most = round_up(percentile(totals, 0.9) * 1.1),
                   .words = [](double ms) { return fmt::format("{:g} ms", ms); }});
  stack_frames(plot, all, shown_frames);

  ImGui::SameLine(0, pt(8));
  ImGui::BeginGroup();
  for (std::size_t stage = frame_stages.size(); stage-- > 0;) {
    swatch(Mark::square, palette::series[stage]);
    ImGui::SameLine();
    text(frame_stages[stage], palette::dim);
    ImGui::SameLine();
    right_text(fmt::format(
        "{:.1f}",
        percentile(series([&](const FrameTimes& frame) { return frame.ms_of(frame_stages[stage]); }), 0.5)));
  }
  ImGui::EndGroup();
}

}  // namespace hitgrid::sandbox
