#include "panels/shell/time_strip.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/log/log_words.hpp"
#include "panels/kit/charts.hpp"
#include "panels/kit/fields.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/words.hpp"
#include "panels/shared/fault_view.hpp"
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

/// The scrubber's line on screen, and the steps that it spans.
struct ScrubberLine {
  double left = 0;
  double width = 0;
  double middle = 0;
  std::int64_t first = 0;
  double steps = 1;

  double x_of(std::int64_t step) const {
    return left + width * std::clamp(static_cast<double>(step - first) / steps, 0.0, 1.0);
  }
  std::int64_t step_at(double x) const {
    return first + std::llround(std::clamp((x - left) / width, 0.0, 1.0) * steps);
  }
};

void draw_cast_ticks(const Ui& ui, const ScrubberLine& line) {
  const Timeline& timeline = ui.world.timeline();
  const double start = timeline.time_of(line.first);
  const double pixel_seconds = line.steps / steps_per_second / line.width;
  for (int pixel = 0; pixel <= static_cast<int>(line.width); ++pixel) {
    const double time = start + pixel * pixel_seconds;
    if (timeline.casts_between(time, time + pixel_seconds).empty()) continue;
    const double x = std::floor(line.left) + pixel;
    fill_box(*ImGui::GetWindowDrawList(), {{x, line.middle + pt(4)}, {x + 1, line.middle + pt(9)}},
             palette::dim.faded(0.7));
  }
}

/// Returns the fault whose mark is nearest to `mouse_x`, if that is within reach.
const LoggedFault* draw_fault_marks(const Ui& ui, const ScrubberLine& line, double mouse_x) {
  const Timeline& timeline = ui.world.timeline();
  const double start = timeline.time_of(line.first);
  const double pixels_a_second = line.width * steps_per_second / line.steps;
  std::vector<bool> marked(static_cast<std::size_t>(line.width) + 1);
  const LoggedFault* nearest = nullptr;
  double least = pt(5);
  std::size_t marks = 0;
  for (const LoggedFault& fault : ui.faults.all()) {
    const double along = (fault.moment - start) * pixels_a_second;
    if (along < -1 && ui.scene().followed) continue;  // It is no longer in memory.
    const double x = line.left + std::clamp(along, 0.0, line.width);
    if (std::abs(x - mouse_x) < least) {
      least = std::abs(x - mouse_x);
      nearest = &fault;
    }
    const auto pixel = static_cast<std::size_t>(x - line.left);
    if (marked[pixel]) continue;
    marked[pixel] = true;
    const Box mark{{std::floor(x) - pt(1), line.middle - pt(11)},
                   {std::floor(x) + pt(1), line.middle - pt(4)}};
    fill_box(*ImGui::GetWindowDrawList(), mark, colour_of(fault.kind));
    if (++marks == 1) report::spot("first fault mark", mark.centre());
  }
  report::fact("fault marks", std::to_string(marks));
  return nearest;
}

/// The same for a recording's notes.
const io::Note* draw_note_marks(const Ui& ui, const ScrubberLine& line, double mouse_x) {
  const io::Note* nearest = nullptr;
  double least = pt(5);
  double last_drawn = -unbounded;
  for (const io::Note& note : ui.scene().notes) {
    const double x = line.x_of(ui.world.timeline().step_of(note.time));
    if (std::abs(x - mouse_x) < least) {
      least = std::abs(x - mouse_x);
      nearest = &note;
    }
    if (x - last_drawn < pt(2)) continue;
    last_drawn = x;
    const Vec2 tip{x, line.middle + pt(3)};
    ImGui::GetWindowDrawList()->AddTriangleFilled(to_im(tip), to_im(tip + Vec2{pt(4), pt(8)}),
                                                  to_im(tip + Vec2{-pt(4), pt(8)}), palette::good.packed());
    report::fact("note on the scrubber", note.text);
  }
  return nearest;
}

std::string scrubber_help(const Ui& ui, std::int64_t step) {
  if (!ui.scene().is_log()) return "Drag to rewind through the last two minutes";
  return fmt::format("{}. The ticks below are casts{}.", clock_text(ui.world.timeline().time_of(step)),
                     ui.faults.all().empty() ? "" : ", and the marks above are faults");
}

void scrubber(Ui& ui, double width) {
  const World& world = ui.world;
  const Box area = chart_area("scrubber", {std::max<double>(width, pt(40)), ImGui::GetFrameHeight()});
  const ScrubberLine line{
      area.min.x + pt(6), area.size().x - pt(12), area.centre().y, world.first_step(),
      static_cast<double>(std::max<std::int64_t>(1, world.last_step() - world.first_step()))};
  report::spot("scrubber start", {line.left, line.middle});
  const Vec2 mouse = from_im(ImGui::GetIO().MousePos);
  const bool is_log = ui.scene().is_log();
  if (is_log) draw_cast_ticks(ui, line);
  const LoggedFault* pointed = is_log ? draw_fault_marks(ui, line, mouse.x) : nullptr;
  const io::Note* note = draw_note_marks(ui, line, mouse.x);
  const bool dragged = ImGui::IsItemActive() && ImGui::GetIO().MouseDragMaxDistanceSqr[0] > pt(3) * pt(3);
  if (mouse.y > line.middle - pt(3) || dragged) pointed = nullptr;
  if (mouse.y < line.middle + pt(3) || dragged) note = nullptr;
  if (pointed != nullptr && ImGui::IsItemActivated()) {
    ui.workspace = "Casts";
    go_to_fault(ui, *pointed);
  } else if (pointed == nullptr && ImGui::IsItemActive()) {
    const std::int64_t wanted =
        note != nullptr ? world.timeline().step_of(note->time) : line.step_at(mouse.x);
    ui.playback.playing = false;
    ui.playback.reason.clear();
    if (wanted != ui.frame().step) ui.later([&ui, wanted] { ui.world.seek(wanted); });
  }
  tooltip(pointed != nullptr ? pointed->sentence()
          : note != nullptr  ? fmt::format("{}, {}", clock_text(note->time), elided(note->text, pt(1000)))
                             : scrubber_help(ui, line.step_at(mouse.x)));

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const double now = world.last_step() == line.first ? line.left : line.x_of(ui.frame().step);
  const Vec2 corner{line.left, line.middle - pt(2)};
  fill_box(list, {corner, {line.left + line.width, line.middle + pt(2)}}, palette::border, pt(2));
  fill_box(list, {corner, {now, line.middle + pt(2)}}, palette::accent.faded(0.7), pt(2));
  list.AddCircleFilled(to_im(Vec2{now, line.middle}), pt(6), palette::text.packed());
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
  const std::string date = date_text(time);
  const std::string shown = ui.scene().is_log()
                                ? clock_text(time, 3)
                                : fmt::format("{:.{}f} s", time, std::abs(time) < 1e6 ? 3 : 0);
  report::fact("time", shown);
  readout("Time", shown,
          fmt::format("Step {}, at {} s{}", grouped(static_cast<double>(ui.frame().step)), exact_text(time),
                      date.empty() ? "" : fmt::format(": {} in UTC", date)));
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
