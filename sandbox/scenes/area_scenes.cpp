#include "scenes/scenes.hpp"

namespace hitgrid::sandbox {
namespace {

std::vector<Vec2> box_outline(Vec2 min, Vec2 max) { return {min, {max.x, min.y}, max, {min.x, max.y}}; }

// The town's surroundings, and a second map with the faults that the checker finds.
std::vector<Area> province() {
  std::vector<Area> areas = town_areas();
  const std::vector<Area> around{
      {.id = 10,
       .name = "大雁塔",
       .kind = OutlineKind::ellipse,
       .frame = {{400, -370}, {150, 95}, 10},
       .category = "temple"},
      {.id = 11,
       .name = "さくらの庭",
       .kind = OutlineKind::capsule,
       .frame = {{-200, 450}, {270, 95}, 12},
       .category = "garden"},
      {.id = 12,
       .name = "Караван-сарай",
       .vertices = {{-1380, -260}, {-900, -330}, {-880, 120}, {-1120, 230}, {-1400, 90}}},
      {.id = 13,
       .name = "Bamboo Forest",
       .vertices = {{700, -560}, {1250, -640}, {1420, -100}, {1330, 520}, {640, 600}, {820, 60}}},
      {.id = 14,
       .name = "Bandit Camp",
       .priority = 1,
       .vertices = {{1010, 190}, {1400, 230}, {1390, 440}, {980, 400}}},
  };
  areas.insert(areas.end(), around.begin(), around.end());
  for (Area& area : areas) area.map = "Capital";
  const std::vector<Area> below{
      {.id = 1, .name = "Great Hall", .vertices = box_outline({0, 0}, {600, 400})},
      {.id = 2, .name = "Crypt", .vertices = box_outline({60, 60}, {240, 200})},
      {.id = 3, .name = "Crypt (copy)", .vertices = box_outline({60, 60}, {240, 200})},
      {.id = 4, .name = "Tunnel", .vertices = {{600, 120}, {900, 280}, {900, 120}, {600, 280}}},
      {.id = 5, .name = "Trapdoor", .vertices = box_outline({412, 292}, {426, 306})},
  };
  for (Area area : below) {
    area.map = "Catacombs";
    areas.push_back(std::move(area));
  }
  return areas;
}

Scene areas_scene(const SceneOptions& /*options*/) {
  Scene scene;
  scene.crowd = {.count = 1500, .speed = 40, .body = 4, .ground = Box{{-1400, -680}, {1420, 680}}};
  scene.areas.list = std::make_shared<const std::vector<Area>>(province());
  scene.areas.walker =
      Walker{.start = {-30, -330},
             .speed = 130,
             .patrol = {{-310, 110}, {-200, 450}, {420, 200}, {210, -130}, {400, -370}, {-20, -500}}};
  scene.opening.workspace = "Areas";
  return scene;
}

Scene edge_case(std::vector<Area> areas, const std::vector<Vec2>& places, const Box& view,
                std::string caption) {
  Scene scene;
  std::vector<Agent> agents;
  agents.reserve(places.size());
  for (const Vec2 place : places) agents.push_back({.position = place});
  scene.source = make_source(std::move(agents));
  scene.areas.list = std::make_shared<const std::vector<Area>>(std::move(areas));
  scene.caption = std::move(caption);
  scene.opening = {.workspace = "Areas", .view = view, .paused = true};
  return scene;
}

Scene last_row_scene(const SceneOptions& /*options*/) {
  Scene scene = edge_case(
      {{.id = 1, .name = "Field", .vertices = box_outline({-100, -60}, {100, 60})},
       {.id = 2, .name = "Tower", .vertices = box_outline({40, 20}, {100, 60})}},
      {{-90, -50}, {-30, 50}, {90, 50}, {130, 50}, {-30, 70}}, {{-150, -85}, {170, 85}},
      "A table that stops one row short, or lets a row's last run go on for ever, fails at the edge of the "
      "map.\n"
      "Right answer: 1 and 2 are in Field, 3 in Tower, 4 and 5 in no area, by exact and by scanline.");
  scene.areas.scanline = true;
  return scene;
}

Scene shared_border_scene(const SceneOptions& /*options*/) {
  return edge_case(
      {{.id = 1, .name = "Meadow", .vertices = {{-140, -60}, {-20, -60}, {20, 60}, {-140, 60}}},
       {.id = 2, .name = "Marsh", .vertices = {{-20, -60}, {100, -60}, {100, 60}, {20, 60}}}},
      {{0, 0}, {-10.001, -30}, {10.001, 30}, {20, 60}}, {{-170, -85}, {130, 85}},
      "Outlines are closed, so a point on a shared border is in both areas, and the smaller is the "
      "innermost.\n"
      "Right answer: 1 and 4 are in both, with Marsh innermost; 2 is only in Meadow and 3 only in Marsh.");
}

Scene self_crossing_scene(const SceneOptions& /*options*/) {
  return edge_case(
      {{.id = 1, .name = "Star", .vertices = {{0, 100}, {-60, -80}, {96, 30}, {-96, 30}, {60, -80}}}},
      {{0, 60}, {0, 0}, {-55, 30}, {0, -70}}, {{-130, -100}, {130, 110}},
      "A dirty outline still loads. By the even-odd rule the star's middle is outside; a winding rule says "
      "inside.\n"
      "Right answer: 1 and 3 are in Star, 2 and 4 in no area; the checker reports a self-crossing.");
}

}  // namespace

void add_area_scenes(std::vector<SceneEntry>& entries) {
  entries.push_back({"areas", areas_scene});
  entries.push_back({"map-last-row", last_row_scene, true});
  entries.push_back({"shared-border", shared_border_scene, true});
  entries.push_back({"self-crossing-outline", self_crossing_scene, true});
}

}  // namespace hitgrid::sandbox
