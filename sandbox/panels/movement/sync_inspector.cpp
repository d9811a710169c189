#include "panels/movement/sync_inspector.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "panels/kit/charts.hpp"
#include "panels/kit/fields.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/words.hpp"
#include "panels/movement/sync_controls.hpp"
#include "panels/movement/sync_layer.hpp"
#include "panels/shared/cast_list.hpp"

namespace hitgrid::sandbox {
namespace {

double error_of(const SyncedPosition& at, const PositionStyle& style) {
  return distance(at.truth, at.*style.position);
}

void marked_row(Mark mark, Colour colour, std::string_view name, std::string_view value) {
  swatch(mark, colour);
  ImGui::SameLine();
  text(name);
  ImGui::SameLine();
  right_text(value, colour);
  report::fact(fmt::format("value {}", name), value);
}

void error_chart(const std::vector<TrailPoint>& trail) {
  double most = 0;
  for (const TrailPoint& point : trail)
    most = std::max({most, error_of(point.at, server_style), error_of(point.at, observed_style)});
  const Plot plot("errors", {0, pt(76)}, {.least = -network_time(trail_steps), .most = 0},
                  {.most = most > 0 ? most * 1.1 : 1, .words = exact_text});
  tooltip("How far off each has been over the last four seconds");
  for (const PositionStyle& style : {observed_style, server_style}) {
    std::vector<Vec2> errors;
    errors.reserve(trail.size());
    for (const TrailPoint& point : trail)
      errors.push_back({network_time(point.step - trail.back().step), error_of(point.at, style)});
    plot.line(errors, style.colour);
  }
}

void agent_section(Ui& ui) {
  if (ui.selected_agent() == nullptr) {
    section("No agent is selected");
    hint("Click one to see its three positions with their trails, and its view.");
    return;
  }
  section("Agent " + io::to_text(ui.scene().id_of(*ui.agent)));
  const std::vector<TrailPoint> trail = ui.world.system<SyncSystem>().trail(ui.frame(), *ui.agent);
  if (trail.empty()) {
    hint("It is outside the sample, so the server has its true position.");
    return;
  }
  const SyncedPosition& now = trail.back().at;
  marked_row(true_style.mark, true_style.colour, true_style.name,
             fmt::format("{:.1f}, {:.1f}", now.truth.x, now.truth.y));
  for (const PositionStyle& style : {server_style, observed_style}) {
    const double error = error_of(now, style);
    marked_row(style.mark, style.colour, style.name,
               (error < 100 ? fmt::format("{:.3g}", error) : grouped(error)) + " off");
  }
  trail.size() > 1 ? error_chart(trail) : hint("Its trails start once time passes.");
}

void seen_list(Ui& ui, const ViewWatch& watch) {
  const std::vector<Slot>& seen = watch.seen();
  const auto entered = std::ranges::count(watch.events(), true, &ViewWatch::Event::entered);
  const std::string summary =
      fmt::format("{}{}", watch.cut_short() ? "at least " : "", counted(seen.size(), "agent"));
  report::fact("in view", std::to_string(seen.size()));
  if (begin_choice("It sees", summary)) {
    const double row = ImGui::GetTextLineHeightWithSpacing() + pt(2);
    begin_child("seen", {pt(180), row * std::clamp(static_cast<double>(seen.size()), 1.0, 12.0)});
    bool chosen = false;
    visible_rows(seen.size(), [&](std::size_t index) {
      const Slot other = seen[index];
      if (!ui.frame().exists(other) || ui.selected_agent() == nullptr) return;
      const double gap = distance(ui.frame().agents[other].position, ui.selected_agent()->position);
      if (!list_row(static_cast<int>(other), "Agent " + io::to_text(ui.scene().id_of(other)), false,
                    fmt::format("{:.1f} away", gap)))
        return;
      ui.agent = other;
      chosen = true;
    });
    ImGui::EndChild();
    if (chosen) ImGui::CloseCurrentPopup();
    ImGui::EndCombo();
  }
  hint(fmt::format("{} entered and {} left in the last four seconds.", entered,
                   std::ssize(watch.events()) - entered));
}

void view_section(Ui& ui, const ViewWatch& watch) {
  SyncSetup sync = ui.scene().movement.sync;
  View& view = sync.view;
  section("View");
  enum_field("Kind", view.kind, {"circle", "3 by 3 blocks"});
  if (view.kind == ViewKind::circle) {
    number_field("View radius", view.radius, ui.camera.fine_step() * 5, 0);
  } else {
    size_fields("Block", view.block);
  }
  number_field("Margin", view.margin, ui.camera.fine_step(), 0);
  tooltip("Against flapping: who is in view stays so until this much farther out");
  std::int64_t bytes = sync.message_bytes;
  if (whole_field("Message (B)", bytes, 0, 65'535)) sync.message_bytes = static_cast<std::uint32_t>(bytes);
  tooltip("The bytes of one update to one agent in view");
  edit_sync(ui, "Change the view", sync);
  if (!watch.bounds().empty()) seen_list(ui, watch);
}

void casts_section(Ui& ui) {
  const Scene& scene = ui.scene();
  SyncSetup sync = scene.movement.sync;
  section("Casts");
  if (scene.casts.empty()) {
    if (button("Add a cast", true, -1)) add_cast_of(ui, ShapeKind::fan);
    return;
  }
  const std::vector<std::string> sources{"true positions", "the server's"};
  enum_field("A meets", sync.a_on_server, sources);
  enum_field("B meets", sync.b_on_server, sources);
  edit_sync(ui, "Change what casts meet", sync);

  if (scene.a != scene.b || scene.b_off || sync.a_on_server || !sync.b_on_server) {
    if (primary_button("Mark the hits that sync changes", true, -1)) {
      ui.edit("Compare with the server", [](Scene& edited) {
        edited.b = edited.a;
        edited.b_off = false;
        edited.movement.sync.a_on_server = false;
        edited.movement.sync.b_on_server = true;
      });
    }
    tooltip("Makes B the same routine as A, on the server's positions");
    return;
  }
  const auto total = [&](std::vector<Slot> LiveCast::* list) {
    std::size_t count = 0;
    for (const LiveCast& live : ui.frame().casts) count += (live.*list).size();
    return grouped(static_cast<double>(count));
  };
  marked_row(Mark::disc, palette::both, "Hit either way", total(&LiveCast::both));
  marked_row(Mark::ring, palette::missed, "Missed by the server", total(&LiveCast::missed));
  marked_row(Mark::cross, palette::extra, "Hit only on the server", total(&LiveCast::extra));
}

}  // namespace

void sync_inspector(Ui& ui, const ViewWatch& watch) {
  if (!ui.scene().movement.sync.on) {
    section("Sync is off");
    hint("It works on any scene: a crowd, a server's log or squads.");
    if (primary_button("Switch it on", true, -1)) switch_sync(ui, true);
    crowd_panel(ui);
    return;
  }
  agent_section(ui);
  view_section(ui, watch);
  casts_section(ui);
  if (ui.selected_agent() == nullptr) crowd_panel(ui);
}

}  // namespace hitgrid::sandbox
