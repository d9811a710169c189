#include "bench/areas_workload.hpp"

#include <algorithm>
#include <hitgrid/geometry/random.hpp>

namespace hitgrid::bench {
namespace {

/// Like a coast: a few wide bays, and roughness on the scale of its edges.
std::vector<Vec2> blob(Random& random, Vec2 centre, double radius, int vertex_count) {
  const double phase = random.between(0, 360);
  const int bays = random.whole(3, 7);
  const double roughness = 6.0 / vertex_count;
  std::vector<Vec2> vertices;
  for (int vertex = 0; vertex < vertex_count; ++vertex) {
    const double angle = 360.0 * vertex / vertex_count;
    const double share =
        1 + 0.2 * direction_of(bays * angle + phase).y + random.between(-roughness, roughness);
    vertices.push_back(centre + direction_of(angle) * (radius * share));
  }
  return vertices;
}

}  // namespace

std::vector<Area> AreaWorkload::areas() const {
  Random random(area_count);
  const double spacing = area_world_side / std::sqrt(area_count);
  std::vector<std::pair<double, std::vector<Vec2>>> blobs;
  Vec2 centre;
  double radius = 0;
  for (int area = 0; area < area_count; ++area) {
    const bool nested = area % 4 == 3;
    centre = nested ? centre + random.scatter(radius / 8)
                    : random.inside({{}, {area_world_side, area_world_side}});
    radius = nested ? radius * 0.4 : spacing * random.between(0.3, 1.1);
    std::vector<Vec2> vertices = blob(random, centre, radius, vertex_count);
    blobs.emplace_back(surface_of({.vertices = vertices}), vertices);
  }
  std::ranges::sort(blobs, {}, [](const auto& entry) { return entry.first; });
  std::vector<Area> sorted;
  sorted.reserve(blobs.size());
  for (const auto& [surface, vertices] : blobs)
    sorted.push_back({.id = sorted.size() + 1, .vertices = vertices});
  return sorted;
}

std::vector<Vec2> AreaWorkload::points() const {
  Random random(vertex_count);
  std::vector<Vec2> scattered(100'000);
  for (Vec2& point : scattered) point = random.inside({{}, {area_world_side, area_world_side}});
  return scattered;
}

std::vector<AreaWorkload> area_workloads() {
  return {{"areas-many", 1000, 64}, {"areas-detailed", 50, 2000}};
}

bool add_area_contender(const std::string& name, void (*run)(benchmark::State&, const AreaWorkload&)) {
  for (const AreaWorkload& workload : area_workloads()) {
    benchmark::RegisterBenchmark((workload.name + "/" + name).c_str(), run, workload)
        ->Unit(benchmark::kMillisecond);
  }
  return true;
}

}  // namespace hitgrid::bench
