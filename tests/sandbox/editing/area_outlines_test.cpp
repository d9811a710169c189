#include "editing/area_outlines.hpp"

#include <gtest/gtest.h>

#include <hitgrid/areas/check.hpp>
#include <hitgrid/geometry/random.hpp>

#include "support/refusal.hpp"

namespace hitgrid::sandbox {
namespace {

TEST(AreaOutlines, EachHoleTakesAwayItsOwnGroundAndLeavesTheCheckerNothing) {
  Random random(3);
  int cut = 0;
  for (int round = 0; round < 20; ++round) {
    Area area = round % 2 == 0 ? box_area({100, 0}, {0, 100}) : circle_area({50, 50}, 70);
    area.id = 1;
    for (int attempt = 0; attempt < 6; ++attempt) {
      const Vec2 corner = random.inside({{5, 5}, {85, 85}});
      const double before = surface_of({.vertices = outline_points(area)});
      try {
        cut_hole(area, box_area(corner, corner + Vec2{10, 8}).vertices);
      } catch (const InputError&) {
        continue;
      }
      ++cut;
      ASSERT_NEAR(surface_of(area), before - 80, 1e-6);
      ASSERT_FALSE(holds(area, corner + Vec2{5, 4}));
      ASSERT_TRUE(check_areas(AreaMap({area})).empty()) << round;
    }
  }
  EXPECT_GT(cut, 80);
}

TEST(AreaOutlines, AHoleMustBeInsideAndItsCutStaysClosed) {
  Area area = box_area({0, 0}, {100, 100});
  const auto refused = [&](Vec2 corner, Vec2 opposite) {
    return test::refuses([&] { cut_hole(area, box_area(corner, opposite).vertices); }, "a hole must");
  };
  EXPECT_TRUE(refused({90, 40}, {110, 50}));
  EXPECT_TRUE(refused({40, 40}, {40, 50}));
  cut_hole(area, box_area({10, 10}, {20, 20}).vertices);
  EXPECT_TRUE(refused({5, 5}, {30, 30}));
  move_vertex(area, 0, {0, -10});
  EXPECT_DOUBLE_EQ(surface_of(area), 10'000 + 500 - 100);
}

}  // namespace
}  // namespace hitgrid::sandbox
