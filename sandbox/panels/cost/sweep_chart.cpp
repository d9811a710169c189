#include "panels/cost/sweep_chart.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "panels/kit/charts.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/words.hpp"

namespace hitgrid::sandbox {
namespace {

Colour line_colour(std::size_t routine) {
  // The series' grey is too faint for the stencil, which comes seventh.
  constexpr std::array<std::size_t, 8> order{0, 4, 5, 1, 7, 3, 2, 6};
  return palette::series.at(order.at(routine % order.size()));
}

/// Ends the line where it first rises past `most`.
void cut_at_top(std::vector<Vec2>& line, double most) {
  auto past = std::ranges::find_if(line, [&](Vec2 point) { return point.y > most; });
  if (past != line.begin() && past != line.end()) {
    const Vec2 before = past[-1];
    const double share = std::log(most / before.y) / std::log(past->y / before.y);
    *past = {before.x * std::pow(past->x / before.x, share), most};
    ++past;
  }
  line.erase(past, line.end());
}

/// Each point is a number of agents and a tick.
std::vector<Vec2> line_of(const AgentSweep& sweep, std::size_t routine) {
  std::vector<Vec2> line;
  for (const SweepPoint& point : sweep.points()) {
    const double ns = median_cost(point.readings[routine]).tick_ns();
    if (ns > 0) line.push_back({static_cast<double>(point.agents), ns});
  }
  return line;
}

void describe_point(const AgentSweep& sweep, const Plot& plot) {
  if (!plot.mouse() || sweep.points().empty()) return;
  const auto x_of = [&](const SweepPoint& point) { return plot.at(static_cast<double>(point.agents), 1).x; };
  const SweepPoint& point = *std::ranges::min_element(
      sweep.points(), {}, [&](const SweepPoint& other) { return std::abs(x_of(other) - plot.mouse()->x); });
  fill_box(plot.list(), {{x_of(point), plot.box().min.y}, {x_of(point) + 1, plot.box().max.y}}, palette::dim);
  std::string words = counted(point.agents, "agent") + " and " + counted(point.casts, "cast");
  for (std::size_t routine = 0; routine < point.readings.size(); ++routine) {
    const std::vector<TickSample>& samples = point.readings[routine];
    words += fmt::format("\n{}: {}", sweep.routines()[routine].name,
                         samples.empty() ? "no answer" : duration_text(median_cost(samples).tick_ns()));
  }
  tooltip(words);
}

void draw_sweep(const AgentSweep& sweep, const Scene& scene) {
  const WithFont font(Font::small);
  const auto is_side = [&](const Routine& routine) {
    return routine.name == scene.a || routine.name == scene.b;
  };
  std::vector<std::vector<Vec2>> lines;
  Box range;
  double dearest_side = 0;
  for (std::size_t routine = 0; routine < sweep.routines().size(); ++routine) {
    lines.push_back(line_of(sweep, routine));
    for (const Vec2 point : lines.back()) {
      range.include(point);
      if (is_side(sweep.routines()[routine])) dearest_side = std::max(dearest_side, point.y);
    }
  }
  // Scans soon cost a thousand times more, and would squeeze A and B into one line.
  if (dearest_side > 0) range.max.y = std::min(range.max.y, 2 * dearest_side);
  for (std::vector<Vec2>& line : lines) cut_at_top(line, 1.5 * range.max.y);
  if (range.empty()) range = {{0, 1e3}, {0, 1e6}};
  const Axis agents{0.9 * static_cast<double>(sweep.sizes().front()),
                    1.1 * static_cast<double>(sweep.sizes().back()), true,
                    [](double count) { return grouped(count); }};
  const double key_width = pt(170);
  const Plot plot("tick against agents", {std::max(1.0, ImGui::GetContentRegionAvail().x - key_width), 0},
                  agents, {range.min.y / 1.5, range.max.y * 1.5, true, duration_text});
  draw_text(plot.list(), plot.box().min + Vec2{pt(6), pt(1)}, "A tick against the agents, both log scale",
            palette::dim);
  for (const bool sides : {false, true}) {
    for (std::size_t routine = 0; routine < lines.size(); ++routine) {
      if (is_side(sweep.routines()[routine]) != sides || lines[routine].empty()) continue;
      plot.line(lines[routine], line_colour(routine).faded(sides ? 1 : 0.55), sides ? 2.2 : 1);
    }
  }
  describe_point(sweep, plot);

  ImGui::SameLine(0, pt(8));
  const Vec2 corner = from_im(ImGui::GetCursorScreenPos());
  const std::size_t rows = (lines.size() + 1) / 2;
  for (std::size_t routine = 0; routine < lines.size(); ++routine) {
    const Routine& entry = sweep.routines()[routine];
    const std::size_t column = routine / rows;
    const Vec2 at =
        corner + Vec2{static_cast<double>(column) * pt(80),
                      static_cast<double>(routine % rows) * ImGui::GetTextLineHeightWithSpacing()};
    const double middle = ImGui::GetTextLineHeight() / 2;
    fill_box(plot.list(), {at + Vec2{0, middle - pt(1)}, at + Vec2{pt(10), middle + pt(1)}},
             line_colour(routine));
    draw_text(plot.list(), at + Vec2{pt(14), 0}, elided(entry.name, pt(66)),
              is_side(entry) ? palette::text : palette::dim);
  }
  ImGui::Dummy({0, 0});
}

}  // namespace

void sweep_chart(Ui& ui) {
  std::optional<AgentSweep>& sweep = ui.meter.sweep;
  const bool running = sweep && !sweep->done();
  const bool has_casts = !ui.frame().casts.empty() || !ui.frame().load.empty();
  if (button(running ? "Stop the sweep" : "Sweep the agents", running || has_casts, pt(124))) {
    ui.later([&ui, running] {
      ui.meter.sweep.reset();
      if (!running) ui.meter.sweep.emplace(ui.world);
    });
  }
  ImGui::SameLine(0, pt(10));
  report::fact("sweep", !sweep ? "idle" : running ? "running" : "done");
  std::string words =
      "Times a tick of each algorithm among 100 to 100,000 agents, spread evenly at this scene's "
      "density, to show where one overtakes another.";
  if (running) words = fmt::format("Timing {}…", counted(sweep->sizes()[sweep->points().size()], "agent"));
  if (sweep && !running) words = sweep->sentence(ui.scene().a, ui.scene().b);
  ImGui::AlignTextToFramePadding();
  paragraph(words, sweep ? palette::text : palette::dim);
  report::fact("break-even", words);
  if (sweep) draw_sweep(*sweep, ui.scene());
}

}  // namespace hitgrid::sandbox
