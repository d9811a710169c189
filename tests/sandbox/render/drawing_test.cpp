#include <gtest/gtest.h>

#include <algorithm>
#include <hitgrid/areas/area.hpp>
#include <hitgrid/geometry/random.hpp>

#include "render/mark_thinner.hpp"
#include "render/outlines.hpp"
#include "support/random_shapes.hpp"

namespace hitgrid::sandbox {
namespace {

TEST(Triangulate, CoversTheSurfaceOfAnyOutlineByTheEvenOddRule) {
  Random random(3);
  for (int hit_case = 0; hit_case < 200; ++hit_case) {
    Area area{.id = 1};
    for (int count = random.whole(3, 12); count > 0; --count)
      area.vertices.push_back({1.0 * random.whole(0, 9), 1.0 * random.whole(0, 9)});
    const std::vector<Vec2> corners = triangulate({&area.vertices, 1});
    double covered = 0;
    for (std::size_t first = 0; first < corners.size(); first += 3) {
      covered +=
          std::abs(cross(corners[first + 1] - corners[first], corners[first + 2] - corners[first])) / 2;
    }
    ASSERT_NEAR(covered, surface_of(area), 0.05) << hit_case;
  }
}

TEST(MarkThinner, LeavesOutOnlyMarksOfAThrongThatOthersCover) {
  Sketch sketch;
  sketch.begin({.viewport = {{0, 0}, {200, 100}}}, 1);
  MarkThinner few(sketch, 100);
  MarkThinner many(sketch, 5000);
  Random random(2);
  std::vector<Vec2> drawn;
  for (int mark = 0; mark < 5000; ++mark) {
    const Vec2 at = random.inside(sketch.camera().visible());
    ASSERT_FALSE(few.hides(at, 4));
    const auto is_close = [&](Vec2 other) { return distance(at, other) < sketch.span(8.5); };
    if (many.hides(at, 4)) {
      ASSERT_TRUE(std::ranges::any_of(drawn, is_close));
    } else {
      drawn.push_back(at);
    }
  }
  EXPECT_LT(drawn.size(), 600U);
}

TEST(Camera, ZoomingKeepsThePointUnderTheCursorEvenFarOut) {
  Camera camera{.viewport = {{200, 40}, {1000, 700}}, .centre = {9'000'000, -9'000'000}};
  const Vec2 cursor{333, 444};
  const Vec2 held = camera.to_world(cursor);
  for (int notch = 0; notch < 100; ++notch) camera.zoom_at(cursor, 1.3);
  EXPECT_GE(camera.zoom * 1e-6, 100);
  EXPECT_LT(distance(camera.to_screen(held), cursor), 3);
}

TEST(Camera, RoundsDraggedValuesToWhatAPersonWouldType) {
  EXPECT_EQ(Camera{.zoom = 1}.rounded(12.4), 12);
  EXPECT_EQ(Camera{.zoom = 10}.rounded(0.312), 0.3);
  EXPECT_EQ(Camera{.zoom = 0.01}.rounded(1234), 1200);
}

TEST(Outlines, AnArcIsTrueToThePixelAtAnyZoomAndStaysCheap) {
  const PlacedShape fan(Shape::fan(150, 100), {{9'000'000, 0}, 20});
  for (const double zoom : {1.0, 1e3, 1e8}) {
    const Vec2 on_arc = fan.nearest_on_border(fan.to_world({160, 37}));
    const Camera camera{.viewport = {{0, 0}, {800, 600}}, .centre = on_arc, .zoom = zoom};
    const Area drawn{.id = 1, .vertices = loops_of(fan, camera).front()};
    EXPECT_LT(distance_to_outline(drawn, on_arc) * zoom, 0.6) << zoom;
    EXPECT_LT(drawn.vertices.size(), 100U) << zoom;
  }
}

TEST(Outlines, FillTheGroundOfEveryKindOfShape) {
  Random random(4);
  const Camera camera{.viewport = {{0, 0}, {800, 800}}, .zoom = 20};
  for (int round = 0; round < 60; ++round) {
    const PlacedShape placed(test::random_shape(random, 10), {{1, 2}, random.between(-720, 720)});
    const std::vector<Loop> loops = loops_of(placed, camera);
    for (int number = 0; number < 50; ++number) {
      const Vec2 point = random.inside(Box{{}, {}}.grown(12));
      if (std::abs(placed.distance(point)) < 0.02) continue;
      const auto around = std::ranges::count_if(loops, [&](const Loop& loop) {
        return loop.size() > 2 && holds(Area{.id = 1, .vertices = loop}, point);
      });
      ASSERT_EQ(around % 2 == 1, placed.hits(point)) << test::shape_text(placed.shape());
    }
  }
}

TEST(Sketch, ClipsInDoublesSoThatNoVertexIsFarFromTheWindow) {
  Sketch sketch;
  sketch.begin({.viewport = {{0, 0}, {800, 600}}, .centre = {100, 0}, .zoom = 1e8}, 1);
  draw_circle(sketch, {}, 100, palette::text, palette::dim);
  sketch.triangles(Loop{{0, -50}, {200, -50}, {100, 50}}, palette::text);
  ASSERT_GE(sketch.vertices().size(), 12U);
  for (const Sketch::Vertex& vertex : sketch.vertices()) {
    ASSERT_TRUE((Box{{0, 0}, {800, 600}}.grown(30).contains({vertex.x, vertex.y})));
  }
}

}  // namespace
}  // namespace hitgrid::sandbox
