#include <gtest/gtest.h>

#include <array>
#include <hitgrid/geometry/cell.hpp>
#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/geometry/hit_rule.hpp>
#include <hitgrid/geometry/random.hpp>
#include <hitgrid/geometry/shape.hpp>
#include <hitgrid/geometry/strided.hpp>
#include <numbers>

#include "support/refusal.hpp"

namespace hitgrid {
namespace {

TEST(Angle, AnyFiniteFacingIsValid) {
  for (const double facing : {-90.0, 270.0, 630.0, 360e12 + 270}) {
    EXPECT_EQ(normal_facing(facing), 270);
    EXPECT_EQ(direction_of(facing), (Vec2{0, -1}));
  }
  EXPECT_EQ(normal_facing(-1e-20), 0);
  EXPECT_FALSE(std::signbit(normal_facing(-360)));
  EXPECT_NEAR(length(direction_of(-1e308)), 1, 1e-15);
  EXPECT_EQ(turn_between(350, 10), 20);
  EXPECT_EQ(turn_between(10, 350), -20);
  EXPECT_EQ(turn_between(180, 0), 180);
  EXPECT_EQ(facing_of({0, 0}), 0);
  EXPECT_EQ(facing_of({-2, 0}), 180);
}

TEST(Angle, DirectionsMatchTheLibraryAndComeBack) {
  Random random(1);
  for (int number = 0; number < 2000; ++number) {
    const double facing = random.whole(0, 360 * 64 - 1) / 64.0;
    const double radians = facing * std::numbers::pi / 180;
    ASSERT_LT(distance(direction_of(facing), {std::cos(radians), std::sin(radians)}), 2e-15);
    ASSERT_NEAR(turn_between(facing, facing_of(direction_of(facing) * 7)), 0, 1e-12);
    ASSERT_EQ(direction_of(facing + 90), left_of(direction_of(facing)));
  }
}

TEST(Cell, RoundsDown) {
  constexpr CellSize size{20, 7.5};
  EXPECT_EQ(cell_of({-0.5, 7.5}, size), (Cell{-1, 1}));
  EXPECT_EQ(cell_of({-20, -7.6}, size), (Cell{-1, -2}));
  EXPECT_EQ(cell_of({1e7, -1e7}, {0x1p-20, 1}), (Cell{10'485'760'000'000, -10'000'000}));
  EXPECT_EQ(centre_of({-1, 2}, size), (Vec2{-10, 18.75}));
  EXPECT_EQ(box_of({-1, 2}, size), (Box{{-20, 15}, {0, 22.5}}));
  for (const double side : {0.0, -1.0, 1e-9, 2e7, std::nan("")})
    EXPECT_THROW(validate(CellSize{1, side}), InputError);
}

TEST(Box, StartsEmptyAndIsClosed) {
  Box box;
  EXPECT_TRUE(box.empty());
  EXPECT_FALSE(box.overlaps({{-1, -1}, {1, 1}}));
  box.include({1, 5});
  box.include({3, 2});
  EXPECT_EQ(box, (Box{{1, 2}, {3, 5}}));
  EXPECT_TRUE(box.contains({3, 2}));
  EXPECT_TRUE(box.overlaps({{3, 5}, {9, 9}}));
  EXPECT_FALSE(box.grown(-0.1).overlaps({{3, 5}, {9, 9}}));
}

std::string refusal_of(const Shape& shape) {
  return test::error_of([&] { validate(shape); });
}

TEST(Shape, RefusalsNameTheSizeAndTheRule) {
  EXPECT_EQ(refusal_of(Shape::circle(-1)), "radius is -1, but must not be negative");
  EXPECT_EQ(refusal_of(Shape::rect(1, 2e7)), "width is 2e+07, but the limit is 10,000,000 in magnitude");
  EXPECT_EQ(refusal_of(Shape::cross(HUGE_VAL, 1)), "length is inf, but must be a finite number");
  EXPECT_EQ(refusal_of(Shape::fan(1, 361)), "angle is 361, but a fan's full opening is 0 to 360");
  EXPECT_EQ(refusal_of(Shape::ring(1, 2)), "inner is 2, but must be at most radius, which is 1");
  EXPECT_EQ(refusal_of({.kind = ShapeKind::circle, .radius = 1e7, .length = -1}), "accepted");
  for (const ShapeInfo& info : shapes()) {
    EXPECT_EQ(shape_named(info.name), info.kind);
    EXPECT_EQ(info_of(info.kind).name, info.name);
    EXPECT_EQ(refusal_of({.kind = info.kind}),
              info.has_points ? "a polygon has 0 points, but needs 3 or more" : "accepted");
  }
  EXPECT_EQ(shape_named("cone"), std::nullopt);
}

TEST(Shape, AFullTurnInFloatsIsAFullTurn) {
  const Shape fan = Shape::fan(5, 2 * std::numbers::pi_v<float> / std::numbers::pi * 180);
  ASSERT_GT(fan.angle, 360);
  EXPECT_EQ(refusal_of(fan), "accepted");
  EXPECT_EQ(without_unused_sizes(fan), Shape::fan(5, 360));
  EXPECT_EQ(PlacedShape(fan, {}).distance({-4, 0}), -1);
  EXPECT_NE(refusal_of(Shape::fan(5, 360.01)), "accepted");
}

TEST(Numbers, ReadsFieldsInPlace) {
  struct Player {
    float x;
    double y;
    std::uint32_t team;
  };
  const std::array<Player, 2> players{{{1, 2, 3}, {0.1F, 0.1, 6}}};
  EXPECT_EQ(Numbers(&players[0].x, sizeof(Player))[1], static_cast<double>(0.1F));
  EXPECT_EQ(Numbers(&players[0].y, sizeof(Player))[1], 0.1);
  EXPECT_EQ(Strided(&players[0].team, sizeof(Player))[1], 6);
  EXPECT_FALSE(Numbers());
}

TEST(Random, IsSplitMix64AndKeepsToItsRanges) {
  Random random(0);
  EXPECT_EQ(random.next(), 0xE220'A839'7B1D'CDAF);
  std::array<int, 3> counts{};
  double squares = 0;
  for (int number = 0; number < 9000; ++number) {
    ++counts.at(random.whole(-1, 1) + 1);
    squares += std::pow(random.scatter(2).x, 2);
  }
  for (const int count : counts) EXPECT_NEAR(count, 3000, 200);
  EXPECT_NEAR(squares / 9000, 4, 0.25);
}

}  // namespace
}  // namespace hitgrid
