#include <gtest/gtest.h>

#include <hitgrid/geometry/random.hpp>
#include <hitgrid/hits/reason.hpp>

#include "analysis/cases/case_files.hpp"
#include "analysis/cost/cost_meter.hpp"
#include "analysis/inspect/sight_study.hpp"
#include "document/saving/scene_file.hpp"
#include "editing/map_files.hpp"
#include "render/map_painter.hpp"
#include "render/shadows.hpp"
#include "scenes/wall_cases.hpp"
#include "support/command_line.hpp"
#include "support/running_world.hpp"

namespace hitgrid::test {
namespace {

using namespace sandbox;

bool in_any_triangle(const std::vector<Vec2>& corners, Vec2 point) {
  for (std::size_t first = 0; first < corners.size(); first += 3) {
    int left = 0;
    for (std::size_t side = 0; side < 3; ++side)
      left +=
          cross(corners[first + (side + 1) % 3] - corners[first + side], point - corners[first + side]) > 0
              ? 1
              : 0;
    if (left == 3) return true;
  }
  return false;
}

TEST(Shadows, TheLitGroundIsWhereTheEngineSees) {
  const Scene scene = scene_named("dungeon")->make({.agents = 0});
  const Walls& walls = *scene.walls_on({});
  Random random(5);
  int lit_points = 0;
  for (int round = 0; round < 40; ++round) {
    const Vec2 landing = random.inside({{320, 180}, {680, 500}});
    const Cast cast{.shape = Shape::circle(300),
                    .position = landing + Vec2{37, 21},
                    .aim = landing,
                    .range = 50,
                    .sight = static_cast<Sight>(round % 4)};
    const Box ground = Box{landing, landing}.grown(150);
    const std::optional<LitGround> lit = lit_ground(cast, std::array{corners_of(ground)}, walls);
    ASSERT_TRUE(lit);
    for (int sample = 0; sample < 60; ++sample) {
      const Vec2 point = random.inside(ground);
      const bool seen = filter_ruling(cast, 0, {point}, {.walls = &walls}).hit();
      EXPECT_EQ(in_any_triangle(lit->triangles, point), seen) << round << ": " << point.x << ", " << point.y;
      lit_points += seen ? 1 : 0;
    }
  }
  EXPECT_GT(lit_points, 500);
}

TEST(WallCases, EachGivesItsWrittenAnswerAndItsTileLineDoesNot) {
  for (const WallCase& entry : wall_cases()) {
    const RunningWorld running(scene_named(entry.base.name)->make({}));
    std::size_t wrong = 0;
    for (const LiveCast& live : running.world.frame().casts) {
      EXPECT_EQ(live.both, entry.base.hits[live.index]) << entry.base.name;
      EXPECT_TRUE(live.missed.empty()) << entry.base.name;
      wrong += live.extra.size();
    }
    EXPECT_EQ(wrong > 0, entry.wrong_line != TileLine::exact) << entry.base.name;
  }
}

TEST(WallCases, OnlyBresenhamsLineIsOneWayAndTheMeterCountsItsErrors) {
  const RunningWorld running(scene_named("line-not-mutual")->make({}));
  const World& world = running.world;
  const SightStudy study = study_sight(world.scene(), world.frame(), world.frame().casts[0]);
  EXPECT_EQ(study.hidden, std::vector<Slot>{1});
  for (std::size_t rule = 0; rule < study.by_line.size(); ++rule)
    EXPECT_EQ(study.by_line[rule].one_way.size(),
              static_cast<TileLine>(rule) == TileLine::bresenham ? 1U : 0U);

  CostMeter meter;
  meter.measure_round(world);
  EXPECT_TRUE(meter.find("exact")->counts().right());
  EXPECT_FALSE(meter.find("exact with bresenham")->counts().right());
}

TEST(WallCases, ExportsKeepTheWalls) {
  const Scene scene = scene_named("diagonal-gap")->make({});
  const std::string test = case_as_googletest(scene, "gap");
  EXPECT_NE(test.find("for (int x : {5}) wall.tiles.set({x, 0}, true);"), std::string::npos) << test;
  EXPECT_NE(test.find("expected{2}"), std::string::npos) << test;
  const std::vector<CaseTable> tables = case_as_tables(scene);
  EXPECT_EQ(tables.back().suffix, "-walls.csv");
  EXPECT_EQ(tables[2].text, "cast,agent\n1,3\n");
}

TEST(MapPicture, TilesKeepTheirImagesAndFlipsThroughSavingAndFallBackToColours) {
  const Folder folder;
  const Colour red = Colour::rgb(0xFF0000);
  const Colour blue = Colour::rgb(0x0000FF);
  write_png(folder.path("tiles.png"), {2, 1, {red, blue}});
  const std::string path = folder.write(
      "map.tmx", R"(<map orientation="orthogonal" width="3" height="1" tilewidth="2" tileheight="1">
<tileset firstgid="1" name="t" tilewidth="2" tileheight="1" columns="1"><image source="tiles.png" width="2" height="1"/></tileset>
<layer name="Ground" width="3" height="1"><data encoding="csv">1,0,2147483649</data></layer></map>)");
  io::Notices notices;
  const Scene opened = read_map_scene(path, {}, notices);
  EXPECT_EQ(opened.crowd.ground, (Box{{0, 0}, {6, 1}}));
  const Scene scene = read_scene({"map.toml", write_scene({opened, {}})}).scene;
  ASSERT_EQ(scene.walls.pictures.size(), 1U);
  notices.clear();
  EXPECT_EQ(paint_map(*scene.walls.pictures[0].tiles, notices).pixels,
            (std::vector{red, blue, {}, {}, blue, red}));
  EXPECT_TRUE(notices.empty());

  std::filesystem::remove(folder.path("tiles.png"));
  const Picture plain = paint_map(*scene.walls.pictures[0].tiles, notices);
  EXPECT_EQ(plain.pixels[0].a, 255);
  EXPECT_EQ(plain.pixels[0], plain.pixels[5]);
  EXPECT_EQ(notices.size(), 1U);
}

}  // namespace
}  // namespace hitgrid::test
