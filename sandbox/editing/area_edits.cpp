#include "editing/area_edits.hpp"

#include <algorithm>
#include <set>

namespace hitgrid::sandbox {
namespace {

template <class Change>
void change_list(AreaSetup& setup, const Change& change) {
  // Name the map, since without a name the first area decides it, and that area may go.
  setup.map = setup.current_map();
  std::vector<Area> areas = *setup.list;
  change(areas);
  setup.list = std::make_shared<const std::vector<Area>>(std::move(areas));
}

template <class Change>
void change_other_columns(AreaSetup& setup, const Change& change) {
  io::OtherColumns others = *setup.other_columns;
  change(others);
  setup.other_columns = std::make_shared<const io::OtherColumns>(std::move(others));
}

std::uint64_t unused_id(const AreaSetup& setup) {
  const std::string map = setup.current_map();
  std::set<std::uint64_t> used;
  for (const Area& area : *setup.list) {
    if (area.map == map) used.insert(area.id);
  }
  // A gap may be a removed area that the game still knows, so gaps are used only when the ids run out.
  std::uint64_t id = used.empty() ? 1 : *used.rbegin() + 1;
  while (id == 0 || used.contains(id)) ++id;
  return id;
}

}  // namespace

std::uint64_t add_area(AreaSetup& setup, Area area) {
  area.id = unused_id(setup);
  area.map = setup.current_map();
  if (area.name.empty()) area.name = "Area " + std::to_string(area.id);
  change_list(setup, [&](std::vector<Area>& areas) { areas.push_back(area); });
  return area.id;
}

void put_area(AreaSetup& setup, const Area& area) {
  change_list(setup, [&](std::vector<Area>& areas) {
    for (Area& known : areas) {
      if (known.id != area.id || known.map != area.map) continue;
      if (known.vertices.size() != area.vertices.size())
        change_other_columns(setup, [&](io::OtherColumns& others) { others.follow_edit(known, area); });
      known = area;
    }
  });
}

void remove_area(AreaSetup& setup, std::uint64_t id) {
  change_list(setup, [&](std::vector<Area>& areas) {
    std::erase_if(areas, [&](const Area& area) { return area.id == id && area.map == setup.map; });
  });
  change_other_columns(setup,
                       [&](io::OtherColumns& others) { others.rows.erase({setup.current_map(), id}); });
  if (setup.alarm && setup.alarm->area == id) setup.alarm.reset();
}

void remove_vertex(Area& area, std::size_t index) {
  if (area.vertices.size() <= 3) throw InputError("An area keeps three vertices; delete the area instead.");
  area.vertices.erase(area.vertices.begin() + static_cast<std::ptrdiff_t>(index));
}

void shift_area(Area& area, Vec2 offset) {
  for (Vec2& vertex : area.vertices) vertex = vertex + offset;
  if (area.kind != OutlineKind::polygon) area.frame.centre = area.frame.centre + offset;
}

std::map<std::string, std::size_t> list_maps(const AreaSetup& setup) {
  std::map<std::string, std::size_t> maps{{setup.current_map(), 0}};
  for (const Area& area : *setup.list) ++maps[area.map];
  return maps;
}

Box map_bounds(const AreaSetup& setup) {
  const std::string map = setup.current_map();
  Box box;
  for (const Area& area : *setup.list) {
    if (area.map != map) continue;
    const Box own = bounds_of(area);
    // A turned ellipse may reach past the limit, where no agent can stand.
    for (const Vec2 corner : {own.min, own.max}) {
      box.include({std::clamp(corner.x, -max_coordinate, max_coordinate),
                   std::clamp(corner.y, -max_coordinate, max_coordinate)});
    }
  }
  return box;
}

void choose_map(Scene& scene, const std::string& name) {
  AreaSetup& setup = scene.areas;
  if (name != setup.current_map()) setup.alarm.reset();
  setup.map = name;
  const Box bounds = map_bounds(setup);
  if (bounds.empty()) return;
  if (scene.crowd.ground) scene.crowd.ground = bounds;
  if (setup.walker) setup.walker = walker_for(bounds);
}

Walker walker_for(const Box& ground) {
  const double crossing_speed = std::max(ground.size().x, ground.size().y) / 12;
  if (!(crossing_speed > 0)) return {.start = ground.centre()};
  return {.start = ground.centre(),
          .speed = crossing_speed < 10 ? crossing_speed : std::min(std::round(crossing_speed), 3000.0)};
}

std::optional<Vec2> nearest_vertex(const AreaMap& map, Vec2 point, double reach, AreaIndex except) {
  std::optional<Vec2> nearest;
  for (AreaIndex area = 0; area < map.areas().size(); ++area) {
    if (area == except || !map.bounds(area).grown(reach).contains(point)) continue;
    for (const Vec2 vertex : map.areas()[area].vertices) {
      if (distance(vertex, point) > reach) continue;
      reach = distance(vertex, point);
      nearest = vertex;
    }
  }
  return nearest;
}

}  // namespace hitgrid::sandbox
