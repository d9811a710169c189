#include <gtest/gtest.h>

#include <algorithm>
#include <hitgrid/geometry/hit_rule.hpp>
#include <hitgrid/geometry/random.hpp>
#include <hitgrid/stencil/bake.hpp>
#include <set>

#include "support/random_shapes.hpp"

namespace hitgrid {
namespace {

CellSet set_of(const std::vector<Cell>& cells) { return CellSet(cells); }

// Whether `sign * distance` passes `above` anywhere in the box, by halving: a distance changes no faster than
// its point moves. Nothing where that stays too close to call.
std::optional<bool> exceeds(const PlacedShape& shape, const Box& box, double sign, double above,
                            int depth = 9) {
  const double value = sign * shape.distance(box.centre());
  if (value > above) return true;
  if (value + length(box.size()) / 2 < above) return false;
  if (depth == 0) return std::nullopt;
  std::optional<bool> answer = false;
  for (const Vec2 corner : {box.min, box.max, Vec2{box.min.x, box.max.y}, Vec2{box.max.x, box.min.y}}) {
    Box quarter{corner, corner};
    quarter.include(box.centre());
    const std::optional<bool> part = exceeds(shape, quarter, sign, above, depth - 1);
    if (part == true) return true;
    if (!part) answer = std::nullopt;
  }
  return answer;
}

TEST(CellSet, HoldsExactlyItsOffsetsInAnyOrderAndTurn) {
  Random random(1);
  for (int round = 0; round < 100; ++round) {
    std::vector<Cell> offsets(random.below(60));
    for (Cell& offset : offsets) offset = {random.whole(-4, 5), random.whole(-3, 4)};
    const CellSet cells(offsets);
    const std::set<Cell> expected(offsets.begin(), offsets.end());
    ASSERT_EQ(cells.size(), expected.size());
    for (int spot = 0; spot < 169; ++spot) {
      const Cell cell{spot % 13 - 6, spot / 13 - 6};
      ASSERT_EQ(cells.contains(cell), expected.contains(cell));
    }
    for (int quarters = 1; quarters <= 4; ++quarters) {
      for (Cell& offset : offsets) offset = {-offset.y, offset.x};
      ASSERT_EQ(cells.turned(quarters), CellSet(offsets));
      ASSERT_EQ(cells.turned(quarters - 4), CellSet(offsets));
    }
  }
}

TEST(CellSet, MergesRunsThatTouchOrOverlap) {
  const CellSet cells(
      std::vector<CellRun>{{1, 4, 6}, {1, 0, 3}, {1, 1, 2}, {-1, 2, 2}, {1, 8, 8}, {0, 3, 2}});
  EXPECT_TRUE(std::ranges::equal(cells.runs(), std::vector<CellRun>{{-1, 2, 2}, {1, 0, 6}, {1, 8, 8}}));
  EXPECT_EQ(cells.min(), (Cell{0, -1}));
  EXPECT_EQ(cells.max(), (Cell{8, 1}));
}

TEST(CellSet, IsLimitedTo1025CellsEachWayWithTheCaster) {
  EXPECT_EQ(set_of({{-512, -512}, {512, 512}}).size(), 2U);
  EXPECT_EQ(set_of({{0, 1024}}).size(), 1U);
  EXPECT_THROW(set_of({{-512, 0}, {513, 0}}), InputError);
  EXPECT_THROW(set_of({{0, 1025}}), InputError);
  EXPECT_THROW(set_of({{std::int64_t{1} << 32, 0}}), InputError);
  EXPECT_THROW(CellSet(std::vector<CellRun>{{0, INT32_MIN, INT32_MAX}}), InputError);
}

TEST(Stencil, FillsQuarterTurnsAndNeverMirrors) {
  const std::vector<Drawing> drawings{{90, set_of({{1, 2}})}};
  const Stencil stencil = Stencil::authored(drawings);
  EXPECT_EQ(stencil.facings().size(), 4U);
  EXPECT_EQ(stencil.at(0), set_of({{2, -1}}));
  EXPECT_EQ(stencil.at(180), set_of({{-2, 1}}));
  EXPECT_EQ(stencil.at(-90), set_of({{-1, -2}}));
  EXPECT_EQ(stencil.at(45), stencil.at(90));
  EXPECT_EQ(stencil.at(315), stencil.at(0));
}

TEST(Stencil, UsesTheNearestDrawingWithTiesToTheGreaterAngle) {
  const std::vector<Drawing> drawings{
      {90, set_of({{0, 1}})}, {100, set_of({{0, 2}})}, {180, set_of({{-7, 0}})}};
  const Stencil stencil = Stencil::authored(drawings);
  EXPECT_EQ(stencil.facings().size(), 8U);
  EXPECT_EQ(stencil.at(94.9), set_of({{0, 1}}));
  EXPECT_EQ(stencil.at(95), set_of({{0, 2}}));
  EXPECT_EQ(stencil.at(180), set_of({{-7, 0}}));
  EXPECT_EQ(stencil.at(270), set_of({{0, -7}}));
  EXPECT_EQ(stencil.at(319), set_of({{0, -2}}));
  EXPECT_EQ(stencil.at(320), set_of({{1, 0}}));
}

TEST(Stencil, RefusesRepeatedOrTooManyFacings) {
  EXPECT_THROW(Stencil::of_facings({{0, {}}, {360, {}}}), InputError);
  std::vector<Drawing> drawings(91);
  for (int number = 0; number < 91; ++number) drawings[number].facing = number * 0.5;
  EXPECT_THROW(Stencil::authored(drawings), InputError);
  EXPECT_TRUE(Stencil().at(12).empty());
}

TEST(Bake, NumbersFacingsByRounding) {
  for (const auto& [facing, number] : {std::pair{22.4, 0},
                                       {22.5, 1},
                                       {-22.5, 0},
                                       {-22.6, 7},
                                       {630, 6},
                                       {-90, 6},
                                       {-1e-30, 0},
                                       {360e15, 0}}) {
    EXPECT_EQ(facing_number(facing, 8), number) << facing;
  }
  for (const int directions : {1, 7, 360}) {
    const Stencil stencil = bake(Shape::rect(90, 10), {.directions = directions});
    for (int half = -720; half < 720; half += 3) {
      EXPECT_EQ(&stencil.at(half / 2.0), &stencil.facings()[facing_number(half / 2.0, directions)].cells);
    }
  }
}

TEST(Bake, GivesTheClassicStencils) {
  EXPECT_EQ(bake_facing(Shape::fan(58, 90), 90, {}),
            CellSet(std::vector<CellRun>{{0, 0, 0}, {1, -1, 1}, {2, -2, 2}}));
  EXPECT_EQ(bake_facing(Shape::circle(50), 0, {}).size(), 21U);
}

TEST(Bake, CountsBordersAsHits) {
  EXPECT_EQ(bake_facing(Shape::circle(20), 0, {}).size(), 5U);
  EXPECT_EQ(bake_facing(Shape::circle(10), 0, {}, BakeRule::touch).size(), 5U);
  EXPECT_EQ(bake_facing(Shape::circle(9.99999), 0, {}, BakeRule::touch).size(), 1U);
  EXPECT_EQ(bake_facing(Shape::rect(30, 20, 10), 90, {}, BakeRule::cover), set_of({{0, 0}, {0, 1}}));
  EXPECT_EQ(bake_facing(Shape::rect(30, 20, 10), 90, {}, BakeRule::touch).size(), 12U);
  EXPECT_EQ(bake_facing(Shape::cross(30, 20), 0, {}, BakeRule::cover).size(), 5U);
  // A line through corners touches the cells to both sides.
  EXPECT_EQ(bake_facing(Shape::fan(30, 0), 45, {}, BakeRule::touch),
            set_of({{0, 0}, {1, 0}, {0, 1}, {1, 1}}));
}

TEST(Bake, SeesHolesAndSlitsBetweenTheCorners) {
  EXPECT_FALSE(bake_facing(Shape::ring(90, 0.001), 0, {}, BakeRule::cover).contains({0, 0}));
  const CellSet slit = bake_facing(Shape::fan(90, 359.99), 3, {}, BakeRule::cover);
  EXPECT_FALSE(slit.contains({-2, 0}));
  EXPECT_TRUE(slit.contains({2, 0}));
  EXPECT_EQ(bake_facing(Shape::ring(5, 5), 0, {}, BakeRule::touch), set_of({{0, 0}}));
}

TEST(Bake, SeesAPolygonsHolesAndSpikesBetweenTheCorners) {
  const auto baked = [](const std::vector<Vec2>& points, BakeRule rule) {
    return bake_facing(Shape::polygon(points), 0, {}, rule);
  };
  // A square with a cut to a small triangular hole, all inside cell (0, 0).
  const std::vector<Vec2> holed{{-30, -30}, {30, -30}, {30, 30}, {-30, 30}, {-30, -30},
                                {3, 2},     {3, 3},    {4, 2},   {3, 2}};
  EXPECT_EQ(baked(holed, BakeRule::cover).size(), 8U);
  EXPECT_FALSE(baked(holed, BakeRule::cover).contains({0, 0}));
  // The cut alone takes nothing away.
  EXPECT_EQ(baked({holed.begin(), holed.begin() + 6}, BakeRule::cover).size(), 9U);
  const std::vector<Vec2> spike{{0, 3}, {45, 4}, {0, 5}};
  EXPECT_EQ(baked(spike, BakeRule::touch), set_of({{0, 0}, {1, 0}, {2, 0}}));
  EXPECT_TRUE(baked(spike, BakeRule::centre).empty());
}

TEST(Bake, AgreesWithSubdivisionForEveryRule) {
  Random random(2);
  int decided = 0;
  for (int round = 0; round < 400; ++round) {
    const PlacedShape placed(test::random_shape(random, 60), {{}, random.between(-360, 360)});
    const CellSize cell{random.between(9, 40), random.between(9, 40)};
    const auto baked = [&](BakeRule rule) {
      return bake_facing(placed.shape(), placed.pose().facing, cell, rule);
    };
    const CellSet centre = baked(BakeRule::centre);
    const CellSet touch = baked(BakeRule::touch);
    const CellSet cover = baked(BakeRule::cover);
    for (int spot = 0; spot < 17 * 17; ++spot) {
      const Cell offset{spot % 17 - 8, spot / 17 - 8};
      const Vec2 middle = centre_of(offset, cell) - centre_of({}, cell);
      const Box box{middle - centre_of({}, cell), middle + centre_of({}, cell)};
      const std::optional<bool> touched = exceeds(placed, box, -1, -tolerance);
      const std::optional<bool> uncovered = exceeds(placed, box, 1, tolerance);
      ASSERT_EQ(centre.contains(offset), placed.hits(middle)) << round;
      ASSERT_NE(touched, !touch.contains(offset)) << round;
      ASSERT_NE(uncovered, cover.contains(offset)) << round;
      decided += touched && uncovered ? 1 : 0;
    }
  }
  EXPECT_GT(decided, 400 * 17 * 17 * 0.99);
}

TEST(Bake, RefusesWhatIsPastTheLimits) {
  EXPECT_EQ(bake_facing(Shape::circle(512.9), 0, {1, 1}).max().x, 512);
  EXPECT_THROW(bake_facing(Shape::circle(513), 0, {1, 1}), InputError);
  EXPECT_THROW(bake(Shape::circle(1e7), {.cell = {1e-8, 1e-8}}), InputError);
  EXPECT_THROW(bake(Shape::circle(1), {.directions = 361}), InputError);
  EXPECT_THROW(bake(Shape::circle(1), {.directions = 0}), InputError);
  EXPECT_THROW(bake(Shape::ring(1, 2)), InputError);
}

}  // namespace
}  // namespace hitgrid
