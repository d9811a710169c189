#include "simulation/step/casting.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <hitgrid/geometry/angle.hpp>
#include <hitgrid/geometry/random.hpp>

namespace hitgrid::sandbox {
namespace {

// The most agents that the crowd's casts may test in a step, with an index and without.
constexpr double indexed_tests = 2e7;
constexpr double scanned_tests = 5e5;

Vec2 within_limits(Vec2 point) {
  return {std::clamp(point.x, -max_coordinate, max_coordinate),
          std::clamp(point.y, -max_coordinate, max_coordinate)};
}

Cast placed(const SceneCast& entry, const Scene& scene, const AgentPlacer& placer, const Frame& frame) {
  Cast cast = spun(entry.cast, entry.spin, frame.step);
  if (entry.anchor == Anchor::mouse)
    (cast.aim ? *cast.aim : cast.position) = within_limits(frame.input.mouse);
  if (entry.anchor == Anchor::agent && frame.exists(entry.rider)) {
    cast.position = frame.agents[entry.rider].position;
    cast.elevation = frame.agents[entry.rider].elevation;
    cast.facing = normal_facing(cast.facing + facing_of(placer.heading(scene, frame, entry.rider)));
    cast.caster = entry.rider;
  }
  if (frame.exists(entry.aim_at)) cast.aim = frame.agents[entry.aim_at].position;
  if (entry.caster_reach) cast.extra_reach = frame.exists(cast.caster) ? frame.agents[cast.caster].body : 0;
  return cast;
}

std::vector<Cast> skills_of(const Frame& frame) {
  std::vector<Cast> skills;
  for (const LiveCast& live : frame.casts) {
    if (live.cast.shape.kind != ShapeKind::target) skills.push_back(unplaced(live.cast));
  }
  if (!skills.empty()) return skills;
  return {{.shape = Shape::circle(100)}, {.shape = Shape::fan(150, 90)}, {.shape = Shape::rect(200, 60)}};
}

// The largest share of the crowd's ground that one of the skills covers.
double widest_share(const std::vector<Cast>& skills, const Scene& scene) {
  if (!scene.has_crowd()) return 1;
  const Vec2 ground = scene.crowd.bounds().size();
  double widest = 0;
  for (const Cast& skill : skills) {
    Vec2 size = PlacedShape(shape_in_force(skill), {}).bounds().grown(scene.crowd.body).size();
    Cell cells{1, 1};
    if (skill.stencil != nullptr) cells = cells + skill.stencil->at(0).max() - skill.stencil->at(0).min();
    size = size + Vec2{static_cast<double>(cells.x) * scene.grid.cell.width,
                       static_cast<double>(cells.y) * scene.grid.cell.height};
    widest = std::max(widest, size.x * size.y);
  }
  return std::min(1.0, widest / std::max(ground.x * ground.y, tolerance));
}

}  // namespace

Cast spun(Cast cast, double spin, std::int64_t steps) {
  if (spin != 0)
    cast.facing = normal_facing(cast.facing + spin * static_cast<double>(steps) / steps_per_second);
  return cast;
}

std::optional<LiveCast> place_cast(const Scene& scene, std::size_t index, const AgentPlacer& placer,
                                   const Frame& frame) {
  const SceneCast& entry = scene.casts[index];
  Cast cast = placed(entry, scene, placer, frame);
  if (cast.shape.kind == ShapeKind::stencil) {
    cast.stencil = scene.stencils.find(entry.stencil).get();
    if (cast.stencil == nullptr) return std::nullopt;
  }
  const bool on_riders_map = entry.map.blank() && entry.anchor == Anchor::agent;
  return LiveCast{.index = index, .cast = cast, .map = on_riders_map ? frame.map_of(entry.rider) : entry.map};
}

void place_casts(const Scene& scene, const Timeline& timeline, const AgentPlacer& placer,
                 std::optional<std::size_t> selected, Frame& frame) {
  frame.casts.clear();
  for (const std::size_t index : timeline.casts_at(frame.time)) {
    const SceneCast& entry = scene.casts[index];
    if (scene.solo && index != selected) continue;
    std::optional<LiveCast> live = place_cast(scene, index, placer, frame);
    if (!live) {
      frame.problem = fmt::format("Cast {} uses the stencil \"{}\", which this scene lacks.",
                                  io::to_text(entry.id), entry.stencil);
    } else if (!entry.schedule) {
      frame.casts.push_back(std::move(*live));
    }
  }
}

void place_load(const Scene& scene, bool scans, Frame& frame) {
  frame.load.clear();
  const auto agents = static_cast<double>(frame.agents.size());
  frame.load_wanted = static_cast<std::size_t>(std::round(scene.load * agents));
  if (frame.load_wanted == 0) return;

  const std::vector<Cast> skills = skills_of(frame);
  const double affordable =
      scans ? scanned_tests / agents : indexed_tests / (agents * widest_share(skills, scene) + 100);
  const std::size_t count = std::min(frame.load_wanted, static_cast<std::size_t>(affordable));
  Random random(Random(scene.crowd.seed).next() ^ Random(frame.step).next());
  for (std::size_t number = 0; number < count; ++number) {
    Cast cast = skills[number % skills.size()];
    cast.caster = random.below(frame.agents.size());
    cast.position = frame.agents[cast.caster].position;
    cast.elevation = frame.agents[cast.caster].elevation;
    cast.facing = random.between(0, 360);
    if (frame.exists(cast.caster)) frame.load.push_back(cast);
  }
}

}  // namespace hitgrid::sandbox
