#pragma once

#include <benchmark/benchmark.h>

#include <hitgrid/areas/area_map.hpp>

namespace hitgrid::bench {

/// Ragged blobs that overlap and nest on a square world, and points all over it.
struct AreaWorkload {
  std::string name;
  int area_count;
  int vertex_count;

  /// From the smallest up, so that a peer's innermost is its lowest index.
  std::vector<Area> areas() const;
  std::vector<Vec2> points() const;
};

inline constexpr double area_world_side = 10'000;

std::vector<AreaWorkload> area_workloads();

/// One iteration looks up every point. `lookup` takes a point's number.
template <class Lookup>
void time_lookups(benchmark::State& state, std::size_t count, Lookup lookup) {
  double hits = 0;
  std::uint64_t checksum = 0;
  for (std::size_t point = 0; point < count; ++point) {
    const AreaIndex area = lookup(point);
    hits += area != no_area ? 1 : 0;
    checksum = (checksum * 31 + area) % 999'983;
  }
  for ([[maybe_unused]] auto iteration : state) {
    for (std::size_t point = 0; point < count; ++point) benchmark::DoNotOptimize(lookup(point));
  }
  state.counters["hits"] = hits;
  state.counters["checksum"] = static_cast<double>(checksum);
  state.counters["per_point"] = {static_cast<double>(count),
                                 benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

/// Registers a contender for every workload.
bool add_area_contender(const std::string& name, void (*run)(benchmark::State&, const AreaWorkload&));

}  // namespace hitgrid::bench
