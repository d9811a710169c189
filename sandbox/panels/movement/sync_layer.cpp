#include "panels/movement/sync_layer.hpp"

#include <fmt/format.h>

#include "panels/kit/report.hpp"
#include "render/crowd_layer.hpp"
#include "render/outlines.hpp"
#include "solvers/known_wrong.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr std::size_t most_tethers = 3000;

void draw_tether(Sketch& sketch, Vec2 truth, Vec2 believed, const PositionStyle& style, double opacity,
                 double radius) {
  sketch.line(truth, believed, style.colour.faded(opacity * 0.8));
  sketch.mark(believed, style.mark, style.colour.faded(opacity), radius);
}

void draw_everyone(const Ui& ui, Sketch& sketch, std::span<const Vec2> positions,
                   const PositionStyle& style) {
  const std::span<const Slot> slots = ui.world.system<SyncSystem>().sample().slots();
  const Box view = sketch.camera().visible();
  std::vector<std::pair<Vec2, Vec2>> tethers;
  for (Slot lane = 0; lane < std::min(slots.size(), positions.size()); ++lane) {
    if (!ui.frame().exists(slots[lane])) continue;
    const Vec2 truth = ui.frame().agents[slots[lane]].position;
    if (view.contains(truth) && distance(truth, positions[lane]) > sketch.span(2))
      tethers.emplace_back(truth, positions[lane]);
    if (tethers.size() > most_tethers) return;
  }
  const bool throng = tethers.size() > 300;
  for (const auto& [truth, believed] : tethers)
    draw_tether(sketch, truth, believed, style, throng ? 0.3 : 0.5, throng ? 1.5 : 2);
}

void draw_view(Sketch& sketch, const View& view, const Box& bounds) {
  const Colour line = palette::accent.faded(0.8);
  const Colour inside = palette::accent.faded(0.07);
  if (view.kind == ViewKind::circle) {
    draw_circle(sketch, bounds.centre(), view.radius, line, inside, 1.4);
    if (view.margin > 0) draw_circle(sketch, bounds.centre(), view.radius + view.margin, line.faded(0.4));
    return;
  }
  sketch.fill(bounds, inside);
  sketch.outline(bounds, line, 1.4);
  const Vec2 block{view.block.width, view.block.height};
  const Box own{bounds.min + block, bounds.max - block};
  for (const Vec2 corner : {own.min, own.max}) {
    sketch.line({corner.x, bounds.min.y}, {corner.x, bounds.max.y}, line.faded(0.5));
    sketch.line({bounds.min.x, corner.y}, {bounds.max.x, corner.y}, line.faded(0.5));
  }
  if (view.margin > 0) sketch.outline(own.grown(view.margin), line.faded(0.4));
}

// The ground that the agent can roam before it must send again.
void draw_leash(Sketch& sketch, const SyncPolicy& policy, Vec2 server) {
  const Colour colour = server_style.colour;
  if (policy.rule == SyncRule::cell)
    sketch.fill(box_of(cell_of(server, policy.cell), policy.cell), colour.faded(0.2));
  if (policy.rule == SyncRule::distance || policy.rule == SyncRule::reckoning)
    draw_circle(sketch, server, policy.distance, {}, colour.faded(0.2));
}

// A beat of dots shows the pace: they bunch in a freeze, and a jump has none.
void draw_trail(Sketch& sketch, const std::vector<TrailPoint>& trail, const PositionStyle& style) {
  constexpr std::int64_t beat = 6;
  for (std::size_t index = 1; index < trail.size(); ++index) {
    const Vec2 from = trail[index - 1].at.*style.position;
    const Vec2 to = trail[index].at.*style.position;
    const auto age = static_cast<double>(trail.back().step - trail[index].step) / trail_steps;
    const Colour colour = style.colour.faded(1 - 0.75 * age);
    if (from == to) continue;
    sketch.line(from, to, colour, 1.3);
    const bool hop = index < 2 || trail[index - 2].at.*style.position == from;
    if (hop || trail[index].step % beat == 0)
      sketch.mark(hop ? from : to, style.mark, colour, hop ? 2.8 : 1.6);
  }
}

void draw_stall(const Ui& ui, Sketch& sketch) {
  const double now = network_time(ui.frame().step);
  const double left = stall_end(ui.scene().movement.sync.network, now) - now;
  report::fact("stalled", left > 0 ? "yes" : "no");
  if (left <= 0) return;
  const Camera& camera = sketch.camera();
  sketch.label({.at = camera.to_world({camera.viewport.centre().x, camera.viewport.min.y}),
                .text = fmt::format("Stall: nothing reaches the server for {:.1f} s", left),
                .colour = palette::error,
                .nudge = {0, 20},
                .boxed = true,
                .rank = 90});
}

}  // namespace

void draw_sync_under(Ui& ui, Sketch& sketch, const ViewWatch& watch) {
  const SyncSetup& setup = ui.scene().movement.sync;
  const auto& sync = ui.world.system<SyncSystem>();
  if (!watch.bounds().empty()) draw_view(sketch, setup.view, watch.bounds());
  if (const std::optional<SyncedPosition> at = sync.position_of(ui.frame(), ui.agent.value_or(no_slot)))
    draw_leash(sketch, setup.policy, at->server);
  if (ui.layer("Everyone on the server", true))
    draw_everyone(ui, sketch, sync.network().server_positions(), server_style);
  if (ui.layer("Everyone as seen by others", false))
    draw_everyone(ui, sketch, sync.network().observed_positions(), observed_style);
}

void draw_sync_over(const Ui& ui, Sketch& sketch, const ViewWatch& watch) {
  const auto& sync = ui.world.system<SyncSystem>();
  const Frame& frame = ui.frame();
  draw_stall(ui, sketch);
  if (const std::optional<Box>& ground = sync.sample().ground()) {
    const auto corners = corners_of(*ground);
    for (std::size_t side = 0; side < corners.size(); ++side)
      sketch.dashes(corners[side], corners[(side + 1) % corners.size()], palette::missed, 1.5);
  }
  const std::vector<TrailPoint> trail = sync.trail(frame, ui.agent.value_or(no_slot));
  if (trail.empty()) {
    sketch.legend({server_style.mark, server_style.colour, server_style.name});
    return;
  }
  for (const Slot other : watch.seen()) {
    if (!frame.exists(other)) continue;
    const Agent& agent = frame.agents[other];
    sketch.mark(agent.position, Mark::ring, palette::accent.faded(watch.seen().size() > 100 ? 0.35 : 0.8),
                mark_radius(sketch, agent) + 1.2);
  }
  for (const PositionStyle& style : {true_style, observed_style, server_style}) {
    draw_trail(sketch, trail, style);
    sketch.legend({style.mark, style.colour, style.name});
  }
  for (const PositionStyle& style : {server_style, observed_style, true_style}) {
    const double radius = style.mark == Mark::diamond ? 6.5 : style.mark == Mark::square ? 5.5 : 4;
    sketch.mark(trail.back().at.*style.position, style.mark, palette::canvas, radius + 1.5);
    sketch.mark(trail.back().at.*style.position, style.mark, style.colour, radius);
  }
  sketch.legend({Mark::ring, palette::accent, "In its view"});
}

void draw_mistaken_positions(const Ui& ui, Sketch& sketch) {
  const Frame& frame = ui.frame();
  if (ui.scene().a == integer_slots_routine || ui.scene().b == integer_slots_routine) {
    for (Slot slot = 0; slot < std::min(frame.agents.size(), most_tethers); ++slot) {
      const Vec2 truth = frame.agents[slot].position;
      if (frame.exists(slot)) draw_tether(sketch, truth, in_integers(truth), server_style, 1, 3.5);
    }
    sketch.legend({server_style.mark, server_style.colour, "In integers"});
  }
  if (frame.a_uses_believed == frame.b_uses_believed) return;
  std::size_t drawn = 0;
  for (const LiveCast& live : frame.casts) {
    for (const std::vector<Slot>* differing : {&live.missed, &live.extra}) {
      for (const Slot slot : *differing) {
        if (!frame.exists(slot) || ++drawn > most_tethers) continue;
        draw_tether(sketch, frame.agents[slot].position, frame.believed[slot].position, server_style, 1, 2.5);
      }
    }
  }
}

}  // namespace hitgrid::sandbox
