#include "panels/areas/area_drawer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "panels/kit/charts.hpp"
#include "panels/kit/fields.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/words.hpp"

namespace hitgrid::sandbox {
namespace {

void heading(std::string_view words) {
  const WithFont font(Font::strong);
  ImGui::AlignTextToFramePadding();
  text(words);
}

std::string crossing_text(const Ui& ui, const Crossing& crossing) {
  return fmt::format("{} {} {}",
                     crossing.agent ? "Agent " + io::to_text(ui.scene().id_of(*crossing.agent)) : "Walker",
                     crossing.entered ? "entered" : "left", crossing.name);
}

std::string finding_text(const AreaMap& map, const AreaFinding& finding) {
  const std::string name = title_of(map, finding.area);
  return finding.other == no_area ? name : name + " and " + title_of(map, finding.other);
}

void problem_choice(const Ui& ui, AreaPanelState& state, const std::vector<AreaFinding>& findings) {
  const std::string all = counted(findings.size(), "finding");
  const std::optional<AreaProblem> chosen = state.listed_problem;
  const std::string part = fmt::format("{} of {}", grouped(static_cast<double>(state.listed.size())),
                                       grouped(static_cast<double>(findings.size())));
  const std::string shown = chosen                        ? fmt::format("{}: {}", name_of(*chosen), part)
                            : state.finding_query.empty() ? all
                                                          : part;
  ImGui::SetNextItemWidth(shared_width(1));
  if (!begin_choice("##Problem", shown)) return;
  std::map<AreaProblem, double> counts;
  for (const AreaFinding& finding : findings) ++counts[finding.problem];
  if (list_row(-1, all, !chosen)) state.list_findings(ui, std::nullopt);
  for (const auto& [problem, count] : counts) {
    if (list_row(static_cast<int>(problem), name_of(problem), problem == chosen, grouped(count)))
      state.list_findings(ui, problem);
  }
  ImGui::EndCombo();
}

void finding_list(Ui& ui, AreaPanelState& state) {
  const auto [findings, busy, error] = state.analysis.findings();
  heading("Checker");
  if (findings == nullptr) {
    paragraph(busy ? "Checking…" : error, busy ? palette::dim : palette::error);
    return;
  }
  report::fact("findings", std::to_string(findings->size()));
  ImGui::SameLine();
  if (findings->empty()) {
    right_text("no findings", palette::good);
    hint(ui.scene().areas.scanline
             ? "No outline crosses itself, is empty, repeats or partly overlaps another, or is missing from "
               "the table."
             : "No outline crosses itself, is empty, or repeats or partly overlaps another.");
    return;
  }
  problem_choice(ui, state, *findings);
  const WithFont font(Font::small);
  if (search_field("##Filter findings", state.finding_query, "Filter by name or class"))
    state.list_findings(ui, state.listed_problem);
  report::fact("findings listed", std::to_string(state.listed.size()));
  begin_child("findings");
  if (state.listed.empty()) hint("No finding is about an area of that name, class or id.");
  visible_rows(state.listed.size(), [&](std::size_t index) {
    const AreaFinding& finding = state.listed[index];
    const std::string words = finding_text(current_map(ui), finding);
    if (list_row(static_cast<int>(index), words, index == state.finding, name_of(finding.problem),
                 palette::missed))
      go_to_finding(ui, state, index);
    report::item(fmt::format("finding {}", index + 1));
  });
  ImGui::EndChild();
}

void cost_table(const Ui& ui, const AreaPanelState& state) {
  const IndexedMap& indexed = *area_system(ui).indexed();
  const TimedTable* built = state.analysis.timed_table().value;
  const std::array<double, 3> exact{state.analysis.meter().exact_ns(),
                                    static_cast<double>(indexed.map.memory_bytes()), indexed.build_ms * 1e6};
  std::array<double, 3> scanline{};
  if (built != nullptr)
    scanline = {state.analysis.meter().scanline_ns(), static_cast<double>(built->table.memory_bytes()),
                built->build_ms * 1e6};
  if (!ImGui::BeginTable("lookups", 4, ImGuiTableFlags_SizingStretchSame)) return;
  for (const char* title : {"", " A lookup", " Memory", " To build"}) {
    ImGui::TableNextColumn();
    text(title, palette::dim);
  }
  tooltip(
      "Lookups are timed on random points of the map's box, between frames. The table is built from the "
      "index.");
  const auto row = [&](const char* name, const std::array<double, 3>& costs, bool in_use) {
    ImGui::TableNextColumn();
    text(name, in_use ? palette::text : palette::dim);
    for (std::size_t column = 0; column < costs.size(); ++column) {
      ImGui::TableNextColumn();
      const double cost = costs[column];
      const std::string words = column == 1 ? bytes_text(cost) : duration_text(cost);
      bar_cell(cost > 0 ? cost / std::max(exact[column], scanline[column]) : 0,
               column == 1 ? palette::stencil : palette::accent, cost > 0 ? words : "–");
    }
    report::fact(fmt::format("lookup {}", name), fmt::format("{} {}", costs[0], costs[1]));
  };
  row("exact", exact, !ui.scene().areas.scanline);
  row("scanline", scanline, ui.scene().areas.scanline);
  ImGui::EndTable();
}

void row_under_cursor(const Ui& ui, const ScanlineTable& table) {
  constexpr std::size_t most_named = 8;
  if (!ui.hovering) {
    hint("Point at the map to see the runs that its row stores.");
    return;
  }
  const Cell cell = cell_of(ui.input.mouse, table.cell());
  const std::vector<AreaRun> runs = table.runs(cell.y);
  // A long row is shown from just before the cursor.
  const auto passed =
      static_cast<std::size_t>(std::ranges::upper_bound(runs, cell.x, {}, &AreaRun::column) - runs.begin());
  const std::size_t first = runs.size() > most_named && passed > 2 ? passed - 2 : 0;
  std::string words = fmt::format("Row {}, {}", cell.y, counted(runs.size(), "run"));
  if (!runs.empty()) words += first > 0 ? ", by first column: …, " : ", by first column: ";
  for (std::size_t run = first; run < std::min(runs.size(), first + most_named); ++run)
    words += fmt::format("{}{} {}", run > first ? ", " : "", runs[run].column,
                         title_of(current_map(ui), runs[run].area));
  paragraph(words + (runs.size() > first + most_named ? ", …" : ""));
  report::fact("row", words);
}

void lookup_panel(Ui& ui, const AreaPanelState& state) {
  heading("Lookup");
  for (const bool scanline : {false, true}) {
    ImGui::SameLine();
    if (tab_button(scanline ? "scanline" : "exact", scanline == ui.scene().areas.scanline))
      use_scanline(ui, scanline);
    tooltip(scanline ? "Answers for the centre of the point's cell, from a table of runs (L)"
                     : "Answers for the point itself (L)");
  }
  const ScanlineTable* table = state.analysis.table();
  if (table != nullptr) {
    const double share = state.analysis.meter().differing_share();
    ImGui::SameLine();
    right_text("differ on " + percent_text(share), share > 0 ? palette::extra : palette::dim);
    tooltip(fmt::format("The share of random points of the map's box. The table has {} and {}.",
                        counted(table->row_count(), "row"), counted(table->run_count(), "run")));
  }
  const WithFont font(Font::small);
  cost_table(ui, state);
  if (table != nullptr) {
    row_under_cursor(ui, *table);
  } else {
    const MapResult<TimedTable> built = state.analysis.timed_table();
    paragraph(built.busy ? "Building the table…" : built.error, built.busy ? palette::dim : palette::error);
  }
}

}  // namespace

void go_to_finding(Ui& ui, AreaPanelState& state, std::size_t index) {
  if (state.listed.empty()) return;
  index %= state.listed.size();
  const AreaFinding& finding = state.listed[index];
  const AreaMap& map = current_map(ui);
  if (finding.area >= map.areas().size()) return;
  state.select(ui, finding.area);
  state.finding = index;
  double size = length(map.bounds(finding.area).size());
  if (finding.other < map.areas().size()) size = std::min(size, length(map.bounds(finding.other).size()));
  ui.fly_to(Box{finding.spot, finding.spot}.grown(std::max(size * 0.4, ui.scene().grid.cell.height)));
}

void AreaDrawer::event_log(Ui& ui, AreaPanelState& state) {
  const AreaSetup& setup = ui.scene().areas;
  const bool followed = setup.walker || setup.alarm;
  const bool everyone = everyone_ || !followed;
  heading("Events");
  if (followed) {
    ImGui::SameLine();
    if (tab_button(setup.alarm && setup.alarm->agent ? "followed" : "walker", !everyone)) everyone_ = false;
  }
  ImGui::SameLine();
  if (tab_button("everyone", everyone)) everyone_ = true;

  const WithFont font(Font::small);
  const CrossingLog& log = everyone ? state.occupancy.log() : area_system(ui).log();
  begin_child("log", {0, -ImGui::GetTextLineHeightWithSpacing()});
  if (log.empty()) hint("Nobody has crossed a border yet.");
  visible_rows(log.size(), [&](std::size_t index) {
    const Crossing& crossing = log[log.size() - 1 - index];
    const std::string words = crossing_text(ui, crossing);
    report::fact("event", words);
    const std::string time =
        fmt::format("{:.2f} s", ui.frame().time -
                                    static_cast<double>(ui.frame().step - crossing.step) / steps_per_second);
    if (!list_row(static_cast<int>(index), words, false, time)) return;
    state.select(ui, current_map(ui).find(crossing.area));
    ui.agent = crossing.agent;
    ui.playback.playing = false;
    ui.later([&ui, step = crossing.step] { ui.world.seek(step); });
  });
  ImGui::EndChild();
  const std::size_t elsewhere = state.occupancy.on_other_maps();
  std::string cost = counted(ui.frame().agents.size() - elsewhere, "agent") + " tracked";
  if (elsewhere > 0) cost += fmt::format(", {} on other maps", grouped(static_cast<double>(elsewhere)));
  if (elsewhere == 0 && state.occupancy.update_ms() > 0)
    cost += " in " + duration_text(state.occupancy.update_ms() * 1e6);
  text(cost, palette::dim);
  tooltip(fmt::format("{} events a step. Click an event to rewind to it.",
                      grouped(state.occupancy.events_per_step())));
}

void AreaDrawer::show(Ui& ui, AreaPanelState& state) {
  const double width = ImGui::GetContentRegionAvail().x - pt(2 * 20);
  begin_child("events", {width * 0.29, 0});
  event_log(ui, state);
  ImGui::EndChild();
  ImGui::SameLine(0, pt(20));
  begin_child("checker", {width * 0.32, 0});
  finding_list(ui, state);
  ImGui::EndChild();
  ImGui::SameLine(0, pt(20));
  begin_child("lookup");
  lookup_panel(ui, state);
  ImGui::EndChild();
}

}  // namespace hitgrid::sandbox
