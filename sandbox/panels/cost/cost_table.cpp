#include "panels/cost/cost_table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "panels/kit/charts.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/tables.hpp"
#include "panels/kit/words.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr std::array<Heading, 7> headings{{
    {"Algorithm", 1.6F, "Click one to make it B; with Shift, A."},
    {"Tick (log scale)", 2.0F, "The upkeep and all casts. A quarter of a bar's column is a factor of 10."},
    {"Upkeep", 0.85F, "Bringing its index up to date after all agents have moved"},
    {"A cast", 0.85F, "The time of this step's casts, divided by their number"},
    {"Tested", 0.8F, "Agents looked at for one cast"},
    {"Missed", 0.75F, "The share of the true hits that it misses"},
    {"Extra", 0.75F, "Its wrong hits, as a share of the true hits"},
}};

void name_cell(Ui& ui, const RoutineCost& cost) {
  const Vec2 corner = from_im(ImGui::GetCursorScreenPos());
  const double width = ImGui::GetContentRegionAvail().x;
  if (ImGui::Selectable(("##" + cost.name()).c_str(), false, ImGuiSelectableFlags_SpanAllColumns)) {
    choose_routine(ui, ImGui::GetIO().KeyShift ? &Scene::a : &Scene::b, cost.algorithm);
  }
  report::item("cost " + cost.name());
  if (const Routine* routine = ui.routines.find(cost.algorithm))
    tooltip(cost.problem.empty() ? routine->summary : cost.problem);
  const std::string sides = std::string(cost.name() == ui.scene().side_name(&Scene::a) ? "A" : "") +
                            (!ui.scene().b_off && cost.name() == ui.scene().side_name(&Scene::b) ? "B" : "");
  ImDrawList& list = *ImGui::GetWindowDrawList();
  draw_text(list, corner, sides, palette::accent);
  draw_text(list, corner + Vec2{pt(18), 0}, elided(cost.name(), width - pt(18)),
            sides.empty() ? palette::dim : palette::text);
}

void error_cell(std::uint64_t wrong, std::uint64_t true_hits, Colour colour) {
  ImGui::TableNextColumn();
  const double share =
      static_cast<double>(wrong) / static_cast<double>(std::max<std::uint64_t>(1, true_hits));
  text(true_hits == 0 && wrong > 0 ? "some" : percent_text(share), wrong > 0 ? colour : palette::dim);
}

/// `dearest_ns` is 0 where there is too little to time.
void cost_row(Ui& ui, const RoutineCost& routine, double dearest_ns) {
  ImGui::TableNextRow();
  ImGui::TableNextColumn();
  name_cell(ui, routine);
  ImGui::TableNextColumn();
  if (!routine.measured()) {
    text(routine.problem.empty() ? " –" : " no answer",
         routine.problem.empty() ? palette::dim : palette::error);
    return;
  }
  const Cost cost = routine.cost();
  const HitCounts counts = routine.counts();
  report::fact("cost " + routine.name(),
               fmt::format("{} {} {}", cost.tick_ns(), counts.missed, counts.extra));
  if (dearest_ns > 0) {
    bar_cell(std::max(0.02, 1 + std::log10(cost.tick_ns() / dearest_ns) / 4), palette::accent,
             duration_text(cost.tick_ns()) + (routine.sampled ? ", from a sample" : ""));
  } else {
    text("too little to time", palette::dim);
  }
  for (const double ns : {cost.index_ns, cost.ns_per_cast}) {
    ImGui::TableNextColumn();
    text(dearest_ns > 0 && ns > 0 ? duration_text(ns) : "–");
  }
  ImGui::TableNextColumn();
  text(grouped(routine.tested_per_cast));
  error_cell(counts.missed, counts.true_hits(), palette::missed);
  error_cell(counts.extra, counts.true_hits(), palette::extra);
}

}  // namespace

void cost_table(Ui& ui) {
  ui.meter.want_all();
  const WithFont font(Font::small);
  double dearest_ns = 0;
  if (ui.meter.verdict(ui.scene()).rank != CostRank::too_little) {
    for (const RoutineCost& routine : ui.meter.costs())
      dearest_ns = std::max(dearest_ns, routine.cost().tick_ns());
  }
  const double rows = static_cast<double>(ui.meter.costs().size() + 1);
  const double padding = (ImGui::GetContentRegionAvail().y / rows - ImGui::GetTextLineHeight()) / 2;
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding,
                      to_im(Vec2{pt(3), std::floor(std::clamp<double>(padding, 1, pt(6)))}));
  if (begin_table("costs", headings)) {
    for (const RoutineCost& routine : ui.meter.costs()) cost_row(ui, routine, dearest_ns);
    ImGui::EndTable();
  }
  ImGui::PopStyleVar();
}

}  // namespace hitgrid::sandbox
