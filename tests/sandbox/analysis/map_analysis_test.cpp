#include <gtest/gtest.h>

#include <algorithm>
#include <thread>

#include "analysis/areas/area_tree.hpp"
#include "analysis/areas/map_analysis.hpp"
#include "analysis/areas/occupancy.hpp"
#include "editing/area_edits.hpp"
#include "support/area_worlds.hpp"

namespace hitgrid::sandbox {
namespace {

TEST(AreaOccupancy, CountsFollowTheRuleThroughStepsRewindsAndAChangeOfMap) {
  AreaWorld run(named("areas"));
  AreaOccupancy occupancy;
  const auto check = [&] {
    occupancy.update(run.world);
    const std::span<const Area> areas = run.system().map().areas();
    for (AreaIndex area = 0; area < areas.size(); ++area) {
      const auto inside = [&](const Agent& agent) { return holds(areas[area], agent.position); };
      ASSERT_EQ(occupancy.population(area), std::ranges::count_if(run.world.frame().agents, inside));
    }
  };
  check();
  EXPECT_TRUE(occupancy.log().empty());
  run.step(40);
  check();
  EXPECT_FALSE(occupancy.log().empty());
  run.world.seek(3);
  check();
  EXPECT_TRUE(occupancy.log().empty());
  run.edit([](Scene& scene) { choose_map(scene, "Catacombs"); });
  check();
  EXPECT_EQ(run.world.scene().crowd.ground, (Box{{0, 0}, {900, 400}}));
  EXPECT_GT(occupancy.population(0), 500U);
}

TEST(AreaTree, FoldsAndSearchesUnderParents) {
  const AreaMap map({box(1, "Town", {0, 0}, {9, 9}), box(2, "Inn", {1, 1}, {4, 4}),
                     box(3, "Bar", {2, 2}, {3, 3}), box(4, "Forge", {5, 5}, {6, 6}),
                     box(5, "Wood", {20, 0}, {30, 9})});
  const AreaTree tree(map);
  using Rows = std::vector<TreeRow>;
  EXPECT_EQ(tree.rows({}), (Rows{{0, 0, true}, {3, 1}, {1, 1, true}, {2, 2}, {4, 0}}));
  EXPECT_EQ(tree.rows({1}), (Rows{{0, 0, true}, {4, 0}}));
  EXPECT_EQ(tree.search([](const Area& area) { return area.name == "Bar"; }),
            (Rows{{0, 0, true}, {1, 1, true}, {2, 2}}));
  EXPECT_EQ(map.innermost(name_spot(map, 0, map.bounds()).value()), 0U);
}

TEST(Lookups, DifferOnTheGroundThatCellsRoundOffAndARefusalIsReported) {
  // Of the box's two cells, the table gives the first whole to Left, which holds three quarters of it.
  const auto indexed =
      index_current_map({.list = std::make_shared<const std::vector<Area>>(std::vector{
                             box(1, "Left", {0, 0}, {15, 20}), box(2, "Right", {15, 0}, {40, 20})})});
  MapAnalysis analysis;
  const auto settle = [&](CellSize cell) {
    do {
      analysis.update(indexed, cell, false, false);
      std::this_thread::yield();
    } while (analysis.busy());
  };
  settle({1e-7, 1e-7});
  EXPECT_NE(analysis.timed_table().error.find("million"), std::string::npos);
  settle({});
  EXPECT_EQ(sample_differences({indexed, *analysis.table(), {{0, 0}, {40, 20}}, 8, 1}),
            (std::vector<std::uint8_t>{0, 0, 0, 1, 0, 0, 0, 0}));
  EXPECT_NEAR(analysis.meter().differing_share(), 0.125, 0.02);
}

}  // namespace
}  // namespace hitgrid::sandbox
