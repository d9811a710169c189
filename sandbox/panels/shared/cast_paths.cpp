#include "panels/shared/cast_paths.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <hitgrid/hits/shot.hpp>

#include <utility>
#include "analysis/fight/cast_ground.hpp"
#include "panels/kit/report.hpp"
#include "panels/shared/cast_layer.hpp"
#include "panels/shared/cast_shadows.hpp"
#include "render/crowd_layer.hpp"
#include "render/outlines.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr std::size_t most_numbered_hits = 40;

void draw_chain_arc(Sketch& sketch, Vec2 from, Vec2 to, Colour colour) {
  constexpr int pieces = 12;
  const Vec2 way = to - from;
  Vec2 last = from;
  for (int piece = 1; piece <= pieces; ++piece) {
    const double share = static_cast<double>(piece) / pieces;
    const Vec2 next = from + way * share + Vec2{-way.y, way.x} * (0.8 * share * (1 - share));
    sketch.line(last, next, colour, 2.4);
    last = next;
  }
}

void draw_hit_order(Sketch& sketch, const Cast& cast, const std::vector<Vec2>& places, Colour colour) {
  const bool chain = cast.shape.kind == ShapeKind::chain;
  if (!chain && cast.shape.kind != ShapeKind::shot) return;
  Vec2 from = ground_of(cast).pose().origin;
  for (std::size_t number = 0; number < places.size(); ++number) {
    if (chain) draw_chain_arc(sketch, std::exchange(from, places[number]), places[number], colour);
    if (number >= most_numbered_hits) continue;
    sketch.label({.at = places[number],
                  .text = fmt::format("#{}", number + 1),
                  .colour = colour,
                  .nudge = {0, 17},
                  .small = true,
                  .rank = 26});
  }
}

void draw_wall_stop(Sketch& sketch, const Cast& shot, const Walls* walls, Colour colour) {
  const Flight flight(shot, walls);
  if (flight.stopped_by()) sketch.mark(flight.stopped_by()->point, Mark::cross, colour, 6);
}

void draw_use_ground(const Ui& ui, Sketch& sketch, const LiveCast& live, Colour line, double width) {
  const Cast& cast = live.cast;
  const PlacedShape ground = ground_of(cast, ui.scene().walls_met(live.index, live.map));
  if (cast.stencil != nullptr) {
    const CellSize cell = ui.scene().grid.cell;
    draw_cells(sketch, cast.stencil->at(ground.pose().facing), cell_of(ground.pose().origin, cell), cell,
               line, line.faded(0.15));
  } else if (draw_lit_part(sketch, ui.scene(), live, line, width)) {
    draw_shape(sketch, ground, line.faded(0.3), {}, 1);
  } else {
    draw_shape(sketch, ground, line, line.faded(0.14), width);
  }
}

void draw_telegraph(const Ui& ui, Sketch& sketch, const CastUse& use, Colour colour) {
  draw_use_ground(ui, sketch, use.live, colour.faded(0.8), 1.4);
  if (use.live.cast.stencil != nullptr || !pose_of(use.live.cast)) return;
  std::vector<Vec2> points;
  LiveCast filled = use.live;
  filled.cast.shape = filled_part(ground_of(filled.cast, ui.scene().walls_met(filled.index, filled.map)),
                                  use.progress, points)
                          .shape();
  filled.cast.extra_reach = 0;
  if (use.progress > 0) draw_use_ground(ui, sketch, filled, colour, 1);
}

void draw_flying_shot(const Ui& ui, Sketch& sketch, const CastUse& use, Colour colour) {
  const Cast& cast = use.live.cast;
  const PlacedShape ground = ground_of(cast, ui.scene().walls_met(use.live.index, use.live.map));
  const Vec2 centre = ground.to_world({use.flown, 0});
  sketch.line(ground.pose().origin, centre, colour.faded(0.5), 1.5);
  if (use.phase == Phase::flying)
    sketch.dashes(centre, ground.to_world({ground.shape().length, 0}), colour.faded(0.35));
  draw_circle(sketch, centre, cast.shape.radius, colour, colour.faded(0.6), 1.5);
  sketch.mark(centre, Mark::disc, colour, 2.5);
}

void draw_use_hits(const Ui& ui, Sketch& sketch, const CastUse& use, Colour colour, double strength) {
  std::vector<Vec2> places;
  for (const TimedHit& hit : use.hits) {
    if (!ui.frame().exists(hit.slot)) continue;
    const Agent& agent = ui.frame().agents[hit.slot];
    places.push_back(agent.position);
    sketch.mark(agent.position, Mark::disc, palette::both.faded(strength),
                std::max(mark_radius(sketch, agent), 4.5));
  }
  draw_hit_order(sketch, use.live.cast, places, colour);
}

}  // namespace

void draw_cast_path(const Ui& ui, Sketch& sketch, const LiveCast& live, Colour colour) {
  std::vector<Vec2> places;
  places.reserve(live.in_order.size());
  for (const Slot slot : live.in_order) places.push_back(ui.frame().agents[slot].position);
  draw_hit_order(sketch, live.cast, places, colour);
  if (live.cast.shape.kind == ShapeKind::shot)
    draw_wall_stop(sketch, live.cast, ui.scene().walls_met(live.index, live.map), colour);
}

void draw_cast_uses(const Ui& ui, Sketch& sketch) {
  for (const CastUse& use : ui.frame().uses) {
    const SceneCast& entry = ui.scene().casts[use.live.index];
    const double strength = use.phase == Phase::fading ? 1 - use.progress * use.progress : 1;
    const Colour colour = colour_of(entry).faded(strength);
    std::string words = title_of(entry);
    if (use.phase == Phase::fading && use.live.index == ui.cast)
      draw_shape(sketch, ground_of(use.live.cast), colour_of(entry).faded(0.3), {}, 1);
    if (use.phase == Phase::idle) {
      draw_shape(sketch, ground_of(use.live.cast), colour.faded(0.45), {}, 1.2);
      if (use.live.cast.stencil != nullptr) draw_use_ground(ui, sketch, use.live, colour.faded(0.4), 1);
    } else if (use.phase == Phase::winding_up) {
      draw_telegraph(ui, sketch, use, colour);
      words += fmt::format(" in {:.1f} s", use.lands_in);
    } else if (has_flight(use.live.cast)) {
      draw_flying_shot(ui, sketch, use, colour);
    } else {
      draw_use_ground(ui, sketch, use.live,
                      colour.faded(use.live.cast.shape.kind == ShapeKind::chain ? 0.3 : 1), 2);
    }
    draw_use_hits(ui, sketch, use, colour, strength);
    if (use.live.index == ui.cast && use.live.cast.aim)
      sketch.dashes(use.live.cast.position, *use.live.cast.aim, colour.faded(0.4));
    sketch.label({.at = use.live.cast.position,
                  .text = words,
                  .colour = colour,
                  .nudge = {0, 34},
                  .small = true,
                  .boxed = true,
                  .rank = use.phase == Phase::winding_up ? 22 : 19});
    report::fact("use of " + title_of(entry), fmt::format("{} {}", name_of(use.phase), use.hits.size()));
  }
}

}  // namespace hitgrid::sandbox
