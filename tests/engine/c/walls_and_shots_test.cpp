#include <gtest/gtest.h>
#include <hitgrid/hitgrid.h>

#include <array>
#include <vector>

namespace {

class CInterface : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_EQ(hitgrid_index_create(nullptr, &index, nullptr), HITGRID_OK);
    ASSERT_EQ(hitgrid_hits_create(&hits, nullptr), HITGRID_OK);
    ASSERT_EQ(hitgrid_walls_create(&walls, nullptr), HITGRID_OK);
    const std::array<double, 4> ends{10, -5, 10, 5};
    const hitgrid_wall wall{.size = sizeof wall, .point_count = 2, .points = ends.data()};
    ASSERT_EQ(hitgrid_walls_add(walls, &wall, &door, nullptr), HITGRID_OK);
  }

  void TearDown() override {
    hitgrid_walls_destroy(walls);
    hitgrid_hits_destroy(hits);
    hitgrid_index_destroy(index);
  }

  std::vector<uint32_t> hits_of(const hitgrid_cast& cast) {
    const hitgrid_query options{.size = sizeof options, .sorted = 1, .walls = walls};
    EXPECT_EQ(hitgrid_index_query(index, &cast, 1, &options, hits, &error), HITGRID_OK) << error.message;
    const uint32_t* slots = nullptr;
    uint32_t count = 0;
    hitgrid_hits_of(hits, 0, &slots, &count, nullptr);
    return {slots, slots + count};
  }

  hitgrid_index* index = nullptr;
  hitgrid_hits* hits = nullptr;
  hitgrid_walls* walls = nullptr;
  uint32_t door = 0;
  hitgrid_error error{.size = sizeof error};
};

using Slots = std::vector<uint32_t>;

TEST_F(CInterface, HonoursWallsHeightsAndAGamesRule) {
  hitgrid_index_set(index, 0, 15, 0, 0, 1, nullptr);
  hitgrid_index_set_3d(index, 1, 5, 0, 0, 1, -6, 2, nullptr);
  hitgrid_index_set(index, 2, 0, 21, 2, 1, nullptr);
  hitgrid_cast cast{.size = sizeof cast, .radius = 20, .flags = HITGRID_HAS_BELOW, .below = 3};
  EXPECT_EQ(hits_of(cast), Slots{2});

  const hitgrid_query options{.size = sizeof options, .walls = walls};
  hitgrid_ruling ruling{.size = sizeof ruling};
  ASSERT_EQ(hitgrid_index_ruling(index, &cast, 0, &options, &ruling, nullptr), HITGRID_OK);
  EXPECT_EQ(ruling.reason, HITGRID_REASON_WALL);
  EXPECT_EQ(ruling.wall, door);
  EXPECT_DOUBLE_EQ(ruling.x, 10);
  EXPECT_EQ(ruling.gap, -5);
  hitgrid_index_ruling(index, &cast, 1, &options, &ruling, nullptr);
  EXPECT_EQ(ruling.reason, HITGRID_REASON_TOO_LOW);

  hitgrid_walls_set_open(walls, door, 1, nullptr);
  cast.below = 4;
  cast.bodies = HITGRID_BODIES_NONE;
  EXPECT_EQ(hits_of(cast), (Slots{0, 1}));
  cast.extra_reach = 1;
  EXPECT_EQ(hits_of(cast), (Slots{0, 1, 2}));
}

TEST_F(CInterface, AnswersLinesAmongTiles) {
  const std::array<uint8_t, 4> tiles{0, 1, 0, 0};
  const hitgrid_wall grid{.size = sizeof grid,
                          .kind = HITGRID_WALL_TILES,
                          .tile_width = 2,
                          .columns = 2,
                          .rows = 2,
                          .tiles = tiles.data()};
  uint32_t number = 0;
  ASSERT_EQ(hitgrid_walls_add(walls, &grid, &number, nullptr), HITGRID_OK);
  hitgrid_wall_hit hit{.size = sizeof hit};
  ASSERT_EQ(hitgrid_walls_first(walls, 0, 1, 16, 1, nullptr, &hit, nullptr), HITGRID_OK);
  EXPECT_EQ(std::tuple(hit.wall, hit.x, hit.column, hit.row), std::tuple(number, 2.0, 1, 0));

  hitgrid_walls_set_tile(walls, number, 1, 0, 0, nullptr);
  hitgrid_walls_remove(walls, door, nullptr);
  uint32_t answer = 0;
  hitgrid_walls_in_sight(walls, 0, 1, 16, 1, nullptr, &answer, nullptr);
  EXPECT_EQ(answer, 1);
  std::array<double, 8> square{};
  hitgrid_walls_visible(walls, 0, 0, 4, nullptr, square.data(), 4, &answer, nullptr);
  EXPECT_EQ(square, (std::array<double, 8>{4, -4, 4, 4, -4, 4, -4, -4}));
  EXPECT_EQ(hitgrid_walls_remove(walls, door, &error), HITGRID_BAD_INPUT);
  EXPECT_STREQ(error.message, "there is no wall 0");
}

TEST_F(CInterface, FliesAShotThatOutlivesItsWallsHandle) {
  const hitgrid_cast cast{
      .size = sizeof cast, .shape = HITGRID_SHAPE_SHOT, .radius = 1, .length = 100, .speed = 8};
  hitgrid_shot* shot = nullptr;
  ASSERT_EQ(hitgrid_shot_create(&cast, walls, &shot, nullptr), HITGRID_OK);
  hitgrid_walls_destroy(std::exchange(walls, nullptr));
  const double x = 5;
  const double y = 0;
  const hitgrid_agents agents{.size = sizeof agents, .count = 1, .x = &x, .y = &y};
  hitgrid_index_assign(index, &agents, nullptr);
  ASSERT_EQ(hitgrid_shots_advance(&shot, 1, &agents, index, 2, nullptr, nullptr), HITGRID_OK);
  hitgrid_flight flight{.size = sizeof flight};
  hitgrid_touch touch{.size = sizeof touch};
  hitgrid_shot_state(shot, &flight, nullptr);
  hitgrid_shot_touch(shot, 0, &touch, nullptr);
  hitgrid_shot_destroy(shot);
  EXPECT_EQ(std::tuple(flight.done, flight.touch_count), std::tuple(1, 1));
  EXPECT_NEAR(flight.x, 10, 1e-9);
  EXPECT_NEAR(touch.time, 0.5, 1e-6);
  EXPECT_NEAR(touch.x, 5, 1e-5);
}

TEST_F(CInterface, FindsTheAreaOfAFloor) {
  const hitgrid_area upstairs{.size = sizeof upstairs,
                              .outline = HITGRID_ELLIPSE,
                              .id = 7,
                              .width = 4,
                              .height = 4,
                              .min_z = 3,
                              .flags = HITGRID_HAS_MIN_Z};
  hitgrid_areas* areas = nullptr;
  ASSERT_EQ(hitgrid_areas_create(&upstairs, 1, &areas, nullptr), HITGRID_OK);
  const std::array<double, 4> points{};
  const std::array<double, 2> elevations{0, 3};
  std::array<uint64_t, 2> ids{};
  hitgrid_areas_innermost_3d(areas, points.data(), elevations.data(), 2, ids.data(), nullptr);
  uint32_t count = 1;
  hitgrid_areas_at_3d(areas, 0, 0, elevations.data(), nullptr, 0, &count, nullptr);
  hitgrid_areas_destroy(areas);
  EXPECT_EQ(ids, (std::array<uint64_t, 2>{0, 7}));
  EXPECT_EQ(count, 0);
}

}  // namespace
