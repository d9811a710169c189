#include "analysis/inspect/sight_study.hpp"

#include <algorithm>
#include <hitgrid/hits/placed_cast.hpp>
#include <set>

#include "base/thread_pool.hpp"

namespace hitgrid::sandbox {
namespace {

std::vector<const TileGrid*> grids_in_the_way(const Scene& scene, const LiveCast& live) {
  std::vector<const TileGrid*> grids;
  const io::MapName map = scene.wall_map(live.map);
  for (const io::WallRecord& record : scene.walls.records()) {
    const Wall& wall = record.wall;
    if (wall.kind == WallKind::tiles && !wall.open && wall.blocks != Blocks::walking &&
        io::maps_match(record.map, map) && live.cast.elevation >= wall.min_z &&
        live.cast.elevation <= wall.max_z)
      grids.push_back(&wall.tiles);
  }
  return grids;
}

void compare_tile_lines(SightStudy& study, const Scene& scene, const Frame& frame, const LiveCast& live,
                        std::span<const Slot> slots) {
  constexpr std::size_t most_counted_lines = 200;
  const std::vector<const TileGrid*> grids = grids_in_the_way(scene, live);
  if (grids.empty() || live.cast.sight == Sight::none || live.cast.shape.kind == ShapeKind::shot) return;
  const Walls& walls = *scene.walls_met(live.index, live.map);
  const std::size_t stride = 1 + slots.size() / most_counted_lines;
  const std::size_t counted = (slots.size() + stride - 1) / stride;
  std::vector<std::vector<bool>> hits(study.by_line.size());
  thread_pool().run(study.by_line.size(), [&](std::size_t number) {
    TileLineResult& result = study.by_line[number];
    const auto rule = static_cast<TileLine>(number);
    for (std::size_t place = 0; place < slots.size(); ++place) {
      const Slot slot = slots[place];
      const Agent& agent = frame.agents[slot];
      hits[number].push_back(filter_ruling(live.cast, slot, agent, {.walls = &walls, .lines = rule}).hit());
      const LineOptions line{live.cast.elevation, rule};
      const bool seen = walls.in_sight(study.eye, agent.position, line);
      if (seen != walls.in_sight(agent.position, study.eye, line)) result.one_way.emplace_back(slot, seen);
      if (place % stride != 0) continue;
      result.tiles_per_line +=
          static_cast<double>(tiles_on_line(*grids.front(), study.eye, agent.position, rule).size()) /
          static_cast<double>(counted);
    }
  });
  const std::vector<bool>& truth = hits[static_cast<std::size_t>(TileLine::exact)];
  for (std::size_t number = 0; number < hits.size(); ++number) {
    for (std::size_t place = 0; place < slots.size(); ++place) {
      if (hits[number][place] != truth[place]) study.by_line[number].differing.push_back(slots[place]);
    }
  }
}

}  // namespace

SightStudy study_sight(const Scene& scene, const Frame& frame, const LiveCast& live) {
  SightStudy study;
  const Cast& cast = live.cast;
  const std::optional<Pose> pose = pose_of(cast);
  const Walls* walls = scene.walls_met(live.index, live.map);
  if (!pose || (walls == nullptr && cast.above == unbounded && cast.below == unbounded)) return study;
  if (cast.sight != Sight::none) study.eye = *Eyes(cast).begin();
  const Box bounds = PlacedShape(shape_in_force(cast), *pose).bounds().grown(tolerance);
  std::vector<Slot> within;
  for (Slot slot = 0; slot < frame.agents.size() && !study.cut_short; ++slot) {
    const Agent& agent = frame.agents[slot];
    if ((cast.stencil == nullptr && !bounds.grown(2 * agent.body).contains(agent.position)) ||
        !frame.exists_on(live.map, slot))
      continue;
    const Reason reason = ruling(cast, slot, agent, {scene.grid.cell, walls, scene.walls.lines_a}).reason;
    const bool hidden = reason == Reason::wall || reason == Reason::path_blocked;
    if (reason == Reason::too_high || reason == Reason::too_low) study.out_of_height.push_back(slot);
    if (hidden) study.hidden.push_back(slot);
    if (hidden || reason == Reason::none) within.push_back(slot);
    study.cut_short = within.size() >= SightStudy::most_agents;
  }
  study.lines = within.size();
  compare_tile_lines(study, scene, frame, live, within);
  return study;
}

std::vector<SightLine> sight_lines(const Scene& scene, const LiveCast& live, Slot slot, const Agent& agent,
                                   TileLine rule) {
  const Cast& cast = live.cast;
  const std::optional<Pose> pose = pose_of(cast);
  const Walls* walls = scene.walls_met(live.index, live.map);
  std::vector<SightLine> lines;
  if (!pose || walls == nullptr) return lines;
  const auto id_of = [&](const WallHit& hit) {
    return scene.walls_for(live.index)->record_of(scene.wall_map(live.map), hit.wall).id;
  };
  if (cast.shape.kind == ShapeKind::shot) {
    const Ruling found = ruling(cast, slot, agent, {.walls = walls});
    if (found.blocker.wall != no_wall)
      lines.push_back({found.eye, agent.position, found.blocker, id_of(found.blocker), {}});
    return lines;
  }
  if (cast.sight == Sight::path && cast.position != landing_point(cast))
    lines.push_back({.from = cast.position, .to = landing_point(cast)});
  for (const Vec2 eye : Eyes(cast)) lines.push_back({.from = eye, .to = agent.position});
  for (SightLine& line : lines) {
    line.blocker = walls->first_wall(line.from, line.to, {cast.elevation, rule});
    if (line.blocker) line.wall = id_of(*line.blocker);
    for (const TileGrid* grid : grids_in_the_way(scene, live)) {
      for (const Cell tile : tiles_on_line(*grid, line.from, line.to, rule))
        line.tiles.emplace_back(grid->box_of(tile), grid->solid(tile));
    }
  }
  return lines;
}

std::vector<double> floors_of(const Scene& scene, const Frame& frame) {
  constexpr std::size_t most_floors = 12;
  constexpr std::size_t most_sampled = 2000;
  std::set<double> floors;
  bool bounded = false;
  const auto add_range = [&](double min_z, double max_z) {
    if (min_z != -unbounded) floors.insert(min_z);
    bounded |= min_z != -unbounded || max_z != unbounded;
  };
  for (const LiveCast& live : frame.casts) floors.insert(live.cast.elevation);
  for (const io::WallRecord& record : scene.walls.records()) add_range(record.wall.min_z, record.wall.max_z);
  for (const Area& area : *scene.areas.list) add_range(area.min_z, area.max_z);
  for (const Agent& agent : scene.added) floors.insert(agent.elevation);
  for (std::size_t slot = 0; slot < frame.agents.size(); slot += 1 + frame.agents.size() / most_sampled) {
    if (frame.present[slot] != 0) floors.insert(frame.agents[slot].elevation);
  }
  if (floors.size() > most_floors) return {*floors.begin(), *floors.rbegin()};
  if (floors.size() < 2 && !bounded) return {};
  if (floors.empty()) floors.insert(0);
  return {floors.begin(), floors.end()};
}

}  // namespace hitgrid::sandbox
