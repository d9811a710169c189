#include "panels/movement/policy_panel.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "panels/kit/charts.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/tables.hpp"
#include "panels/kit/words.hpp"
#include "panels/movement/sync_controls.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr std::array<Heading, 8> headings{{
    {"Policy", 1.35F, "Click one to use it. Each keeps the parameter that you last gave it."},
    {"Updates/s", 1.05F, "Positions sent to the server"},
    {"Messages/s", 1.2F, "Each update goes on to every agent in view"},
    {"Bytes/s", 1, "Messages times the size of one"},
    {"Error", 0.75F, "The mean distance from the true position to the server's, at your ping"},
    {"Worst", 0.75F, "The greatest such distance"},
    {"Hits lost", 0.9F, "The share of the true hits that the server's positions miss, at your ping"},
    {"Hits added", 1.05F, "Hits that only the server's positions give, as a share of the true hits"},
}};

std::string short_text(double value) {
  if (value >= 999'500) return fmt::format("{:.3g}M", value / 1e6);
  return value >= 999.5 ? fmt::format("{:.3g}k", value / 1e3) : fmt::format("{:.3g}", value);
}

std::string error_text(double error) { return error < 100 ? fmt::format("{:.2f}", error) : grouped(error); }

// A bar for the row's value against the greatest of all rows.
template <class Value, class Words>
void value_cell(const SyncFindings& found, const PolicyRow& row, Colour colour, const Value& value,
                const Words& words) {
  double most = 0;
  for (const PolicyRow& other : found.rows) most = std::max(most, value(other));
  ImGui::TableNextColumn();
  bar_cell(most > 0 ? value(row) / most : 0, colour, words(value(row)));
}

void policy_row(Ui& ui, const SyncFindings& found, const PolicyRow& row) {
  SyncSetup sync = ui.scene().movement.sync;
  const bool used = row.policy.rule == sync.policy.rule;
  const std::string name(name_of(row.policy.rule));
  ImGui::TableNextRow();
  ImGui::TableNextColumn();
  const Vec2 corner = from_im(ImGui::GetCursorScreenPos());
  const std::string words = elided(policy_text(row.policy), ImGui::GetContentRegionAvail().x);
  if (ImGui::Selectable(("##" + name).c_str(), used, ImGuiSelectableFlags_SpanAllColumns)) {
    sync.policy.rule = row.policy.rule;
    edit_sync(ui, "Change the policy", sync);
  }
  report::item("policy " + name);
  report::fact("policy " + name,
               fmt::format("{} {} {} {}", row.totals.updates, row.totals.messages, row.missed, row.extra));
  draw_text(*ImGui::GetWindowDrawList(), corner, words, palette::text);

  const auto messages = [&](const PolicyRow& of) { return found.per_second(of.totals.messages); };
  const auto of_hits = [&](double count) {
    return found.true_hits > 0 ? percent_text(count / static_cast<double>(found.true_hits))
           : count > 0         ? grouped(count)
                               : "–";
  };
  value_cell(
      found, row, palette::accent, [&](const PolicyRow& of) { return found.per_second(of.totals.updates); },
      grouped);
  value_cell(found, row, palette::accent, messages, grouped);
  value_cell(
      found, row, palette::accent, [&](const PolicyRow& of) { return messages(of) * sync.message_bytes; },
      bytes_text);
  value_cell(
      found, row, palette::stencil, [](const PolicyRow& of) { return of.totals.error_mean(); }, error_text);
  value_cell(
      found, row, palette::stencil, [](const PolicyRow& of) { return of.totals.error_max; }, error_text);
  value_cell(
      found, row, palette::missed, [](const PolicyRow& of) { return static_cast<double>(of.missed); },
      of_hits);
  value_cell(
      found, row, palette::extra, [](const PolicyRow& of) { return static_cast<double>(of.extra); }, of_hits);
}

void policy_table(Ui& ui, const SyncFindings& found) {
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, ImVec2{pt(3), pt(3)});
  if (begin_table("policies", headings)) {
    for (const PolicyRow& row : found.rows) policy_row(ui, found, row);
    ImGui::EndTable();
  }
  ImGui::PopStyleVar();
}

std::string loss_sentence(const SyncFindings& found, SyncRule rule) {
  if (found.true_hits == 0) return "No cast has hit anyone yet, so there are no hits to lose.";
  const PolicyRow& row = found.rows.at(static_cast<std::size_t>(rule));
  const auto share = [&](std::uint64_t hits) {
    return percent_text(static_cast<double>(hits) / static_cast<double>(found.true_hits));
  };
  return fmt::format("At a ping of {:.5g} ms, {} loses {} of the hits{}.", 2000 * found.latency,
                     policy_text(row.policy), share(row.missed),
                     found.latency > 0 ? "; with no ping, " + share(row.missed_without_latency) : "");
}

void growth_chart(const std::vector<CrowdPoint>& growth) {
  struct Series {
    const char* name;
    double CrowdPoint::* messages;
    Colour colour;
  };
  constexpr std::array<Series, 2> all_series{{{"to everyone", &CrowdPoint::messages_to_all, palette::error},
                                              {"to those in view", &CrowdPoint::messages, palette::accent}}};
  text("Messages a second, by agents on this ground", palette::dim);
  if (growth.empty()) return;
  const Plot plot("growth", {}, {.most = std::max(1.0, growth.back().agents * 1.03), .words = grouped},
                  {.most = std::max(1.0, growth.back().messages_to_all * 1.06), .words = short_text});
  const CrowdPoint* shown = &growth.back();
  if (plot.mouse()) {
    shown = &*std::ranges::min_element(growth, {}, [&](const CrowdPoint& point) {
      return std::abs(plot.at(point.agents, 0).x - plot.mouse()->x);
    });
  }
  Vec2 corner = plot.box().min + Vec2{pt(6), pt(3)};
  draw_text(plot.list(), corner, "With " + grouped(shown->agents) + ":", palette::text);
  for (const Series& series : all_series) {
    std::vector<Vec2> points{{0, 0}};
    for (const CrowdPoint& point : growth) {
      points.push_back({point.agents, point.*series.messages});
      plot.list().AddCircleFilled(to_im(plot.at(point.agents, point.*series.messages)),
                                  pt(&point == shown ? 3.5 : 2), series.colour.packed());
    }
    plot.line(points, series.colour);
    corner.y += ImGui::GetTextLineHeight() + pt(1);
    draw_text(plot.list(), corner, short_text(shown->*series.messages) + " " + series.name, series.colour);
  }
}

}  // namespace

std::string PolicyPanel::status(bool done) const {
  const std::string who = findings_.sampled
                              ? fmt::format("a sample of about {}", counted(SyncStudy::most_studied, "agent"))
                              : "the same movement";
  if (!done) return fmt::format("Measuring {}: {}", who, percent_text(findings_.progress));
  return fmt::format("{:.3g} s of {}, without stalls. {}.", findings_.seconds, who,
                     counted(findings_.true_hits, "true hit"));
}

void PolicyPanel::show(Ui& ui) {
  const SyncQuestion question{ui.world.shared_scene(), ui.frame().input.mouse};
  const bool done = study_.ask(question);
  if (!done) ui.stay_awake();
  if (done && !study_.answer()) {
    paragraph("The policies cannot be compared: " + study_.error(), palette::error);
    return;
  }
  // The old figures stay until there are new ones, so that the table does not blink.
  if (study_.question() == question && study_.answer() && study_.answer()->seconds > 0)
    findings_ = *study_.answer();
  report::fact("study", done ? "done" : "running");
  const WithFont font(Font::small);
  begin_child("table", {std::min<double>(ImGui::GetContentRegionAvail().x * 0.66, pt(900)), 0});
  const std::string loss = loss_sentence(findings_, ui.scene().movement.sync.policy.rule);
  report::fact("hits lost", loss);
  text(elided(loss, ImGui::GetContentRegionAvail().x));
  tooltip("The ping is twice the latency, which is one way.");
  policy_table(ui, findings_);
  text(elided(status(done), ImGui::GetContentRegionAvail().x),
       findings_.sampled ? palette::missed : palette::dim);
  ImGui::EndChild();
  ImGui::SameLine(0, pt(18));
  begin_child("chart");
  growth_chart(findings_.growth);
  ImGui::EndChild();
}

}  // namespace hitgrid::sandbox
