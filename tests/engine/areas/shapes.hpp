#pragma once

#include <hitgrid/areas/area_map.hpp>
#include <hitgrid/geometry/random.hpp>

namespace hitgrid::test {

inline Area polygon(std::uint64_t id, std::vector<Vec2> vertices) {
  return {.id = id, .vertices = std::move(vertices)};
}

inline Area box(std::uint64_t id, Vec2 min, Vec2 max) {
  return polygon(id, {min, {max.x, min.y}, max, {min.x, max.y}});
}

inline Area ellipse(std::uint64_t id, Vec2 centre, Vec2 half_size, double facing = 0) {
  return {.id = id, .kind = OutlineKind::ellipse, .frame = {centre, half_size, facing}};
}

inline Area capsule(std::uint64_t id, Vec2 centre, Vec2 half_size, double facing = 0) {
  return {.id = id, .kind = OutlineKind::capsule, .frame = {centre, half_size, facing}};
}

/// 0 for no area.
inline std::uint64_t id_of(const AreaMap& map, AreaIndex area) {
  return area == no_area ? 0 : map.areas()[area].id;
}

/// Whole numbers make shared borders, repeated vertices, spikes and crossings at vertices common.
inline Vec2 lattice_point(Random& random, int side) {
  return {1.0 * random.whole(-side, side), 1.0 * random.whole(-side, side)};
}

inline Area dirty_polygon(Random& random, std::uint64_t id, Vec2 centre, int side) {
  Area area{.id = id};
  area.vertices.resize(random.whole(3, 9));
  for (Vec2& vertex : area.vertices) vertex = centre + lattice_point(random, side);
  return area;
}

/// Dirty polygons, boxes and curves within 40 of `origin`, some with a priority.
inline std::vector<Area> dirty_areas(Random& random, Vec2 origin) {
  std::vector<Area> areas;
  for (std::uint64_t id = 1, count = random.whole(1, 24); id <= count; ++id) {
    const Vec2 centre = origin + lattice_point(random, 20);
    const Vec2 half{1.0 * random.whole(0, 12), 1.0 * random.whole(0, 12)};
    const double facing = random.chance(0.5) ? 0 : random.between(0, 360);
    const std::vector<Area> kinds{dirty_polygon(random, id, centre, 12),
                                  box(id, centre - half, centre + half), ellipse(id, centre, half, facing),
                                  capsule(id, centre, half, facing)};
    areas.push_back(kinds[random.below(5) % 4]);
    if (random.chance(0.2)) areas.back().priority = random.whole(-1, 1);
  }
  return areas;
}

}  // namespace hitgrid::test
