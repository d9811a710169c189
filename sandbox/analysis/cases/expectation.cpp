#include "analysis/cases/expectation.hpp"

#include <algorithm>

namespace hitgrid::sandbox {
namespace {

Box reach_of(const Cast& cast, CellSize cell) {
  const Pose pose = pose_of(cast).value_or(Pose{cast.aim.value_or(cast.position), 0});
  Box box = PlacedShape(cast.shape, pose).bounds();
  if (cast.stencil != nullptr) {
    const CellSet& cells = cast.stencil->at(pose.facing);
    box.include(box_of(cell_of(pose.origin, cell) + cells.min(), cell).min);
    box.include(box_of(cell_of(pose.origin, cell) + cells.max(), cell).max);
  }
  return box.grown(std::max(cell.width, cell.height));
}

// The stored agents are a subset of the scene's, so slots differ while ids do not.
Cast among(const Roster& agents, const ExpectedCast& expected, const Scene& scene) {
  Cast cast = expected.cast;
  for (Slot* slot : {&cast.caster, &cast.target}) {
    if (*slot == no_slot) continue;
    const io::Id id = scene.id_of(*slot);
    const auto found = std::lower_bound(agents.ids.begin(), agents.ids.end(), id);
    *slot =
        found != agents.ids.end() && *found == id ? static_cast<Slot>(found - agents.ids.begin()) : no_slot;
  }
  cast.stencil = scene.stencils.find(expected.stencil).get();
  if (cast.shape.kind == ShapeKind::stencil && cast.stencil == nullptr) {
    throw InputError("cast " + io::to_text(expected.id) + " uses the stencil \"" + expected.stencil +
                     "\", which the scene lacks");
  }
  return cast;
}

std::vector<std::vector<io::Id>> answers(const Scene& scene, const Expectation& expected,
                                         const Routine& routine) {
  const Roster nobody;
  const Roster& agents = expected.agents ? *expected.agents : nobody;
  std::vector<Cast> casts;
  casts.reserve(expected.casts.size());
  for (const ExpectedCast& cast : expected.casts) casts.push_back(among(agents, cast, scene));
  const std::unique_ptr<Solver> solver = routine.start(scene.grid);
  solver->assign(Frame{}.arrays(agents.agents), nullptr);
  solver->query(casts, {.sorted = true}, nullptr);
  std::vector<std::vector<io::Id>> hits(casts.size());
  for (std::size_t cast = 0; cast < casts.size(); ++cast) {
    for (const Slot slot : solver->hits(cast)) hits[cast].push_back(agents.ids[slot]);
  }
  return hits;
}

}  // namespace

std::vector<Slot> agents_around(const Cast& cast, const Frame& frame, CellSize cell) {
  const Box reach = reach_of(cast, cell);
  std::vector<Slot> slots;
  for (Slot slot = 0; slot < frame.agents.size(); ++slot) {
    const Agent& agent = frame.agents[slot];
    if (frame.exists(slot) && reach.grown(agent.body).contains(agent.position)) slots.push_back(slot);
  }
  return slots;
}

Expectation expectation_of(const Scene& scene, const Frame& frame) {
  constexpr std::size_t small_scene = 1000;  // Stored whole.
  std::vector<bool> stored(frame.agents.size(), frame.agents.size() <= small_scene);
  Expectation expected;
  for (const LiveCast& live : frame.casts) {
    const SceneCast& entry = scene.casts[live.index];
    expected.casts.push_back({entry.id, live.cast, entry.stencil, {}});
    for (const Slot slot : agents_around(live.cast, frame, scene.grid.cell)) stored[slot] = true;
  }
  if (expected.casts.empty()) return expected;

  Roster agents;
  for (Slot slot = 0; slot < frame.agents.size(); ++slot) {
    if (!stored[slot] || !frame.exists(slot)) continue;
    agents.ids.push_back(scene.id_of(slot));
    agents.agents.push_back(frame.agents[slot]);
  }
  expected.agents = std::make_shared<const Roster>(std::move(agents));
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
