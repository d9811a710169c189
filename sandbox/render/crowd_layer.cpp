#include "render/crowd_layer.hpp"

#include <algorithm>

#include "render/outlines.hpp"
#include "simulation/step/agents_in_view.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr std::size_t most_dots = 20'000;
constexpr std::size_t most_detailed = 1500;
constexpr std::size_t few = 150;
constexpr double largest_dot = 4.5;

std::array<Colour, 256> density_ramp() {
  std::array<Colour, 256> ramp{};
  for (std::size_t level = 1; level < ramp.size(); ++level) {
    const double share = static_cast<double>(level) / 255;
    ramp[level] = share < 0.5 ? blend(palette::agent.faded(0), palette::agent, 2 * share)
                              : blend(palette::agent, palette::text, 2 * share - 1);
  }
  return ramp;
}

void draw_density(Sketch& sketch, const Frame& frame) {
  // Bins are fixed to the ground, so that panning does not make them shimmer.
  const double side = std::exp2(std::ceil(std::log2(sketch.span(3))));
  const Box view = sketch.camera().visible();
  const Cell first = cell_of(view.min, {side, side});
  const Cell bins = cell_of(view.max, {side, side}) - first + Cell{1, 1};
  const Box ground{box_of(first, {side, side}).min, box_of(first + bins, {side, side}).min};
  const std::vector<std::uint32_t> counts =
      agents_in_bins(frame, sketch.camera().map, ground.min, side, bins);

  double occupied = 0;
  double total = 0;
  for (const std::uint32_t count : counts) {
    occupied += count > 0 ? 1 : 0;
    total += count;
  }
  // The usual density is a quiet grey, and only a throng is bright.
  const double levels_per_agent = 60 * occupied / std::max(total, 1.0);
  static const std::array<Colour, 256> ramp = density_ramp();
  auto picture =
      std::make_shared<Picture>(Picture{static_cast<int>(bins.x), static_cast<int>(bins.y), {}, false});
  picture->pixels.reserve(counts.size());
  for (const std::uint32_t count : counts) {
    picture->pixels.push_back(ramp[static_cast<std::size_t>(std::min(255.0, count * levels_per_agent))]);
  }
  sketch.picture(std::move(picture), ground);
  sketch.legend({Mark::square, palette::agent, "Density of agents"});
}

Colour colour_on_floor(const Sketch& sketch, const Agent& agent, Colour colour) {
  return dimmed_unless(sketch.camera().floor.shows_span(agent.elevation, agent.height), colour);
}

std::optional<Colour> team_colour(const Scene& scene, TeamColours& teams, Slot slot) {
  return scene.source && slot < scene.source->size() ? teams.of(scene.source->labels_of(slot).team)
                                                     : std::nullopt;
}

void draw_details(Sketch& sketch, const World& world, TeamColours& teams, const std::vector<Slot>& in_view) {
  for (const Slot slot : in_view) {
    const Agent& agent = world.frame().agents[slot];
    const Colour colour =
        colour_on_floor(sketch, agent, team_colour(world.scene(), teams, slot).value_or(palette::agent));
    if (agent.body > sketch.span(largest_dot)) {
      draw_circle(sketch, agent.position, agent.body, colour, colour.faded(0.25));
    }
    const Vec2 heading = world.heading(slot);
    sketch.line(agent.position, agent.position + heading * (agent.body + sketch.span(6)), colour, 1.2);
  }
}

}  // namespace

double mark_radius(const Sketch& sketch, const Agent& agent) {
  const double body = agent.body / sketch.span(1);
  return body > largest_dot ? 2.5 : std::max(1.2, body);
}

void draw_crowd(Sketch& sketch, const World& world, TeamColours& teams) {
  teams.update(world.scene().source);
  const Frame& frame = world.frame();
  const auto found = agents_in_view(frame, sketch.camera().map, sketch.camera().visible(), most_dots);
  if (!found) {
    draw_density(sketch, frame);
    return;
  }
  const std::vector<Slot>& in_view = *found;
  if (in_view.size() <= most_detailed && (sketch.span(1) < 0.8 || in_view.size() <= few)) {
    draw_details(sketch, world, teams, in_view);
  } else {
    for (const Slot slot : in_view) {
      const Agent& giant = frame.agents[slot];
      if (giant.body > sketch.span(3 * largest_dot))
        draw_circle(sketch, giant.position, giant.body, palette::agent);
    }
  }
  const bool sparse = in_view.size() <= few;
  const bool over_picture = !world.scene().walls.pictures.empty();
  const Colour plain = over_picture ? palette::text : sparse ? palette::dim : palette::agent;
  for (const Slot slot : in_view) {
    const Agent& agent = frame.agents[slot];
    const double radius = std::max(mark_radius(sketch, agent), sparse ? 3.0 : 0.0);
    if (over_picture)
      sketch.mark(agent.position, Mark::disc, colour_on_floor(sketch, agent, palette::canvas), radius + 1);
    const Colour colour = team_colour(world.scene(), teams, slot).value_or(plain);
    sketch.mark(agent.position, Mark::disc, colour_on_floor(sketch, agent, colour), radius);
  }
}

}  // namespace hitgrid::sandbox
