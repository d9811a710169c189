#include "panels/kit/charts.hpp"

#include <algorithm>

#include "panels/kit/report.hpp"

namespace hitgrid::sandbox {
namespace {

std::vector<double> ticks_of(const Axis& axis, double room) {
  std::vector<double> ticks;
  if (!axis.words || !(axis.most > axis.least) || !std::isfinite(axis.most - axis.least)) return ticks;
  room = std::max(1.0, room);
  if (axis.logarithmic) {
    if (axis.least <= 0) return ticks;
    const bool fine = std::log10(axis.most / axis.least) * 3 < room;
    for (int power = static_cast<int>(std::floor(std::log10(axis.least))); std::pow(10.0, power) <= axis.most;
         ++power) {
      for (const double digit : {1, 2, 5}) {
        const double tick = digit * std::pow(10.0, power);
        if ((fine || digit == 1) && tick >= axis.least && tick <= axis.most) ticks.push_back(tick);
      }
    }
    return ticks;
  }
  const double stride = round_up((axis.most - axis.least) / room);
  for (double number = std::ceil(axis.least / stride); number * stride <= axis.most && ticks.size() < 100;
       ++number) {
    ticks.push_back(number * stride);
  }
  return ticks;
}

}  // namespace

Box chart_area(const char* id, Vec2 size) {
  const Vec2 left = from_im(ImGui::GetContentRegionAvail());
  size = {std::max(1.0, size.x > 0 ? size.x : left.x), std::max(1.0, size.y > 0 ? size.y : left.y)};
  const Vec2 corner = from_im(ImGui::GetCursorScreenPos());
  ImGui::InvisibleButton(id, to_im(size));
  report::item(id);
  return {corner, corner + size};
}

void bar_cell(double share, Colour colour, std::string_view value) {
  const Vec2 corner = from_im(ImGui::GetCursorScreenPos());
  const Vec2 size{ImGui::GetContentRegionAvail().x * std::clamp(share, 0.0, 1.0), ImGui::GetTextLineHeight()};
  if (share > 0) {
    fill_box(*ImGui::GetWindowDrawList(), {corner, corner + Vec2{std::max<double>(size.x, pt(2)), size.y}},
             colour.faded(0.38), pt(2));
  }
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + pt(4));
  text(value, share > 0 ? palette::text : palette::dim);
}

double round_up(double value) {
  if (!(value > 0)) return 1;
  const double decade = std::pow(10.0, std::floor(std::log10(value)));
  return decade * (value <= decade ? 1 : value <= 2 * decade ? 2 : value <= 5 * decade ? 5 : 10);
}

double Axis::share(double value) const {
  if (!(most > least)) return 0.5;
  if (logarithmic) return std::log(std::max(value, least) / least) / std::log(most / least);
  return (value - least) / (most - least);
}

Plot::Plot(const char* id, Vec2 size, Axis x, Axis y)
    : x_(std::move(x)), y_(std::move(y)), box_(chart_area(id, size)) {
  if (ImGui::IsItemHovered()) mouse_ = from_im(ImGui::GetIO().MousePos);
  clicked_ = ImGui::IsItemClicked();
  const WithFont font(Font::small);
  const double line_height = ImGui::GetTextLineHeight();
  const double right = box_.max.x;
  box_.min.y += line_height / 2;
  box_.max.y -= x_.words ? line_height + pt(3) : line_height / 2;
  const std::vector<double> rows = ticks_of(y_, box_.size().y / pt(26));
  double margin = 0;
  for (const double tick : rows) margin = std::max(margin, text_width(y_.words(tick)) + pt(6));
  box_.min.x += margin;
  fill_box(list(), box_, palette::canvas, pt(2));

  for (const double tick : rows) {
    const double level = std::round(at(x_.least, tick).y);
    fill_box(list(), {{box_.min.x, level}, {box_.max.x, level + 1}}, palette::border.faded(0.7));
    const std::string words = y_.words(tick);
    draw_text(list(), {box_.min.x - pt(6) - text_width(words), level - line_height / 2}, words, palette::dim);
  }
  for (const double tick : ticks_of(x_, box_.size().x / pt(60))) {
    const double place = std::round(at(tick, y_.least).x);
    fill_box(list(), {{place, box_.min.y}, {place + 1, box_.max.y}}, palette::border.faded(0.7));
    const std::string words = x_.words(tick);
    const double width = text_width(words);
    draw_text(list(), {std::min(place - width / 2, right - width), box_.max.y + pt(3)}, words, palette::dim);
  }
}

Vec2 Plot::at(double x, double y) const {
  return {box_.min.x + box_.size().x * std::clamp(x_.share(x), 0.0, 1.0),
          box_.max.y - box_.size().y * std::clamp(y_.share(y), 0.0, 1.0)};
}

void Plot::line(std::span<const Vec2> values, Colour colour, double width) const {
  std::vector<ImVec2> points;
  for (const Vec2 value : values) points.push_back(to_im(at(value.x, value.y)));
  stroke_path(list(), points, colour, pt(width));
}

}  // namespace hitgrid::sandbox
