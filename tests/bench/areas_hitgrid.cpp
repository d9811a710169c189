#include <hitgrid/areas/scanline.hpp>
#include <hitgrid/areas/tracker.hpp>
#include <hitgrid/geometry/random.hpp>

#include "bench/areas_workload.hpp"

namespace hitgrid::bench {
namespace {

template <class Index>
void time_index(benchmark::State& state, const Index& index, const std::vector<Vec2>& points) {
  time_lookups(state, points.size(), [&](std::size_t point) { return index.innermost(points[point]); });
  state.counters["bytes"] = static_cast<double>(index.memory_bytes());
}

void exact(benchmark::State& state, const AreaWorkload& workload) {
  time_index(state, AreaMap(workload.areas()), workload.points());
}

void scanline(benchmark::State& state, const AreaWorkload& workload) {
  time_index(state, ScanlineTable(AreaMap(workload.areas()), CellSize{}), workload.points());
}

void build(benchmark::State& state) {
  const std::vector<Area> areas = area_workloads().front().areas();
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(AreaMap(areas));
}

/// Every agent walks straight on, up to 4 units a tick. Only the tracker is timed.
void track(benchmark::State& state) {
  const AreaWorkload workload = area_workloads().front();
  AreaTracker tracker(AreaMap(workload.areas()), 2);
  std::vector<Vec2> positions = workload.points();
  std::vector<Vec2> steps(positions.size());
  Random random(1);
  for (Vec2& step : steps) step = direction_of(random.between(0, 360)) * random.between(0, 4);
  std::vector<AreaEvent> events;
  tracker.update(positions, events);
  const auto walk = [&] {
    for (std::size_t agent = 0; agent < positions.size(); ++agent) {
      const Box world{{}, {area_world_side, area_world_side}};
      if (!world.contains(positions[agent] + steps[agent])) steps[agent] = steps[agent] * -1;
      positions[agent] = positions[agent] + steps[agent];
    }
    events.clear();
  };
  walk();
  tracker.update(positions, events);
  state.counters["hits"] = static_cast<double>(events.size());
  for ([[maybe_unused]] auto iteration : state) {
    state.PauseTiming();
    walk();
    state.ResumeTiming();
    tracker.update(positions, events);
  }
}

[[maybe_unused]] const bool registered = [] {
  benchmark::RegisterBenchmark("area-build/hitgrid", build)->Unit(benchmark::kMillisecond);
  benchmark::RegisterBenchmark("area-tracker-100k/hitgrid", track)->Unit(benchmark::kMillisecond);
  return add_area_contender("hitgrid", exact) && add_area_contender("hitgrid-scanline", scanline);
}();

}  // namespace
}  // namespace hitgrid::bench
