#include "panels/shared/cast_layer.hpp"

#include <fmt/format.h>

#include "analysis/fight/cast_ground.hpp"
#include "analysis/inspect/agent_inspection.hpp"
#include "panels/kit/report.hpp"
#include "panels/shared/agent_layer.hpp"
#include "panels/shared/cast_handles.hpp"
#include "panels/shared/cast_paths.hpp"
#include "panels/shared/cast_shadows.hpp"
#include "render/crowd_layer.hpp"
#include "render/mark_thinner.hpp"
#include "render/outlines.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr std::size_t most_shadowed_casts = 40;
constexpr std::size_t most_marks = 30'000;
constexpr std::size_t most_load_outlines = 1000;
constexpr double echo_seconds = 0.6;

void draw_visited_cells(const Ui& ui, Sketch& sketch) {
  const LiveCast* live = ui.selected_live_cast();
  if (live == nullptr) return;
  const AgentIndex* index = ui.world.comparison().index_of_a();
  const bool of_a = index != nullptr && info_of(index->method().algorithm).indexed;
  if (!of_a) index = ui.world.comparison().index_of_b();
  if (index == nullptr || !info_of(index->method().algorithm).indexed) return;
  for (const Box& box : index->visited_cells(live->cast)) {
    sketch.fill(box, palette::good.faded(0.12));
    sketch.outline(box, palette::good.faded(0.4));
  }
  sketch.legend(
      {Mark::square, palette::good.faded(0.6), "Visited by " + (of_a ? ui.scene().a : ui.scene().b)});
}

// A logged cast lasts one step, which is too short to see.
void draw_echoes(const Ui& ui, Sketch& sketch) {
  const double now = ui.frame().time;
  for (const auto& [moment, index] : ui.world.timeline().casts_between(now - echo_seconds, now)) {
    const SceneCast& entry = ui.scene().casts[index];
    if (!io::maps_match(ui.camera.map, entry.map)) continue;
    const double age = now - moment;
    const double strength = std::max(0.0, 1 - age / echo_seconds);
    draw_shape(sketch, ground_of(entry.cast, ui.scene().walls_met(index, entry.map)),
               colour_of(entry).faded(0.6 * strength), colour_of(entry).faded(0.06 * strength));
  }
}

void draw_cast(const Ui& ui, Sketch& sketch, const LiveCast& live) {
  const Cast& cast = live.cast;
  const bool chosen = live.index == ui.cast;
  const bool lands = pose_of(cast).has_value();
  const PlacedShape placed = ground_of(cast);
  const SceneCast& entry = ui.scene().casts[live.index];
  const Colour line =
      dimmed_unless(chosen || sketch.camera().floor.shows_span(cast.elevation),
                    lands ? colour_of(entry).faded(chosen ? 1 : 0.7) : palette::error.faded(0.7));
  const bool shadowed = (chosen || ui.frame().casts.size() <= most_shadowed_casts) &&
                        draw_lit_part(sketch, ui.scene(), live, line, chosen ? 2 : 1.4);
  draw_shape(sketch, placed, shadowed ? line.faded(0.3) : line, {}, shadowed ? 1 : chosen ? 2 : 1.4);
  if (live.true_shape)
    draw_shape(sketch, PlacedShape(*live.true_shape, landing_of(cast)), line, {}, chosen ? 2 : 1.4);
  draw_cast_path(ui, sketch, live, line);
  if (cast.forward_offset != 0) sketch.dashes(landing_point(cast), placed.pose().origin, line.faded(0.6));
  if (cast.aim) sketch.dashes(cast.position, *cast.aim, line.faded(0.6));
  if (cast.aim && cast.range) draw_circle(sketch, cast.position, *cast.range, palette::dim.faded(0.45));
  if (sketch.is_clear(cast.position, {8, 8})) sketch.mark(cast.position, Mark::diamond, line, 5);
  if (length(placed.bounds().size()) < sketch.span(40) && cast.stencil == nullptr && lands) return;
  sketch.label({.at = cast.position,
                .text = title_of(entry) + (lands ? "" : ": out of range"),
                .colour = entry.colour ? colour_of(entry).faded(chosen ? 1 : 0.8)
                          : chosen     ? palette::text
                                       : palette::dim,
                .nudge = {0, 19},
                .small = true,
                .boxed = true,
                .rank = chosen ? 21 : 20});
}

void draw_verdicts(const Ui& ui, Sketch& sketch, std::vector<Slot> LiveCast::* list, Mark mark,
                   Colour colour) {
  const Frame& frame = ui.frame();
  std::size_t marks = 0;
  for (const LiveCast& live : frame.casts) marks += (live.*list).size();
  MarkThinner thinner(sketch, marks);
  std::size_t drawn = 0;
  for (const LiveCast& live : frame.casts) {
    // With an agent under inspection, only the selected cast's verdicts are at full strength.
    const bool aside = ui.agent && ui.cast && live.index != ui.cast;
    if (!ui.shows_cast(live)) continue;
    for (const Slot slot : live.*list) {
      if (!ui.shows_agent(slot) || !sketch.camera().visible().contains(frame.agents[slot].position)) continue;
      const Agent& agent = frame.agents[slot];
      const double least = frame.agents.size() <= most_named_agents ? 4.0 : sketch.span(1) > 4 ? 1.2 : 2.2;
      const double radius = std::max(mark_radius(sketch, agent), least);
      if (thinner.hides(agent.position, radius)) continue;
      if (++drawn > most_marks) return;
      const Mark own = list == &LiveCast::both && is_spared(ui.scene(), live, slot) ? Mark::ring : mark;
      sketch.mark(agent.position, own,
                  dimmed_unless(sketch.camera().floor.shows_span(agent.elevation, agent.height), colour)
                      .faded(aside ? 0.55 : 1),
                  own == Mark::disc ? radius + 0.3 : radius * 1.2 + 2);
    }
  }
}

void add_verdicts_to_legend(const Ui& ui, Sketch& sketch) {
  const Scene& scene = ui.scene();
  const bool painted =
      std::ranges::any_of(ui.frame().casts, [](const LiveCast& live) { return live.true_shape.has_value(); });
  sketch.legend({Mark::disc, palette::both, scene.b_off ? "Hit" : "Hit by both"});
  if (scene.b_off && !painted) return;
  const auto spares = [&](const LiveCast& live) { return !scene.casts[live.index].spared.empty(); };
  if (scene.b == recorded_answers && std::ranges::any_of(ui.frame().casts, spares))
    sketch.legend({Mark::ring, palette::both, "Spared"});
  const Routine* a = ui.routines.find(scene.a);
  const bool a_is_right =
      a != nullptr && a->kind == RoutineKind::exact && scene.walls.lines_a == TileLine::exact;
  sketch.legend({Mark::ring, palette::missed,
                 painted      ? "Missed"
                 : a_is_right ? "Missed by B"
                              : "Hit by A only"});
  sketch.legend({Mark::cross, palette::extra,
                 painted      ? "Wrongly hit"
                 : a_is_right ? "Wrongly hit by B"
                              : "Hit by B only"});
}

}  // namespace

std::string title_of(const SceneCast& cast) {
  return cast.name.empty() ? fmt::format("{} {}", info_of(cast.cast.shape.kind).name, io::to_text(cast.id))
                           : cast.name;
}

Colour colour_of(const SceneCast& cast) { return cast.colour ? Colour::rgb(*cast.colour) : palette::outline; }

std::string gap_text(double gap, int digits) {
  const double rounded = std::round(gap * 1e11) / 1e11 + 0.0;
  return std::abs(gap) >= 999.5 ? fmt::format("{:.{}f}", gap, std::max(0, digits - 4))
                                : fmt::format("{:.{}g}", rounded, digits);
}

std::vector<Vec2> agents_to_keep_clear(const Ui& ui) {
  const Frame& frame = ui.frame();
  std::vector<Vec2> places;
  if (const Agent* agent = ui.selected_agent()) places.push_back(agent->position);
  if (frame.agents.size() > most_named_agents) return places;
  for (Slot slot = 0; slot < frame.agents.size(); ++slot) {
    if (ui.shows_agent(slot)) places.push_back(frame.agents[slot].position);
  }
  return places;
}

void CastLayer::draw_under(Ui& ui, Sketch& sketch) {
  for (const Vec2 place : agents_to_keep_clear(ui)) sketch.keep_clear(place);
  const bool cells_shown = ui.layer("Stencil cells", true);
  const CellSize cell = ui.scene().grid.cell;
  bool any_cells = false;
  for (const LiveCast& live : ui.frame().casts) {
    const std::optional<Pose> pose = pose_of(live.cast);
    if (!pose || !ui.shows_cast(live)) continue;
    const CellSet* cells =
        cells_shown || live.cast.stencil != nullptr ? preview_.cells_of(live.cast, ui.scene()) : nullptr;
    if (cells != nullptr) {
      draw_cells(sketch, *cells, cell_of(pose->origin, cell), cell, palette::stencil.faded(0.85),
                 palette::stencil.faded(0.2));
      any_cells = true;
    } else {
      draw_shape(sketch, ground_of(live.cast, ui.scene().walls_met(live.index, live.map)), {},
                 colour_of(ui.scene().casts[live.index])
                     .faded(ui.scene().walls_met(live.index, live.map) != nullptr ? 0.025 : 0.06));
    }
  }
  if (ui.scene().is_log() || (!ui.frame().casts.empty() && !is_fight(ui.scene())))
    sketch.legend({{}, palette::outline, "True shape"});
  if (any_cells) sketch.legend({Mark::square, palette::stencil.faded(0.7), "Stencil"});
  if (ui.layer("Cells that the query visited", false)) draw_visited_cells(ui, sketch);
}

void CastLayer::draw_over(Ui& ui, Sketch& sketch) {
  const Frame& frame = ui.frame();
  if (ui.layer("The crowd's own casts", false)) {
    for (std::size_t index = 0; index < std::min(frame.load.size(), most_load_outlines); ++index) {
      const Cast& cast = frame.load[index];
      draw_shape(sketch, ground_of(cast), palette::dim.faded(0.35), {}, 1);
    }
  }
  draw_echoes(ui, sketch);
  draw_cast_uses(ui, sketch);
  for (const LiveCast& live : frame.casts) {
    if (ui.shows_cast(live)) draw_cast(ui, sketch, live);
  }
  draw_verdicts(ui, sketch, &LiveCast::both, Mark::disc, palette::both);
  draw_verdicts(ui, sketch, &LiveCast::missed, Mark::ring, palette::missed);
  draw_verdicts(ui, sketch, &LiveCast::extra, Mark::cross, palette::extra);
  draw_verdicts(ui, sketch, &LiveCast::missed_by_cells, Mark::ring, palette::missed);
  draw_verdicts(ui, sketch, &LiveCast::added_by_cells, Mark::cross, palette::extra);
  draw_agent_names(ui, sketch);
  // In a log most steps have no cast, and the legend would flicker.
  if (!frame.casts.empty() || ui.scene().is_log() || is_fight(ui.scene())) add_verdicts_to_legend(ui, sketch);
}

}  // namespace hitgrid::sandbox
