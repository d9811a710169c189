#include "panels/fight/timeline_panel.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "panels/kit/charts.hpp"
#include "panels/kit/report.hpp"
#include "panels/shared/cast_layer.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr double lane_points = 17;
constexpr double lane_name_points = 110;
constexpr std::int64_t most_bars = 600;

double seconds_of(std::int64_t step) { return static_cast<double>(step) / steps_per_second; }
double to_twentieths(double seconds) {
  return std::clamp(std::round(seconds * 20) / 20, 0.0, max_fight_time);
}

void put_schedule(Ui& ui, std::size_t index, const Schedule& schedule) {
  if (schedule == ui.scene().casts[index].schedule) return;
  ui.edit("Change timing", [index, schedule](Scene& scene) { scene.casts[index].schedule = schedule; });
}

}  // namespace

double TimelinePanel::x_of(double seconds) const {
  return left_ + width_ * std::clamp((seconds - first_) / span_, 0.0, 1.0);
}
double TimelinePanel::x_of_step(std::int64_t step) const { return x_of(seconds_of(step)); }
double TimelinePanel::seconds_at(double x) const {
  return first_ + span_ * std::clamp((x - left_) / width_, 0.0, 0.999);
}

void TimelinePanel::ruler(Ui& ui) {
  const Box area = chart_area("timeline ruler", {0, pt(lane_points)});
  left_ = area.min.x + pt(lane_name_points);
  width_ = std::max(1.0, area.max.x - pt(16) - left_);
  if (ImGui::IsItemActive()) {
    ui.playback.playing = false;
    const double time = ui.world.timeline().time_of(0) + seconds_at(ImGui::GetIO().MousePos.x);
    ui.later([&ui, time] { ui.world.jump_to(time); });
  }
  tooltip("Click or drag to go to a time");
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const double interval = round_up(span_ * pt(50) / width_);
  for (double number = std::ceil(first_ / interval); number * interval < first_ + span_; ++number) {
    const double x = std::floor(x_of(number * interval));
    fill_box(list, {{x, area.min.y + pt(3)}, {x + 1, area.max.y}}, palette::dim.faded(0.6));
    draw_text(list, {x + pt(4), area.min.y}, fmt::format("{:g} s", number * interval), palette::dim);
  }
  const double now = x_of_step(ui.frame().step);
  list.AddTriangleFilled(to_im(Vec2{now - pt(5), area.max.y - pt(7)}),
                         to_im(Vec2{now + pt(5), area.max.y - pt(7)}), to_im(Vec2{now, area.max.y}),
                         palette::text.packed());
  report::spot("timeline start", {left_, area.centre().y});
  report::spot("timeline end", {left_ + width_, area.centre().y});
}

std::optional<TimelinePanel::Drag> TimelinePanel::drag_at(const SceneCast& cast,
                                                          std::span<const UseSteps> uses, double x) const {
  for (const UseSteps& use : uses) {
    const Schedule& schedule = *cast.schedule;
    const double lands = x_of_step(use.lands);
    const double ends = std::max(x_of_step(use.last + 1), lands + pt(8));
    if (x < x_of_step(use.begins) - pt(9) || x > ends + pt(4)) continue;
    if (std::abs(x - lands) <= pt(4)) return Drag{&Schedule::wind_up, schedule.wind_up};
    if (x >= ends - pt(4) && !has_flight(cast.cast)) return Drag{&Schedule::duration, schedule.duration};
    if (&use == uses.data()) return Drag{&Schedule::start, schedule.start};
    return Drag{&Schedule::repeat, schedule.repeat, 1 / static_cast<double>(&use - uses.data())};
  }
  return std::nullopt;
}

void TimelinePanel::handle_lane(Ui& ui, std::size_t index, std::span<const UseSteps> uses) {
  const SceneCast& cast = ui.scene().casts[index];
  const double x = ImGui::GetIO().MousePos.x;
  const std::optional<Drag> under = drag_at(cast, uses, x);
  if (ImGui::IsItemActivated()) {
    ui.cast = index;
    ui.agent.reset();
    drag_ = under;
    if (!cast.schedule && !cast.time && x >= left_ && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
      put_schedule(ui, index, {.start = to_twentieths(seconds_at(x)), .wind_up = 1});
  }
  if (under && ImGui::IsItemHovered()) {
    const bool moves = under->value == &Schedule::start || under->value == &Schedule::repeat;
    ImGui::SetMouseCursor(moves ? ImGuiMouseCursor_Hand : ImGuiMouseCursor_ResizeEW);
    tooltip(fmt::format("Drag its {}: {:g} s",
                        under->value == &Schedule::start     ? "start"
                        : moves                              ? "repeat"
                        : under->value == &Schedule::wind_up ? "wind-up"
                                                             : "duration",
                        under->before));
  }
  if (!drag_ || !cast.schedule || !ImGui::IsItemActive() ||
      !ImGui::IsMouseDragging(ImGuiMouseButton_Left, pt(2)))
    return;
  const double moved = ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, 0).x * span_ / width_;
  Schedule schedule = *cast.schedule;
  schedule.*drag_->value = to_twentieths(drag_->before + moved * drag_->per_second);
  put_schedule(ui, index, schedule);
}

void TimelinePanel::lane(Ui& ui, std::size_t index) {
  const SceneCast& cast = ui.scene().casts[index];
  const std::string title = title_of(cast);
  ImGui::PushID(static_cast<int>(index));
  const Box area = chart_area("lane", {0, pt(lane_points)});
  ImGui::PopID();
  std::vector<UseSteps> uses;
  if (cast.schedule) {
    uses = uses_between(cast, std::llround(first_ * steps_per_second),
                        std::llround((first_ + span_) * steps_per_second) - 1, most_bars);
  }
  handle_lane(ui, index, uses);

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Colour colour = colour_of(cast);
  const double top = area.min.y + pt(2);
  const double bottom = area.max.y - pt(2);
  const double middle = area.centre().y;
  if (index == ui.cast) fill_box(list, area, palette::accent.faded(0.2), pt(3));
  draw_text(list, area.min + Vec2{pt(4), pt(1)}, elided(title, pt(lane_name_points - 10)),
            index == ui.cast ? palette::text : palette::dim);
  fill_box(list, {{left_, top}, {left_ + width_, bottom}}, palette::field.faded(0.6), pt(2));
  if (!cast.schedule) {
    draw_text(list, {left_ + pt(6), area.min.y + pt(1)},
              cast.time ? "At its time in the log" : "In every step. Double-click to give it a time.",
              palette::dim);
  }
  for (const UseSteps& use : uses) {
    const double lands = x_of_step(use.lands);
    const double begins = std::min(x_of_step(use.begins), lands - pt(8));
    const double ends = std::max(x_of_step(use.last + 1), lands + pt(8));
    fill_box(list, {{begins, top}, {lands, bottom}}, colour.faded(0.32), pt(2));
    fill_box(list, {{lands, top}, {ends, bottom}}, colour.faded(0.9), pt(2));
    if (&use != uses.data()) continue;
    report::spot("bar of " + title, {(begins + lands) / 2, middle});
    report::spot("landing of " + title, {lands, middle});
    report::spot("end of " + title, {ends, middle});
  }
  const double now = x_of_step(ui.frame().step);
  fill_box(list, {{now - pt(0.7), area.min.y}, {now + pt(0.7), area.max.y + pt(1)}}, palette::text);
}

void TimelinePanel::show(Ui& ui) {
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
    drag_.reset();
    span_ = fight_seconds(ui.scene());
    first_ = span_ * std::floor(seconds_of(ui.frame().step) / span_);
  }
  const WithFont font(Font::small);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{0, pt(1)});
  ruler(ui);
  begin_child("lanes");
  visible_rows(ui.scene().casts.size(), [&](std::size_t index) { lane(ui, index); });
  ImGui::EndChild();
  ImGui::PopStyleVar();
}

}  // namespace hitgrid::sandbox
