#include "analysis/cases/expectation.hpp"

#include <algorithm>

#include "analysis/cases/scene_conversion.hpp"
#include "solvers/among_walls.hpp"

namespace hitgrid::sandbox {
namespace {

// The box within which any routine might count a hit: the shape or stencil, and a cell more.
Box candidate_box(const Cast& cast, CellSize cell) {
  const Pose pose = pose_of(cast).value_or(Pose{cast.aim.value_or(cast.position), 0});
  Box box = PlacedShape(cast.shape, pose).bounds();
  if (cast.stencil != nullptr) {
    const CellSet& cells = cast.stencil->at(pose.facing);
    box.include(box_of(cell_of(pose.origin, cell) + cells.min(), cell).min);
    box.include(box_of(cell_of(pose.origin, cell) + cells.max(), cell).max);
  }
  return box.grown(std::max(cell.width, cell.height));
}

Cast stored_cast(const AgentSource& agents, const ExpectedCast& expected, const Scene& scene) {
  Cast cast = cast_among(agents, scene, expected.cast);
  cast.stencil = scene.stencils.find(expected.stencil).get();
  if (cast.shape.kind == ShapeKind::stencil && cast.stencil == nullptr) {
    throw InputError("cast " + io::to_text(expected.id) + " uses the stencil \"" + expected.stencil +
                     "\", which the scene lacks");
  }
  return cast;
}

std::vector<std::vector<io::Id>> answers(const Scene& scene, const Expectation& expected,
                                         const Routine& routine) {
  const auto source = expected.agents ? expected.agents : make_source(io::Encounter{});
  const io::Encounter agents = source->encounter();
  std::vector<Cast> casts;
  casts.reserve(expected.casts.size());
  for (const ExpectedCast& cast : expected.casts) casts.push_back(stored_cast(*source, cast, scene));
  const std::unique_ptr<Solver> solver = routine.start(scene.grid);
  solver->assign(arrays_from(agents.agents), nullptr);
  const auto on_its_map = [&](std::size_t cast, Slot slot) {
    return agents.maps.empty() || io::maps_match(expected.casts[cast].map, agents.maps[slot]);
  };
  std::vector<const Walls*> walls;
  walls.reserve(casts.size());
  for (const ExpectedCast& cast : expected.casts)
    walls.push_back(scene.walls_while(cast.open_doors)->on(scene.wall_map(cast.map)));
  HitsAmongWalls found;
  found.query(*solver, casts, walls, {.accept = on_its_map, .sorted = true});
  std::vector<std::vector<io::Id>> hits(casts.size());
  for (std::size_t cast = 0; cast < casts.size(); ++cast) {
    for (const Slot slot : found[cast]) hits[cast].push_back(agents.ids[slot]);
  }
  return hits;
}

}  // namespace

std::vector<Slot> agents_around(const LiveCast& live, const Frame& frame, CellSize cell) {
  const Box reach = candidate_box(live.cast, cell);
  std::vector<Slot> slots;
  for (Slot slot = 0; slot < frame.agents.size(); ++slot) {
    const Agent& agent = frame.agents[slot];
    if (frame.exists_on(live.map, slot) && reach.grown(agent.body).contains(agent.position))
      slots.push_back(slot);
  }
  return slots;
}

Expectation expectation_of(const Scene& scene, const Frame& frame) {
  constexpr std::size_t small_scene = 1000;  // Stored whole.
  std::vector<bool> stored(frame.agents.size(), frame.agents.size() <= small_scene);
  Expectation expected;
  for (const LiveCast& live : frame.casts) {
    const SceneCast& entry = scene.casts[live.index];
    expected.casts.push_back({entry.id, live.cast, entry.stencil, {}, live.map, entry.open_doors});
    for (const Slot slot : agents_around(live, frame, scene.grid.cell)) stored[slot] = true;
  }
  if (expected.casts.empty()) return expected;

  std::vector<Slot> slots;
  for (Slot slot = 0; slot < frame.agents.size(); ++slot) {
    if (stored[slot] && frame.exists(slot)) slots.push_back(slot);
  }
  expected.agents = snapshot_of(scene, frame, std::move(slots));
  std::vector<std::vector<io::Id>> hits = answers(scene, expected, Routines().named("exact"));
  for (std::size_t cast = 0; cast < hits.size(); ++cast) expected.casts[cast].hits = std::move(hits[cast]);
  return expected;
}

std::vector<Difference> replay(const Scene& scene, const Expectation& expected, const Routine& routine) {
  const std::vector<std::vector<io::Id>> hits = answers(scene, expected, routine);
  std::vector<Difference> differences;
  for (std::size_t cast = 0; cast < hits.size(); ++cast) {
    const std::vector<io::Id>& wanted = expected.casts[cast].hits;
    std::vector<io::Id> changed;
    std::set_symmetric_difference(wanted.begin(), wanted.end(), hits[cast].begin(), hits[cast].end(),
                                  std::back_inserter(changed));
    for (const io::Id agent : changed) {
      differences.push_back(
          {expected.casts[cast].id, agent, std::binary_search(wanted.begin(), wanted.end(), agent)});
    }
  }
  return differences;
}

}  // namespace hitgrid::sandbox
