#include "panels/walls/side_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <hitgrid/hits/placed_cast.hpp>
#include <hitgrid/hits/reason.hpp>

#include "panels/kit/report.hpp"
#include "panels/kit/widgets.hpp"

namespace hitgrid::sandbox {
namespace {

// Heights fill the picture, so its two axes have scales of their own.
struct SideChart {
  Box plot;
  double low = 0;
  double high = 0;

  double y_of(double z) const {
    return plot.max.y - (std::clamp(z, low, high) - low) / (high - low) * plot.size().y;
  }
};

// Beside the plot. A figure that would overlap an earlier one is left out.
void label_heights(ImDrawList& list, const SideChart& chart, std::initializer_list<double> heights, bool left,
                   Colour colour) {
  const double line = ImGui::GetTextLineHeight();
  std::vector<double> taken;
  for (const double z : heights) {
    const double y = chart.y_of(z);
    if (!std::isfinite(z) ||
        std::ranges::any_of(taken, [&](double other) { return std::abs(other - y) < 0.85 * line; }))
      continue;
    taken.push_back(y);
    const std::string words = fmt::format("{:.4g}", z + 0.0);
    draw_text(list,
              {left ? chart.plot.min.x - pt(5) - text_width(words) : chart.plot.max.x + pt(5), y - line / 2},
              words, colour);
  }
}

void label_height_gap(ImDrawList& list, const SideChart& chart, double x, double from, double gap) {
  const double start = chart.y_of(from);
  const double end = chart.y_of(from + gap);
  list.AddLine(to_im(Vec2{x, start}), to_im(Vec2{x, end}), palette::selected.packed(), pt(2));
  const std::string words = fmt::format("{:.4g} {}", std::abs(gap), gap > 0 ? "too high" : "too low");
  const double line = ImGui::GetTextLineHeight();
  const double y =
      gap > 0 ? std::min((start + end - line) / 2, start - line) : std::max((start + end - line) / 2, start);
  draw_text(list, {x - pt(12) - text_width(words), y}, words, palette::selected);
  report::fact("height gap", words);
}

// A sphere reaches less far up and down towards its rim.
Cast with_reach_at(Cast cast, const Agent& agent) {
  const std::optional<Pose> pose = pose_of(cast);
  if (cast.shape.kind != ShapeKind::sphere || !pose) return cast;
  const double radius = shape_in_force(cast, agent.body).radius;
  const double across =
      std::max(0.0, distance(pose->origin, agent.position) - body_in_force(cast, agent.body));
  if (across > radius) return cast;
  const double half_chord = std::sqrt(radius * radius - across * across);
  cast.above = std::min(cast.above, half_chord);
  cast.below = std::min(cast.below, half_chord);
  return cast;
}

}  // namespace

void side_view(const Cast& whole, const Agent& agent) {
  const Cast cast = with_reach_at(whole, agent);
  if (cast.above == unbounded && cast.below == unbounded) return;
  const double top = cast.elevation + cast.above;
  const double bottom = cast.elevation - cast.below;
  const double head = agent.elevation + agent.height;
  const double low = std::min(agent.elevation, std::isfinite(bottom) ? bottom : cast.elevation);
  const double high = std::max(head, std::isfinite(top) ? top : cast.elevation);
  const double margin = high > low ? (high - low) * 0.14 : 1;

  const WithFont font(Font::small);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Vec2 corner = from_im(ImGui::GetCursorScreenPos());
  const Vec2 size{ImGui::GetContentRegionAvail().x, pt(92)};
  ImGui::Dummy(to_im(size));
  tooltip(
      "From the side: the heights that the cast reaches where the agent stands, and the agent from its feet "
      "to its head.");
  report::fact("side view", "shown");
  fill_box(list, {corner, corner + size}, palette::canvas, pt(3));
  const SideChart chart{
      {corner + Vec2{pt(40), 0}, corner + size - Vec2{pt(40), 0}}, low - margin, high + margin};
  const Box& plot = chart.plot;

  fill_box(list, {{plot.min.x, chart.y_of(top)}, {plot.max.x, chart.y_of(bottom)}},
           palette::outline.faded(0.13));
  for (const double z : {top, bottom}) {
    if (std::isfinite(z))
      list.AddLine(to_im(Vec2{plot.min.x, chart.y_of(z)}), to_im(Vec2{plot.max.x, chart.y_of(z)}),
                   palette::outline.faded(0.7).packed(), pt(1));
  }
  const Vec2 caster{plot.min.x + pt(14), chart.y_of(cast.elevation)};
  list.AddCircleFilled(to_im(caster), pt(5), palette::outline.packed(), 4);
  label_heights(list, chart, {top, bottom, cast.elevation}, true, palette::text);

  const bool reached = passes_height(cast, agent.elevation, agent.height);
  const Colour colour = reached ? palette::both : palette::dim;
  const double x = plot.max.x - pt(18);
  const double feet = chart.y_of(agent.elevation);
  fill_box(list, {{x - pt(6), std::min(chart.y_of(head), feet - pt(2))}, {x + pt(6), feet + pt(1)}}, colour,
           pt(2));
  label_heights(list, chart, {agent.elevation, head}, false, colour);
  const double gap = height_gap(cast, agent.elevation, agent.height);
  if (!reached) label_height_gap(list, chart, x, gap > 0 ? top : bottom, gap);
}

}  // namespace hitgrid::sandbox
