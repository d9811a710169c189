#include "panels/shell/time_strip.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "panels/kit/charts.hpp"
#include "panels/kit/fields.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/words.hpp"
#include "panels/shell/common_actions.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr double readout_points = 104;

void transport(Ui& ui) {
  const bool playing = ui.playback.playing;
  if (icon_button(Icon::step_back, "One step back (,)", ui.frame().step > ui.world.first_step())) {
    ui.later([&ui] { step_by(ui, -1); });
  }
  ImGui::SameLine(0, pt(3));
  if (icon_button(playing ? Icon::pause : Icon::play, "Play or pause (Space)"))
    ui.later([&ui] { toggle_playing(ui); });
  ImGui::SameLine(0, pt(3));
  if (icon_button(Icon::step_on, "One step on (.)", !ui.world.at_end_of_log()))
    ui.later([&ui] { step_by(ui, 1); });
  ImGui::SameLine();
  std::vector<std::string> speeds;
  speeds.reserve(playback_speeds.size());
  for (const double speed : playback_speeds) speeds.push_back(fmt::format("{:g}×", speed));
  std::size_t chosen =
      std::find(playback_speeds.begin(), playback_speeds.end(), ui.playback.speed) - playback_speeds.begin();
  ImGui::SetNextItemWidth(pt(68));
  if (choice_field("##Speed", chosen, speeds)) ui.playback.speed = playback_speeds[chosen];
}

void scrubber(Ui& ui, double width) {
  const World& world = ui.world;
  const std::int64_t first = world.first_step();
  const auto span = static_cast<double>(std::max<std::int64_t>(1, world.last_step() - first));
  const Box area = chart_area("scrubber", {std::max<double>(width, pt(40)), ImGui::GetFrameHeight()});
  const double left = area.min.x + pt(6);
  const double track = area.size().x - pt(12);
  const double middle = area.centre().y;
  const auto x_of = [&](std::int64_t step) {
    return left + track * static_cast<double>(step - first) / span;
  };
  report::spot("scrubber start", {left, middle});
  if (ImGui::IsItemActive()) {
    const std::int64_t wanted =
        first + std::llround(std::clamp((ImGui::GetIO().MousePos.x - left) / track, 0.0, 1.0) * span);
    ui.playback.playing = false;
    ui.playback.reason.clear();
    if (wanted != ui.frame().step) ui.later([&ui, wanted] { ui.world.seek(wanted); });
  }
  tooltip(ui.scene().is_log() ? "The whole log. Ticks are casts."
                              : "Drag to rewind through the last two minutes");

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const double now = world.last_step() == first ? left : x_of(ui.frame().step);
  fill_box(list, {{left, middle - pt(2)}, {left + track, middle + pt(2)}}, palette::border, pt(2));
  fill_box(list, {{left, middle - pt(2)}, {now, middle + pt(2)}}, palette::accent.faded(0.7), pt(2));
  std::vector<bool> ticked(static_cast<std::size_t>(track) + 2);
  for (const SceneCast& cast : ui.scene().casts) {
    if (!cast.time) continue;
    const double x =
        std::clamp(x_of(world.timeline().step_of(*ui.scene().moment_of(cast))) - left, 0.0, track);
    if (ticked[static_cast<std::size_t>(x)]) continue;
    ticked[static_cast<std::size_t>(x)] = true;
    fill_box(list, {{left + std::floor(x), middle + pt(4)}, {left + std::floor(x) + 1, middle + pt(9)}},
             palette::dim);
  }
  list.AddCircleFilled(to_im(Vec2{now, middle}), pt(6), palette::text.packed());
}

void readout(const char* label, std::string_view value, std::string_view help) {
  ImGui::SameLine(0, 0);
  const float start = ImGui::GetCursorPosX();
  ImGui::BeginGroup();
  ImGui::AlignTextToFramePadding();
  text(label, palette::dim);
  ImGui::SameLine();
  text(value);
  ImGui::EndGroup();
  tooltip(help);
  ImGui::SameLine(0, 0);
  ImGui::Dummy({std::max(0.0F, start + pt(readout_points) + static_cast<float>(text_width(label)) -
                                   ImGui::GetCursorPosX()),
                0});
}

void tick_readout(const Ui& ui, const char* label, std::string Scene::* side) {
  const RoutineCost* timed = ui.meter.timed(ui.scene(), side);
  const std::string value = timed != nullptr ? duration_text(timed->cost().tick_ns()) + "/tick" : "–";
  const std::string sentence = ui.meter.sentence(ui.world);
  readout(label, value,
          fmt::format("The index upkeep and the casts of {} in one tick.\n{}", ui.scene().*side, sentence));
  report::fact(fmt::format("tick {}", label), value);
}

}  // namespace

void time_strip(Ui& ui, bool drawer_shown) {
  transport(ui);
  ImGui::SameLine();
  scrubber(ui, ImGui::GetContentRegionAvail().x - pt(4 * readout_points + 54) - text_width("TimeABFrame"));
  ImGui::SameLine();
  ImGui::Dummy({0, 0});
  const double time = ui.frame().time;
  readout("Time", fmt::format("{:.{}f} s", time, std::abs(time) < 1e6 ? 3 : 0),
          fmt::format("Step {}, at {} s", grouped(static_cast<double>(ui.frame().step)), exact_text(time)));
  tick_readout(ui, "A", &Scene::a);
  tick_readout(ui, "B", &Scene::b);
  const CostVerdict verdict = ui.meter.verdict(ui.scene());
  report::fact("cost rank", name_of(verdict.rank));
  report::fact("cost ratio", fmt::format("{:.3f}", verdict.ratio));
  std::vector<double> totals;
  const auto& frames = ui.profiler.frames();
  for (auto frame = frames.rbegin(); frame != frames.rend() && totals.size() < 60; ++frame)
    totals.push_back(frame->total_ms);
  readout("Frame", fmt::format("{:.1f} ms", percentile(totals, 0.5)), "The median of the last 60 frames");
  ImGui::SameLine(ImGui::GetWindowWidth() - pt(78));
  if (button(("Charts " + icon(drawer_shown ? Icon::down : Icon::up)).c_str(), true, pt(70)))
    ui.settings.drawer_open = !drawer_shown;
  tooltip("Opens or closes the drawer of charts (C)");
}

}  // namespace hitgrid::sandbox
