#include <gtest/gtest.h>

#include "analysis/cases/expectation.hpp"
#include "analysis/cases/scene_conversion.hpp"
#include "document/saving/scene_file.hpp"
#include "editing/wall_edits.hpp"
#include "support/running_world.hpp"

namespace hitgrid::test {
namespace {

using namespace sandbox;
using SlotList = std::vector<Slot>;

// A blast at the origin, with an agent 50 to each side of it.
Scene blast_scene() {
  const Cast blast{.shape = Shape::circle(100)};
  Scene scene = scene_of({&blast, 1}, {{{50, 0}}, {{-50, 0}}});
  scene.b = "reference";
  return scene;
}

SceneFile reopened(const RunningWorld& running) {
  const Scene& scene = running.world.scene();
  return read_scene({"walls.toml", write_scene({scene, expectation_of(scene, running.world.frame())})});
}

TEST(SceneWalls, ADoorHidesAnAgentUntilItOpens) {
  Scene scene = blast_scene();
  add_wall(scene.walls, {.wall = Wall::segment({20, -10}, {20, 10}), .door = true});
  RunningWorld running(scene);
  EXPECT_EQ(running.world.frame().casts[0].both, SlotList{1});
  EXPECT_EQ(reopened(running).expected.casts[0].hits, std::vector{scene.id_of(1)});
  running.edit([](Scene& edited) { set_door_open(edited.walls, 0, true); });
  EXPECT_EQ(running.world.frame().casts[0].both, (SlotList{0, 1}));
}

TEST(SceneWalls, EachCastMeetsTheWallsOfItsOwnMap) {
  Scene scene = blast_scene();
  for (const char* map : {"cave", "town"})
    scene.add_cast({.cast = scene.casts[0].cast, .map = io::MapName(map)});
  add_wall(scene.walls, {.wall = Wall::segment({20, -10}, {20, 10}), .map = io::MapName("cave")});
  const RunningWorld running(scene);
  const std::vector<LiveCast>& casts = running.world.frame().casts;
  EXPECT_EQ(casts[0].both, SlotList{1});
  EXPECT_EQ(casts[1].both, SlotList{1});
  EXPECT_EQ(casts[2].both, (SlotList{0, 1}));
  const SceneFile file = reopened(running);
  EXPECT_EQ(file.expected.casts[2].hits.size(), 2U);
  EXPECT_TRUE(replay(file.scene, file.expected, running.routines.named("reference")).empty());
}

TEST(SceneWalls, AAndBHaveTheirOwnTileLinesAndACaseKeepsThem) {
  const Cast blast{.shape = Shape::circle(100), .position = {10, 10}};
  Scene scene = scene_of({&blast, 1}, {{{30, 30}}});
  scene.b = scene.a;
  paint_tiles(scene.walls, {}, {20, 20}, {30, 10}, {10, 30}, true);
  paint_tiles(scene.walls, {}, {20, 20}, {-900, -900}, {-900, -900}, true);
  scene.walls.lines_b = TileLine::bresenham;
  const RunningWorld running(scene);
  const Frame& frame = running.world.frame();
  EXPECT_EQ(frame.casts[0].extra, SlotList{0});

  const RunningWorld single(case_of(scene, frame, frame.casts[0], 0));
  EXPECT_EQ(single.world.frame().casts[0].extra, SlotList{0});
  EXPECT_LT(single.world.scene().walls.records()[0].wall.tiles.columns(), 12);
}

TEST(SceneWalls, WallsAndHeightsAreSavedAndOnlyTheyNeedFormatTwo) {
  const auto saved = [](const std::function<void(Scene&)>& change) {
    Scene scene = blast_scene();
    change(scene);
    const std::string text = write_scene({scene, {}});
    EXPECT_TRUE(text.starts_with("format = 2")) << text;
    return read_scene({"walls.toml", text}).scene;
  };
  EXPECT_TRUE(write_scene({blast_scene(), {}}).starts_with("format = 1"));

  WallSetup walls;
  add_wall(walls, {.wall = {.points = {{0, 0}, {0.1, 5}}, .blocks = Blocks::shots, .min_z = -2, .open = true},
                   .map = io::MapName("cave"),
                   .door = true});
  add_wall(walls, {.wall = Wall::polygon(pillar_corners({3, 4}, 5, 8))});
  paint_tiles(walls, {.wall = {.blocks = Blocks::walking, .max_z = 9}}, {2, 3}, {-5, -5}, {9, 4}, true);
  EXPECT_TRUE(
      std::ranges::equal(saved([&](Scene& scene) { scene.walls = walls; }).walls.records(), walls.records()));
  EXPECT_EQ(saved([](Scene& scene) { scene.walls.lines_b = TileLine::floor; }).walls.lines_b,
            TileLine::floor);

  const Cast high{.shape = Shape::circle(1), .elevation = 7, .above = 0, .below = 2.5, .sight = Sight::path};
  EXPECT_EQ(saved([&](Scene& scene) { scene.casts[0].cast = high; }).casts[0].cast, high);
  const Agent tall{.position = {1, 2}, .elevation = -3, .height = 1.8};
  EXPECT_EQ(saved([&](Scene& scene) { scene.added = {tall}; }).added[0], tall);
  EXPECT_EQ(
      saved([&](Scene& scene) { scene.source = make_source({{}, tall}); }).source->encounter().agents[1],
      tall);
  const std::vector<Area> loft{{.id = 1, .vertices = {{0, 0}, {1, 0}, {0, 1}}, .min_z = 30}};
  const auto with_loft = [&](Scene& scene) {
    scene.areas.list = std::make_shared<const std::vector<Area>>(loft);
  };
  EXPECT_EQ(*saved(with_loft).areas.list, loft);
}

TEST(SceneWalls, ARaggedGridIsRefusedWithItsPlace) {
  try {
    read_scene(
        {"walls.toml",
         "format = 2\n[[walls.wall]]\nkind = \"tiles\"\nrows = [\"#.\", \"#\"]\n[end]\ncomplete = true\n"});
    FAIL();
  } catch (const InputError& error) {
    EXPECT_TRUE(std::string(error.what()).starts_with("walls.toml, line 4")) << error.what();
  }
}

TEST(SceneWalls, PaintingGrowsTheGridAndKeepsItsTilesInPlace) {
  WallSetup walls;
  paint_tiles(walls, {}, {20, 20}, {105, 45}, {165, 45}, true);
  paint_tiles(walls, {}, {20, 20}, {-5, -25}, {-5, -25}, true);
  paint_tiles(walls, {}, {20, 20}, {125, 45}, {125, 900}, false);
  ASSERT_EQ(walls.records().size(), 1U);
  const auto solid = [&](Vec2 point) { return walls.set->on({})->solid_at(point) != no_wall; };
  for (const Vec2 point : {Vec2{110, 50}, {150, 50}, {170, 50}, {-10, -30}}) EXPECT_TRUE(solid(point));
  for (const Vec2 point : {Vec2{90, 50}, {130, 50}, {190, 50}, {10, -30}}) EXPECT_FALSE(solid(point));
  EXPECT_THROW(paint_tiles(walls, {}, {20, 20}, {0, 0}, {1e6, 0}, true), InputError);
}

}  // namespace
}  // namespace hitgrid::test
