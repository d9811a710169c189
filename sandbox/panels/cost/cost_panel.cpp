#include "panels/cost/cost_panel.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "panels/cost/frame_graph.hpp"
#include "panels/kit/charts.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/tables.hpp"
#include "panels/kit/words.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr std::array<Heading, 7> headings{{
    {"Algorithm", 1.65F, "Click one to make it B; with Shift, A."},
    {"Time a cast", 1.5F, "The median of the last readings. The bars are logarithmic."},
    {"History", 0.7F, "The time of a cast, over the last readings"},
    {"Index", 0.9F, "Bringing its index up to date after all agents have moved"},
    {"Tested", 0.9F, "Agents looked at for one cast"},
    {"Missed", 0.75F, "The share of the true hits that it misses"},
    {"Extra", 0.75F, "Its wrong hits, as a share of the true hits"},
}};

// Costs here differ a thousandfold, so a bar spans four decades.
double log_share(double value, double most) {
  return value > 0 ? std::max(0.02, 1 + std::log10(value / most) / 4) : 0;
}

void name_cell(Ui& ui, const RoutineCost& cost) {
  const Vec2 corner = from_im(ImGui::GetCursorScreenPos());
  const double width = ImGui::GetContentRegionAvail().x;
  if (ImGui::Selectable(("##" + cost.name).c_str(), false, ImGuiSelectableFlags_SpanAllColumns)) {
    choose_routine(ui, ImGui::GetIO().KeyShift ? &Scene::a : &Scene::b, cost.name);
  }
  report::item("cost " + cost.name);
  if (const Routine* routine = ui.routines.find(cost.name))
    tooltip(cost.problem.empty() ? routine->summary : cost.problem);
  const std::string sides =
      std::string(cost.name == ui.scene().a ? "A" : "") + (cost.name == ui.scene().b ? "B" : "");
  ImDrawList& list = *ImGui::GetWindowDrawList();
  draw_text(list, corner, sides, palette::accent);
  draw_text(list, corner + Vec2{pt(18), 0}, elided(cost.name, width - pt(18)),
            sides.empty() ? palette::dim : palette::text);
}

void error_cell(std::size_t wrong, std::size_t true_hits, Colour colour) {
  const double share = static_cast<double>(wrong) / static_cast<double>(std::max<std::size_t>(1, true_hits));
  bar_cell(2 * share, colour,
           true_hits == 0 && wrong > 0 ? grouped(static_cast<double>(wrong)) : percent_text(share));
}

void cost_row(Ui& ui, const RoutineCost& cost, const CostReading& most) {
  ImGui::TableNextRow();
  ImGui::TableNextColumn();
  name_cell(ui, cost);
  ImGui::TableNextColumn();
  if (cost.history.empty()) {
    text(cost.problem.empty() ? " –" : " no answer", cost.problem.empty() ? palette::dim : palette::error);
    return;
  }
  const CostReading reading = cost.recent();
  bar_cell(log_share(reading.ns_per_cast, most.ns_per_cast), palette::accent,
           duration_text(reading.ns_per_cast));
  if (reading.sampled) {
    ImGui::SameLine();
    right_text("sampled ", blend(palette::dim, palette::text, 0.5));
  }
  report::fact("cost " + cost.name,
               fmt::format("{} {} {}", reading.ns_per_cast, reading.missed, reading.extra));
  ImGui::TableNextColumn();
  std::vector<double> times;
  times.reserve(cost.history.size());
  for (const CostReading& past : cost.history) times.push_back(past.ns_per_cast);
  sparkline(times, std::max<std::size_t>(times.size(), 20), palette::accent);
  ImGui::TableNextColumn();
  bar_cell(reading.index_ms / most.index_ms, palette::stencil, duration_text(reading.index_ms * 1e6));
  ImGui::TableNextColumn();
  bar_cell(log_share(reading.tested_per_cast, most.tested_per_cast), palette::dim,
           grouped(reading.tested_per_cast));
  ImGui::TableNextColumn();
  error_cell(reading.missed, reading.true_hits, palette::missed);
  ImGui::TableNextColumn();
  error_cell(reading.extra, reading.true_hits, palette::extra);
}

void cost_table(Ui& ui) {
  const WithFont font(Font::small);
  CostReading most{.ns_per_cast = 1, .index_ms = 1e-6, .tested_per_cast = 1};
  for (const RoutineCost& cost : ui.meter.costs()) {
    const CostReading reading = cost.recent();
    for (const auto field :
         {&CostReading::ns_per_cast, &CostReading::index_ms, &CostReading::tested_per_cast}) {
      most.*field = std::max(most.*field, reading.*field);
    }
  }
  const double rows = static_cast<double>(ui.meter.costs().size() + 1);
  const double padding = (ImGui::GetContentRegionAvail().y / rows - ImGui::GetTextLineHeight()) / 2;
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding,
                      to_im(Vec2{pt(3), std::floor(std::clamp<double>(padding, 1, pt(6)))}));
  if (begin_table("costs", headings)) {
    for (const RoutineCost& cost : ui.meter.costs()) cost_row(ui, cost, most);
    ImGui::EndTable();
  }
  ImGui::PopStyleVar();
}

}  // namespace

void cost_panel(Ui& ui) {
  begin_child("cost", {std::min<double>(ImGui::GetContentRegionAvail().x * 0.65, pt(900)), 0});
  cost_table(ui);
  ImGui::EndChild();
  ImGui::SameLine(0, pt(18));
  begin_child("frames");
  frame_graph(ui);
  ImGui::EndChild();
}

}  // namespace hitgrid::sandbox
