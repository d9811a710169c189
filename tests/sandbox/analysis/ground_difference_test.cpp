#include "analysis/explain/ground_difference.hpp"

#include <gtest/gtest.h>

#include <numbers>

namespace hitgrid::sandbox {
namespace {

double ground_of(const std::vector<Box>& boxes) {
  double sum = 0;
  for (const Box& box : boxes) sum += box.size().x * box.size().y;
  return sum;
}

GroundDifference against_the_rule(const char* name, const Cast& cast, double body = 0) {
  const Routines routines;
  return GroundComparer(routines.named("reference"), routines.named(name), {})
      .compare({cast, Box{cast.position, cast.position}.grown(220), 1, body});
}

TEST(GroundComparer, GivesEachBugItsShape) {
  constexpr double degree = std::numbers::pi / 360;  // The area of one degree of a unit disc.
  const GroundDifference seam =
      against_the_rule("wrong-no-wrap", {.shape = Shape::fan(100, 90), .facing = 10, .mask = 4, .limit = 1});
  EXPECT_NEAR(ground_of(seam.only_a), 35 * degree * 1e4, 30);
  EXPECT_TRUE(seam.only_b.empty());
  for (const Box& box : seam.only_a) EXPECT_LE(box.max.y, 0);

  const Cast far_rect{.shape = Shape::rect(100, 40), .position = {1e7 - 150, -1e7 + 50}};
  EXPECT_NEAR(ground_of(against_the_rule("wrong-rect-width", far_rect).only_b), 4000, 100);
  EXPECT_NEAR(ground_of(against_the_rule("wrong-no-bodies", {.shape = Shape::target(50)}, 10).only_a),
              360 * degree * (3600 - 2500), 50);
  // Thinner than a coarse square all along.
  const Cast odd_fan{.shape = Shape::fan(200, 45), .facing = 90};
  EXPECT_NEAR(ground_of(against_the_rule("wrong-integer-half-angle", odd_fan).only_a), degree * 4e4, 30);
}

TEST(GroundComparer, FollowsTheGamesOwnRule) {
  const GroundDifference plain =
      against_the_rule("snapped", {.shape = Shape::circle(150), .position = {3, 4}});
  const GroundDifference longer =
      against_the_rule("snapped", {.shape = Shape::circle(10), .position = {3, 4}, .extra_reach = 140});
  EXPECT_GT(ground_of(plain.only_a), 1000);
  EXPECT_EQ(longer.only_a, plain.only_a);
}

TEST(GroundComparer, ShadesNothingBetweenRightRoutinesAndBothWaysForAStencil) {
  const Cast fan{.shape = Shape::fan(100, 90), .position = {3, 4}, .facing = 20};
  const GroundDifference none = against_the_rule("exact", fan, 2);
  EXPECT_TRUE(none.only_a.empty() && none.only_b.empty());
  const GroundDifference cells = against_the_rule("stencil", fan);
  const double stencil = 400.0 * static_cast<double>(bake(fan.shape).at(20).size());
  EXPECT_GT(ground_of(cells.only_a), 500);
  EXPECT_NEAR(ground_of(cells.only_b) - ground_of(cells.only_a), stencil - std::numbers::pi * 2500, 60);
}

}  // namespace
}  // namespace hitgrid::sandbox
