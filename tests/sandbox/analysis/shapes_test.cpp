#include <gtest/gtest.h>

#include <hitgrid/stencil/bake.hpp>

#include "analysis/explain/border_words.hpp"
#include "analysis/probes/probes.hpp"
#include "analysis/shapes/shape_measures.hpp"
#include "analysis/stencils/shape_fitting.hpp"
#include "support/random_shapes.hpp"

// What is worked out from a border, for every kind in the table of shapes.
namespace hitgrid::sandbox {
namespace {

TEST(ShapeMeasures, AgreeWithACountOfPoints) {
  constexpr int side = 150;
  Random random(6);
  for (const ShapeKind kind : test::geometric_kinds()) {
    for (int round = 0; round < (info_of(kind).has_points ? 40 : 6); ++round) {
      const Shape shape = test::random_shape(random, 10, kind);
      SCOPED_TRACE(test::shape_text(shape));
      const PlacedShape placed(shape, {{}, 17});
      const double reach = reach_of(shape);
      const double step = 2 * reach / side;
      double counted = 0;
      for (int spot = 0; spot < side * side; ++spot) {
        const int row = spot / side;
        if (placed.distance({(spot % side + 0.5) * step - reach, (row + 0.5) * step - reach}) < 0)
          counted += step * step;
      }
      EXPECT_NEAR(area_of(shape), counted, 0.01 * reach * reach);
      double integrated = 0;
      for (const BorderStep& along : border_steps(shape, 0.5)) integrated += along.point.x * along.along.y;
      EXPECT_NEAR(integrated, area_of(shape), 1e-4 * reach * reach);
    }
  }
}

TEST(ShapeMeasures, APolygonsAreaIsByTheEvenOddRule) {
  const auto area = [](const std::vector<Vec2>& points) { return area_of(Shape::polygon(points)); };
  EXPECT_DOUBLE_EQ(area({{0, 0}, {10, 5}, {10, -5}}), 50);
  EXPECT_DOUBLE_EQ(area({{0, 0}, {4, 4}, {4, 0}, {0, 4}}), 8);
  EXPECT_EQ(area({{0, 0}, {3, 1}, {1, 3}, {0, 0}, {3, 1}, {1, 3}}), 0);
  EXPECT_EQ(area({{0.1, 0.1}, {0.7, 0.7}, {0.3, 0.3}}), 0);
}

TEST(Probes, StandCloseToBothSidesOfEveryPartOfEveryBorder) {
  Random random(8);
  for (const ShapeKind kind : test::geometric_kinds()) {
    const Cast cast{default_shape(kind, {}), random.scatter(100), random.between(0, 360)};
    const PlacedShape placed(cast.shape, {cast.position, cast.facing});
    std::vector<Agent> probes;
    add_probes(cast, {}, probes);
    for (const BorderPart& part : placed.border()) {
      if (part.arc && part.arc->radius == 0) continue;
      for (const bool with_body : {false, true}) {
        for (const double wanted : {-1e-5, 1e-5}) {
          EXPECT_TRUE(std::ranges::any_of(
              probes,
              [&](const Agent& probe) {
                const double to_part = distance(part.nearest_to(probe.position).point, probe.position);
                return (probe.body > 0) == with_body && to_part < probe.body + 2e-5 &&
                       std::abs(placed.gap(probe.position, probe.body) - wanted) < 1e-8;
              }))
              << info_of(kind).name << ", " << part.name.words;
        }
      }
    }
  }
}

TEST(Probes, AreValidAgentsAroundAnyShape) {
  Random random(9);
  for (int round = 0; round < 100; ++round) {
    const Shape shape = test::random_shape(random, 10);
    std::vector<Agent> probes;
    add_probes({shape}, {}, probes);
    ASSERT_FALSE(probes.empty());
    ASSERT_NO_THROW(std::ranges::for_each(probes, [](const Agent& probe) { validate(probe); }))
        << test::shape_text(shape);
  }
}

TEST(BorderWords, NumberAPolygonsPointsAsTheyWereGiven) {
  const std::vector<Vec2> clockwise{{0, 0}, {10, 5}, {10, -5}};
  const std::vector<Vec2> anticlockwise{{0, 0}, {10, -5}, {10, 5}, {0, 0}};
  const auto words = [](const std::vector<Vec2>& points, Vec2 at) {
    return whereabouts(PlacedShape(Shape::polygon(points), {}), at);
  };
  EXPECT_EQ(words(clockwise, {12, 1}), "2 outside the edge after point 2");
  EXPECT_EQ(words(anticlockwise, {9, 1}), "1 inside the edge after point 2");
  EXPECT_EQ(words(clockwise, {13, 9}), "5 from point 2");
  EXPECT_EQ(words(anticlockwise, {13, 9}), "5 from point 3");
  EXPECT_EQ(words(clockwise, {4, -2}), "on the edge after point 3");
}

TEST(ShapeFitting, APolygonBakesBackToAConvexDrawing) {
  const Drawing drawing{90, bake_facing(Shape::fan(100, 70), 90, {})};
  EXPECT_EQ(bake_facing(fit_shape(drawing, {}, ShapeKind::polygon), 90, {}), drawing.cells);
}

}  // namespace
}  // namespace hitgrid::sandbox
