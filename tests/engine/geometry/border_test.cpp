#include <gtest/gtest.h>

#include <hitgrid/geometry/hit_rule.hpp>

#include "support/random_shapes.hpp"

// Each kind gives its distance, its bounds and its border separately. These hold the three to one another.
namespace hitgrid {
namespace {

template <class Check>
void for_many_shapes(const Check& check) {
  Random random(7);
  for (const ShapeKind kind : test::bordered_kinds()) {
    for (int round = 0; round < 60; ++round) {
      const Shape shape = test::random_shape(random, 10, kind);
      SCOPED_TRACE(test::shape_text(shape));
      check(PlacedShape(shape, {random.scatter(100), random.between(-720, 720)}), random);
    }
  }
}

TEST(Border, TheTableIsInTheOrderOfTheKinds) {
  for (const ShapeInfo& info : shapes()) {
    EXPECT_EQ(&info_of(info.kind), &info);
    EXPECT_EQ(shape_named(info.name), info.kind);
    for (const ShapeSize& size : info.sizes) {
      EXPECT_EQ(std::ranges::find(shape_sizes, size.value, &ShapeSize::value)->name, size.name);
    }
  }
}

TEST(Border, FormsClosedLoopsOfNamedParts) {
  for_many_shapes([](const PlacedShape& placed, Random& /*random*/) {
    const Border border = placed.border();
    ASSERT_FALSE(border.empty());
    for (std::size_t index = 0; index < border.size(); ++index) {
      const BorderPart& part = border[index];
      const BorderPart& next = part.is_circle() ? part : border[(index + 1) % border.size()];
      EXPECT_LT(distance(part.end.point, next.start.point), 1e-12);
      EXPECT_NEAR(length(part.start.outwards), 1, 1e-12);
      EXPECT_FALSE(part.name.words.empty());
      EXPECT_TRUE(part.is_circle() || !part.corner.words.empty());
    }
  });
}

TEST(Border, IsAsFarFromAPointAsTheHitRuleSays) {
  for_many_shapes([](const PlacedShape& placed, Random& random) {
    const Border border = placed.border();
    for (int number = 0; number < 20; ++number) {
      const Vec2 point = placed.pose().origin + random.scatter(6);
      double nearest = max_coordinate;
      for (const BorderPart& part : border)
        nearest = std::min(nearest, distance(part.nearest_to(point).point, point));
      ASSERT_NEAR(std::abs(placed.distance(point)), nearest, 1e-9);
      ASSERT_NEAR(distance(placed.nearest_on_border(point), point), nearest, 1e-9);
    }
  });
}

TEST(Border, ReachesEachSideOfTheBounds) {
  for_many_shapes([](const PlacedShape& placed, Random& /*random*/) {
    Box reached;
    for (const BorderPart& part : placed.border()) {
      reached.include(part.start.point);
      for (const double axis : {0, 90, 180, 270}) {
        if (part.arc && part.arc->spans(axis))
          reached.include(part.arc->centre + direction_of(axis) * part.arc->radius);
      }
    }
    EXPECT_LT(distance(reached.min, placed.bounds().min) + distance(reached.max, placed.bounds().max), 1e-9);
  });
}

TEST(Border, AFullFanHasSeamsInPlaceOfEdges) {
  EXPECT_EQ(border_of(Shape::fan(10, 360)).size(), 1U);
  EXPECT_EQ(border_of(Shape::fan(10, 360, 4)).size(), 2U);
  EXPECT_EQ(border_with_seams(Shape::fan(10, 360)).size(), 4U);
  EXPECT_EQ(PlacedShape(Shape::fan(10, 360), {}).nearest_on_border({-1, 0}), (Vec2{-10, 0}));
}

TEST(Border, TiesGoToTheLeftAndTheFront) {
  EXPECT_EQ(PlacedShape(Shape::circle(5), {}).nearest_on_border({}), (Vec2{5, 0}));
  EXPECT_EQ(PlacedShape(Shape::rect(10, 4), {}).nearest_on_border({5, 0}), (Vec2{5, 2}));
  EXPECT_EQ(PlacedShape(Shape::cross(10, 4), {}).nearest_on_border({}), (Vec2{2, 2}));
  EXPECT_EQ(PlacedShape(Shape::stencil(), {{3, 4}}).nearest_on_border({}), (Vec2{3, 4}));
}

}  // namespace
}  // namespace hitgrid
