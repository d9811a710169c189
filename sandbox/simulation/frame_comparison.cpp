#include "simulation/frame_comparison.hpp"

#include <algorithm>

#include "document/stencil_design.hpp"
#include "simulation/step/crowd_blocks.hpp"
#include "solvers/log_shots.hpp"

namespace hitgrid::sandbox {
namespace {

/// Whom a log's shot hits, first to last, as its agents move on. Nothing for any other cast.
std::optional<std::vector<Slot>> hits_in_flight(const Scene& scene, const LiveCast& live) {
  const std::optional<double> start = scene.moment_of(scene.casts[live.index]);
  if (!start || !scene.is_log() || !has_flight(live.cast)) return std::nullopt;
  const std::span<const io::Track> tracks = scene.source->tracks();
  std::vector<Slot> slots;
  for (Slot slot = 0; slot < tracks.size(); ++slot) {
    if (!scene.removed.contains(slot)) slots.push_back(slot);
  }
  const std::vector<Touch> touches =
      LogShot(live.cast, *start, live.map, scene.walls_met(live.index, live.map)).hits(tracks, slots);
  slots.resize(touches.size());
  std::ranges::transform(touches, slots.begin(), &Touch::slot);
  return slots;
}

/// Leaving out those is no fault of the server's, so it agrees with A on them. All lists are sorted.
void forgive_spared(std::span<const Slot> spared, const std::vector<Slot>& of_a, std::vector<Slot>& answers) {
  if (spared.empty()) return;
  std::erase_if(answers, [&](Slot slot) { return std::ranges::binary_search(spared, slot); });
  std::ranges::set_intersection(spared, of_a, std::back_inserter(answers));
  std::ranges::sort(answers);
}

}  // namespace

void FrameComparison::Side::choose(const std::string& routine, const Scene& scene, const Routines& routines) {
  if (solver && routine == name && scene.grid == grid) return;
  name = routine;
  grid = scene.grid;
  solver = nullptr;
  if (name != recorded_answers) solver = routines.named(name).start(grid);
}

std::vector<Slot> FrameComparison::Side::sorted_hits(const Scene& scene, const Frame& frame,
                                                     std::size_t cast) const {
  if (name == recorded_answers) return scene.casts[frame.casts[cast].index].answers;
  if (!solver) return {};
  const std::span<const Slot> found = hits[cast];
  std::vector<Slot> sorted(found.begin(), found.end());
  std::sort(sorted.begin(), sorted.end());
  return sorted;
}

void FrameComparison::compare_true_shapes(const Scene& scene, Frame& frame) {
  const AgentIndex* index = a_.index();
  if (index != nullptr && (index->method().algorithm != Algorithm::exact || frame.a_uses_believed))
    index = nullptr;
  for (LiveCast& live : frame.casts) {
    if (live.cast.stencil == nullptr) continue;
    const auto design = scene.stencils.designs.find(scene.casts[live.index].stencil);
    if (design == scene.stencils.designs.end() || !design->second->true_shape) continue;
    if (index == nullptr) {
      if (truth_.method().grid != scene.grid) truth_ = AgentIndex({.grid = scene.grid});
      truth_.assign(frame.arrays(frame.agents));
      index = &truth_;
    }
    live.true_shape = design->second->true_shape;
    Cast ideal = live.cast;
    ideal.shape = *live.true_shape;
    ideal.stencil = nullptr;
    QueryOptions options = frame.query_options();
    options.accept = [&](std::size_t /*cast*/, Slot slot) { return frame.exists_on(live.map, slot); };
    options.sorted = true;
    options.walls = scene.walls_met(live.index, live.map);
    std::vector<Slot> by_shape;
    std::vector<Slot> by_cells;
    index->query(ideal, by_shape, options);
    index->query(live.cast, by_cells, options);
    std::ranges::set_difference(by_shape, by_cells, std::back_inserter(live.missed_by_cells));
    std::ranges::set_difference(by_cells, by_shape, std::back_inserter(live.added_by_cells));
  }
}

void FrameComparison::run(const Scene& scene, const Routines& routines, Frame& frame, Profiler& profiler) {
  if (frame.casts.empty() && frame.load.empty()) {
    restart();  // Nothing asks, so no index is kept up.
    return;
  }
  // If one side fails, as on a stencil past the limit, the other still answers.
  const auto attempt = [&](Side& side, std::string_view zone_name, const auto& action) {
    const Profiler::Zone zone(profiler, zone_name);
    try {
      action();
    } catch (const InputError& error) {
      frame.problem = side.name + " gives no answer: " + error.what();
      side.solver = nullptr;
    }
  };
  if (scene.b_off) b_ = {};
  Executor* const threads = threads_for(frame.agents.size());
  AgentArrays arrays;
  const auto index = [&](Side& side, const std::string& name) {
    side.choose(name, scene, routines);
    if (side.solver) side.solver->assign(arrays, threads);
  };
  {
    const Profiler::Zone zone(profiler, "index");
    // Outside the zones of A and B, so that neither pays for the other's copy.
    arrays = packed_.pack(frame.agents_of_a(), frame.present);
    attempt(a_, "index of A", [&] { index(a_, scene.a); });
    if (!scene.b_off && frame.b_uses_believed != frame.a_uses_believed)
      arrays = packed_.pack(frame.agents_of_b(), frame.present);
    if (!scene.b_off) attempt(b_, "index of B", [&] { index(b_, scene.b); });
  }

  const Profiler::Zone zone(profiler, "casts");
  const std::vector<Cast> casts = frame.all_casts();
  std::vector<const Walls*> walls;
  walls.reserve(casts.size());
  for (const LiveCast& live : frame.casts) walls.push_back(scene.walls_met(live.index, live.map));
  for (const Cast& cast : frame.load) walls.push_back(scene.walls_on(frame.map_of(cast.caster)));
  const auto query = [&](Side& side, TileLine lines) {
    QueryOptions options = frame.query_options();
    options.lines = lines;
    if (side.solver) side.hits.query(*side.solver, casts, walls, options, threads);
  };
  attempt(a_, "casts of A", [&] { query(a_, scene.walls.lines_a); });
  if (!scene.b_off) attempt(b_, "casts of B", [&] { query(b_, scene.walls.lines_b); });

  const Profiler::Zone comparing(profiler, "compare");
  for (std::size_t number = 0; number < frame.casts.size(); ++number) {
    LiveCast& live = frame.casts[number];
    if (a_.solver && (live.cast.shape.kind == ShapeKind::shot || live.cast.shape.kind == ShapeKind::chain))
      live.in_order.assign(a_.hits[number].begin(), a_.hits[number].end());
    std::optional<std::vector<Slot>> flown = hits_in_flight(scene, live);
    if (flown) {
      live.in_order = *flown;
      std::ranges::sort(*flown);
    }
    const auto hits_of = [&](const Side& side) {
      return flown && side.solver ? *flown : side.sorted_hits(scene, frame, number);
    };
    const std::vector<Slot> of_a = hits_of(a_);
    std::vector<Slot> of_b = scene.b_off ? of_a : hits_of(b_);
    if (scene.running_b() == recorded_answers) forgive_spared(scene.casts[live.index].spared, of_a, of_b);
    std::set_intersection(of_a.begin(), of_a.end(), of_b.begin(), of_b.end(), std::back_inserter(live.both));
    std::set_difference(of_a.begin(), of_a.end(), of_b.begin(), of_b.end(), std::back_inserter(live.missed));
    std::set_difference(of_b.begin(), of_b.end(), of_a.begin(), of_a.end(), std::back_inserter(live.extra));
  }
  compare_true_shapes(scene, frame);
}

}  // namespace hitgrid::sandbox
