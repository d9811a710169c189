#include <gtest/gtest.h>

#include <hitgrid/hits/agent_index.hpp>
#include <numbers>

#include "support/geos_shapes.hpp"
#include "support/random_shapes.hpp"
#include "support/refusal.hpp"

// The shape of a cast, not of an area. Its tests are here because these are the ones that link GEOS.
namespace hitgrid {
namespace {

constexpr std::array<Vec2, 3> triangle{{{0, 0}, {10, 5}, {10, -5}}};
static_assert(Shape::polygon(triangle) == Shape::polygon(triangle) &&
              Shape::polygon(triangle) != Shape::polygon({}));
static_assert(std::is_trivially_copyable_v<Shape> && std::is_trivially_copyable_v<Cast>);

#ifdef HITGRID_HAS_GEOS
TEST(PolygonShape, DistancesAgreeWithGeos) {
  const test::Geos geos;
  Random random(3);
  int inside = 0;
  for (int round = 0; round < 400; ++round) {
    const Shape shape = test::random_shape(random, 100, ShapeKind::polygon);
    const Pose pose{round % 2 == 0 ? Vec2{} : random.scatter(2e6),
                    round % 4 == 0 ? 0 : random.between(-360, 360)};
    const double turn = pose.facing * std::numbers::pi / 180;
    std::vector<Vec2> corners;
    for (const auto [ahead, left] : shape.points) {
      corners.push_back(pose.origin + Vec2{ahead * std::cos(turn) - left * std::sin(turn),
                                           ahead * std::sin(turn) + left * std::cos(turn)});
    }
    const test::Geos::Geometry polygon = geos.polygon(corners);
    const PlacedShape placed(shape, pose);
    for (int number = 0; number < 50; ++number) {
      // Some are level with corners, where a count of crossings goes wrong most easily.
      Vec2 point = pose.origin + random.scatter(60);
      if (number % 3 == 0) point.y = corners[random.below(corners.size())].y;
      const test::Geos::Geometry probe = geos.point(point);
      double to_polygon = 0;
      double to_outline = 0;
      ASSERT_EQ(GEOSDistance_r(geos, polygon.get(), probe.get(), &to_polygon), 1);
      ASSERT_EQ(GEOSDistance_r(geos, GEOSGetExteriorRing_r(geos, polygon.get()), probe.get(), &to_outline),
                1);
      ASSERT_NEAR(placed.distance(point), to_polygon > 0 ? to_outline : -to_outline, 1e-8)
          << test::shape_text(shape);
      inside += to_polygon > 0 ? 0 : 1;
    }
  }
  EXPECT_GT(inside, 2000);
}
#endif

TEST(PolygonShape, HasThreeTo1024PointsWithinTheLimits) {
  const auto refusal = [](const std::vector<Vec2>& points) {
    return test::error_of([&] { validate(Shape::polygon(points)); });
  };
  EXPECT_EQ(refusal(std::vector<Vec2>(1024)), "accepted");
  EXPECT_EQ(refusal(std::vector<Vec2>(1025)), "a polygon has 1025 points, but the limit is 1,024");
  EXPECT_EQ(refusal({{0, 0}, {1, 1}}), "a polygon has 2 points, but needs 3 or more");
  EXPECT_EQ(refusal({{0, 0}, {1, 1}, {0, HUGE_VAL}}),
            "a coordinate of the polygon's points is inf, but must be a finite number");
}

TEST(PolygonShape, AnIndexKeepsNoPointsOfItsCaller) {
  for (const AlgorithmInfo& info : algorithms()) {
    AgentIndex index({.algorithm = info.algorithm, .grid = {.cell = {1, 1}}});
    index.assign(std::vector<Agent>{{{8.5, 0.5}}, {{-7.5, 0.5}}});
    std::vector<Vec2> points(triangle.begin(), triangle.end());
    const Cast cast{.shape = Shape::polygon(points), .position = {0.5, 0.5}};
    std::vector<Slot> hits;
    index.query(cast, hits);
    EXPECT_EQ(hits, std::vector<Slot>{0}) << info.name;
    for (Vec2& point : points) point.x = -point.x;
    index.query(cast, hits);
    EXPECT_EQ(hits, std::vector<Slot>{1}) << info.name;
  }
}

}  // namespace
}  // namespace hitgrid
