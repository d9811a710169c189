#include "panels/cost/cost_panel.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "panels/cost/cost_table.hpp"
#include "panels/cost/frame_graph.hpp"
#include "panels/cost/sweep_chart.hpp"
#include "panels/kit/charts.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/words.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr Colour upkeep_colour = palette::stencil;
constexpr Colour casts_colour = palette::accent;

struct TickBar {
  const char* side;
  const RoutineCost* routine;
};

void draw_tick_bars(std::span<const TickBar> bars) {
  double most = 0;
  for (const TickBar& bar : bars) most = std::max(most, bar.routine->cost().tick_ns());
  const Vec2 corner = from_im(ImGui::GetCursorScreenPos());
  const Vec2 room = from_im(ImGui::GetContentRegionAvail());
  double names = pt(150);
  for (const TickBar& bar : bars) names = std::max(names, pt(84) + text_width(bar.routine->name()));
  const auto rows = static_cast<double>(bars.size());
  const double height = std::clamp<double>(room.y - ImGui::GetTextLineHeightWithSpacing(), pt(22 + 18 * rows),
                                           pt(30 + 34 * rows));
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + static_cast<float>(names));
  const auto tick_words = [](double ns) { return ns > 0 ? duration_text(ns) : "0"; };
  const Plot plot("ticks", {std::max(1.0, room.x - names), height},
                  {.most = 1.06 * most, .words = tick_words}, {.most = rows});
  for (std::size_t row = 0; row < bars.size(); ++row) {
    const Cost cost = bars[row].routine->cost();
    const double top = rows - static_cast<double>(row) - 0.15;
    const double bottom = top - 0.7;
    fill_box(plot.list(), {plot.at(0, top), plot.at(cost.index_ns, bottom)}, upkeep_colour.faded(0.8));
    fill_box(plot.list(), {plot.at(cost.index_ns, top), plot.at(cost.tick_ns(), bottom)}, casts_colour);
    const double y = plot.at(0, (top + bottom) / 2).y - ImGui::GetTextLineHeight() / 2;
    const std::string total = duration_text(cost.tick_ns());
    const double total_x = corner.x + names - pt(8) - text_width(total);
    draw_text(plot.list(), {corner.x, y}, bars[row].side, palette::accent);
    draw_text(plot.list(), {corner.x + pt(16), y},
              elided(bars[row].routine->name(), total_x - corner.x - pt(20)), palette::text);
    draw_text(plot.list(), {total_x, y}, total, palette::text);
    report::fact(fmt::format("bar {}", bars[row].side), total);
  }
}

void tick_key(std::span<const TickBar> bars) {
  const WithFont font(Font::small);
  const auto part = [&](Colour colour, const std::string& name, double Cost::* ns) {
    std::string words = name;
    for (const TickBar& bar : bars) {
      words += fmt::format("{} {} {}", words == name ? ":" : ",", bar.side,
                           duration_text(bar.routine->cost().*ns));
    }
    swatch(Mark::square, colour);
    ImGui::SameLine(0, pt(4));
    text(words, palette::dim);
  };
  const TickSample& last = bars.front().routine->timer.samples.back();
  part(upkeep_colour, "Upkeep of " + counted(static_cast<std::size_t>(last.agents), "agent"),
       &Cost::index_ns);
  ImGui::SameLine(0, pt(16));
  part(casts_colour, counted(static_cast<std::size_t>(last.casts), "cast"), &Cost::casts_ns);
}

void verdict_page(Ui& ui) {
  const CostVerdict verdict = ui.meter.verdict(ui.scene());
  const std::string sentence = ui.meter.sentence(ui.world);
  {
    const WithFont font(Font::strong);
    paragraph(sentence);
  }
  report::fact("cost verdict", sentence);
  std::vector<TickBar> bars;
  for (const auto& [side, member] : {std::pair{"A", &Scene::a}, {"B", &Scene::b}}) {
    if (const RoutineCost* routine = ui.meter.timed(ui.scene(), member)) bars.push_back({side, routine});
  }
  if (verdict.rank == CostRank::too_little) {
    hint(
        "A tick this small is mostly the cost of calling. Open a larger scene, or sweep the number of "
        "agents.");
  }
  if (bars.empty()) return;
  draw_tick_bars(bars);
  if (bars.size() == 2) {
    tooltip(
        fmt::format("B takes {:.2f} times as long as A, and almost surely between {:.2f} and {:.2f}.\n"
                    "Each was timed {} times, in turns and on one thread. Within 10% counts as the same.",
                    verdict.ratio, verdict.low, verdict.high, bars[1].routine->timer.samples.size()));
  }
  tick_key(bars);
}

struct CostPage {
  const char* name;
  void (*show)(Ui&);
};

constexpr std::array<CostPage, 4> cost_pages{{{"A against B", verdict_page},
                                              {"All algorithms", cost_table},
                                              {"By agents", sweep_chart},
                                              {"Frame times", [](Ui& ui) { frame_graph(ui); }}}};

}  // namespace

void cost_panel(Ui& ui) {
  ImGuiStorage& storage = *ImGui::GetStateStorage();
  const ImGuiID key = ImGui::GetID("cost page");
  const auto chosen = static_cast<std::size_t>(storage.GetInt(key));
  const double tabs = pt(108);
  begin_child("cost", {std::max(1.0, ImGui::GetContentRegionAvail().x - tabs - pt(14)), 0});
  cost_pages.at(chosen).show(ui);
  ImGui::EndChild();
  ImGui::SameLine(0, pt(14));
  ImGui::BeginGroup();
  for (std::size_t page = 0; page < cost_pages.size(); ++page) {
    if (!tab_button(cost_pages[page].name, page == chosen, static_cast<float>(tabs))) continue;
    storage.SetInt(key, static_cast<int>(page));
    ui.stay_awake();
  }
  ImGui::EndGroup();
}

}  // namespace hitgrid::sandbox
