#include <hitgrid/areas/area_map.hpp>
#include <hitgrid/c/boundary.hpp>
#include <hitgrid/geometry/checks.hpp>

using namespace hitgrid;
using namespace hitgrid::c;

namespace {

Area area_of(const hitgrid_area& area) {
  check_choice(area.reserved, 0, "reserved");
  Area ours{.id = area.id,
            .priority = area.priority,
            .kind = choice_of(area.outline, OutlineKind::capsule, "outline")};
  check_choice(area.reserved_2, 0, "reserved_2");
  read_z_range(area, ours);
  if (ours.kind == OutlineKind::polygon) {
    ours.vertices = points_of(area.vertices, area.vertex_count, "an area's vertices");
  } else {
    ours.frame = {{area.x, area.y}, {area.width / 2, area.height / 2}, area.facing};
  }
  return ours;
}

}  // namespace

hitgrid_status hitgrid_areas_create(const hitgrid_area* list, uint32_t count, hitgrid_areas** areas,
                                    hitgrid_error* error) {
  return guarded(error, [&] {
    required(areas, "areas") = nullptr;
    check_count("the number of areas", count);
    std::vector<Area> ours(count);
    for (std::size_t index = 0; index < count; ++index)
      ours[index] = area_of(read_struct(list, "list", index));
    *areas = new hitgrid_areas{AreaMap(std::move(ours))};
  });
}

void hitgrid_areas_destroy(hitgrid_areas* areas) { delete areas; }

hitgrid_status hitgrid_areas_innermost(const hitgrid_areas* areas, const double* points, uint32_t count,
                                       uint64_t* ids, hitgrid_error* error) {
  return hitgrid_areas_innermost_3d(areas, points, nullptr, count, ids, error);
}

hitgrid_status hitgrid_areas_innermost_3d(const hitgrid_areas* areas, const double* points,
                                          const double* elevations, uint32_t count, uint64_t* ids,
                                          hitgrid_error* error) {
  return guarded(error, [&] {
    const AreaMap& map = required(areas, "areas").map;
    const auto numbers = array_of(points, 2 * std::size_t{count}, "points");
    const auto answers = array_of(ids, count, "ids");
    for (std::size_t index = 0; index < count; ++index) {
      const AreaIndex found = map.innermost(point_at(numbers, index), elevation_at(elevations, index));
      answers[index] = found == no_area ? 0 : map.areas()[found].id;
    }
  });
}

hitgrid_status hitgrid_areas_at(const hitgrid_areas* areas, double x, double y, uint64_t* ids, uint32_t room,
                                uint32_t* count, hitgrid_error* error) {
  return hitgrid_areas_at_3d(areas, x, y, nullptr, ids, room, count, error);
}

hitgrid_status hitgrid_areas_at_3d(const hitgrid_areas* areas, double x, double y, const double* elevation,
                                   uint64_t* ids, uint32_t room, uint32_t* count, hitgrid_error* error) {
  return guarded(error, [&] {
    const AreaMap& map = required(areas, "areas").map;
    const auto answers = array_of(ids, room, "ids");
    std::vector<AreaIndex> found;
    map.areas_at({x, y}, elevation_at(elevation, 0), found);
    required(count, "count") = static_cast<std::uint32_t>(found.size());
    write_area_ids(map, found, answers);
  });
}

hitgrid_status hitgrid_areas_at_many(const hitgrid_areas* areas, const double* points,
                                     const double* elevations, uint32_t count, uint64_t* starts,
                                     uint64_t* ids, uint64_t room, hitgrid_error* error) {
  return guarded(error, [&] {
    const AreaMap& map = required(areas, "areas").map;
    const auto numbers = array_of(points, 2 * std::size_t{count}, "points");
    const auto firsts = array_of(starts, std::size_t{count} + 1, "starts");
    const auto answers = array_of(ids, room, "ids");
    std::vector<AreaIndex> found;
    firsts[0] = 0;
    for_each_element("points", count, [&](std::size_t index) {
      map.areas_at(point_at(numbers, index), elevation_at(elevations, index), found);
      write_area_ids(map, found, answers.subspan(std::min(firsts[index], room)));
      firsts[index + 1] = firsts[index] + found.size();
    });
  });
}
