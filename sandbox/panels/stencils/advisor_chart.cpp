#include <fmt/format.h>

#include <algorithm>

#include "panels/kit/charts.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/words.hpp"
#include "panels/stencils/advisor_panel.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr double most_error_shown = 4;

bool is_exact(const Setting& setting) { return setting.method.algorithm == Algorithm::exact; }

// The root of the error spreads out the small ones, among which the choice lies, and still has room for 0.
Vec2 values_of(const Setting& setting) {
  return {std::sqrt(std::min(setting.error(), most_error_shown)), setting.score.cost.ns_per_cast};
}

Vec2 place_of(const Plot& plot, const Setting& setting) {
  return plot.at(values_of(setting).x, values_of(setting).y);
}

std::string setting_name(const Setting& setting) {
  const BakeOptions& grid = setting.method.grid;
  return is_exact(setting)
             ? "exact"
             : fmt::format("cell {}, {}", cell_text(grid.cell), counted(grid.directions, "facing"));
}

bool in_use(const Setting& setting, const Scene& scene) {
  return scene.running_b() == info_of(setting.method.algorithm).name &&
         (is_exact(setting) || setting.method.grid == scene.grid);
}

Plot frame_for(const Advice& advice, double budget) {
  Axis error{-0.02, std::sqrt(budget) * 1.15, false, [](double root) { return percent_text(root * root); }};
  Axis cost{100, 1000, true, duration_text};
  if (advice.settings.empty()) {
    error.most = std::max(error.most, 0.7);
  } else {
    cost.least = cost.most = advice.settings.front().score.cost.ns_per_cast;
  }
  for (const Setting& setting : advice.settings) {
    error.most = std::max(error.most, values_of(setting).x * 1.04);
    cost.least = std::min(cost.least, values_of(setting).y);
    cost.most = std::max(cost.most, values_of(setting).y);
  }
  // At least a factor of 2.5, so that there is a tick.
  const double margin = std::max(1.15, std::sqrt(2.6 * cost.least / std::max(cost.most, 1e-3)));
  cost.least = std::max(cost.least / margin, 1e-3);
  cost.most *= margin;
  return {"cost against error", {}, error, cost};
}

// The settings come by cell, so each cell's facings form a run.
std::vector<std::span<const Setting>> by_cell(const Advice& advice) {
  std::vector<std::span<const Setting>> runs;
  for (const Setting& setting : advice.settings) {
    if (is_exact(setting)) continue;
    const bool continues = !runs.empty() && runs.back().front().method.grid.cell == setting.method.grid.cell;
    if (!continues) runs.emplace_back(&setting, 0);
    runs.back() = {runs.back().data(), runs.back().size() + 1};
  }
  return runs;
}

Colour colour_of(std::size_t run) { return palette::series.at(run % palette::series.size()); }

void legend(const std::vector<std::span<const Setting>>& runs) {
  text("Time a cast against share wrong", palette::dim);
  for (std::size_t run = 0; run < runs.size(); ++run) {
    const std::string words = (run == 0 ? "cell " : "") + cell_text(runs[run].front().method.grid.cell);
    ImGui::SameLine(0, pt(run == 0 ? 18 : 8));
    swatch(Mark::disc, colour_of(run));
    ImGui::SameLine(0, pt(2));
    text(words);
  }
}

void draw_budget(const Plot& plot, double budget) {
  const Box& box = plot.box();
  const double edge = plot.at(std::sqrt(budget), 1).x;
  fill_box(plot.list(), {box.min, {edge, box.max.y}}, palette::good.faded(0.08));
  fill_box(plot.list(), {{edge, box.min.y}, {edge + 1, box.max.y}}, palette::good.faded(0.6));
  draw_text(plot.list(), {edge + pt(4), box.max.y - ImGui::GetTextLineHeight() - pt(1)}, "budget",
            palette::good);
}

void draw_exact(const Plot& plot, const Setting& exact) {
  const Vec2 at = place_of(plot, exact);
  fill_box(plot.list(), {at, {plot.box().max.x, at.y + 1}}, palette::outline.faded(0.35));
  const auto corner = [&](double x, double y) { return to_im(at + Vec2{pt(x), pt(y)}); };
  plot.list().AddQuadFilled(corner(0, -6), corner(6, 0), corner(0, 6), corner(-6, 0),
                            palette::outline.packed());
  draw_text(plot.list(), at + Vec2{pt(11), -ImGui::GetTextLineHeight()}, "exact", palette::outline);
}

const Setting* under_mouse(const Plot& plot, const Advice& advice) {
  if (!plot.mouse() || advice.settings.empty()) return nullptr;
  const auto away = [&](const Setting& setting) { return distance(place_of(plot, setting), *plot.mouse()); };
  const Setting& nearest = *std::ranges::min_element(advice.settings, {}, away);
  return away(nearest) <= pt(14) ? &nearest : nullptr;
}

}  // namespace

void use_setting(Ui& ui, const Setting& setting) {
  ui.edit("Apply a setting", [setting](Scene& scene) { apply_setting(scene, setting); });
  ui.notify(fmt::format("B is now {}{}.", is_exact(setting) ? "" : "stencil with ", setting_name(setting)));
}

void advisor_chart(Ui& ui, const Advice& advice, double budget) {
  const WithFont font(Font::small);
  const std::vector<std::span<const Setting>> runs = by_cell(advice);
  legend(runs);
  const Plot plot = frame_for(advice, budget);
  ImDrawList& list = plot.list();
  draw_budget(plot, budget);
  if (advice.settings.empty()) return;
  draw_exact(plot, advice.settings.front());
  for (std::size_t run = 0; run < runs.size(); ++run) {
    std::vector<Vec2> values;
    for (const Setting& setting : runs[run]) values.push_back(values_of(setting));
    plot.line(values, colour_of(run).faded(0.5), 1);
    for (const Vec2 value : values)
      list.AddCircleFilled(to_im(plot.at(value.x, value.y)), pt(3.5), colour_of(run).packed());
  }
  const Setting* advised = &advice.settings[advice.chosen(budget)];
  const Setting* hovered = under_mouse(plot, advice);
  for (const Setting& setting : advice.settings) {
    const Vec2 at = place_of(plot, setting);
    report::spot("setting " + setting_name(setting), at);
    if (in_use(setting, ui.scene())) {
      stroke_box(list, Box{at, at}.grown(pt(6)), palette::selected, 0, pt(1.5));
      draw_text(list, at + Vec2{-pt(4), pt(6)}, "B", palette::selected);
    }
    if (&setting == advised) list.AddCircle(to_im(at), pt(9), palette::good.packed(), 0, pt(1.8));
    if (&setting == hovered) list.AddCircle(to_im(at), pt(6), palette::text.packed(), 0, pt(1.5));
  }
  if (hovered == nullptr) return;
  const Cost& cost = hovered->score.cost;
  tooltip(fmt::format("{}{}\n{} a cast, {} wrong\n{} to index the agents\nClick to make it B.",
                      setting_name(*hovered), hovered == advised ? " (advised)" : "",
                      duration_text(cost.ns_per_cast), percent_text(hovered->error()),
                      duration_text(cost.index_ns)));
  if (plot.clicked()) use_setting(ui, *hovered);
}

}  // namespace hitgrid::sandbox
