#include <gtest/gtest.h>

#include <algorithm>
#include <hitgrid/geometry/hit_rule.hpp>
#include <hitgrid/geometry/random.hpp>
#include <numbers>
#include <vector>

#include "support/random_shapes.hpp"

// The second opinion here shares nothing with the engine: membership straight from each shape's definition,
// and a border made of closely spaced points.
namespace hitgrid {
namespace {

constexpr double degree = std::numbers::pi / 180;
constexpr double spacing = 0.02;

bool holds(const Shape& shape, Vec2 point) {
  const double reach = std::hypot(point.x, point.y);
  const auto in_bar = [&](double along, double across) {
    return std::abs(along) <= shape.length && std::abs(across) <= shape.width / 2;
  };
  switch (shape.kind) {
    case ShapeKind::rect:
      return point.x >= -shape.back && point.x <= shape.length && std::abs(point.y) <= shape.width / 2;
    case ShapeKind::cross: return in_bar(point.x, point.y) || in_bar(point.y, point.x);
    case ShapeKind::shot:
      return (point.x >= 0 && point.x <= shape.length && std::abs(point.y) <= shape.radius) ||
             reach <= shape.radius || distance(point, {shape.length, 0}) <= shape.radius;
    case ShapeKind::polygon: {
      double swept = 0;  // An odd number of turns around the point is inside.
      for (std::size_t at = 0; at < shape.points.size(); ++at) {
        const Vec2 from = shape.points[at] - point;
        const Vec2 to = shape.points[(at + 1) % shape.points.size()] - point;
        swept += std::atan2(cross(from, to), dot(from, to));
      }
      return std::lround(swept / (360 * degree)) % 2 != 0;
    }
    case ShapeKind::fan:
      if (std::abs(std::atan2(point.y, point.x)) > shape.angle / 2 * degree) return false;
      [[fallthrough]];
    default: return reach <= shape.radius && reach >= shape.inner;
  }
}

void add_line(std::vector<Vec2>& points, Vec2 from, Vec2 to) {
  const int steps = static_cast<int>(distance(from, to) / spacing) + 1;
  for (int step = 0; step <= steps; ++step) points.push_back(from + (to - from) * (1.0 * step / steps));
}

void add_arc(std::vector<Vec2>& points, double radius, double angle) {
  const int steps = static_cast<int>(radius * angle * degree / spacing) + 1;
  for (int step = 0; step <= steps; ++step) {
    const double bearing = (1.0 * step / steps - 0.5) * angle * degree;
    points.push_back({radius * std::cos(bearing), radius * std::sin(bearing)});
  }
}

void add_box(std::vector<Vec2>& points, Vec2 low, Vec2 high) {
  for (const Vec2 corner : {Vec2{low.x, high.y}, Vec2{high.x, low.y}}) {
    add_line(points, low, corner);
    add_line(points, corner, high);
  }
}

std::vector<Vec2> sampled_border(const Shape& shape) {
  std::vector<Vec2> points;
  const double half = shape.width / 2;
  if (shape.kind == ShapeKind::rect) {
    add_box(points, {-shape.back, -half}, {shape.length, half});
  } else if (shape.kind == ShapeKind::polygon) {
    for (std::size_t at = 0; at < shape.points.size(); ++at) {
      add_line(points, shape.points[at], shape.points[(at + 1) % shape.points.size()]);
    }
  } else if (shape.kind == ShapeKind::shot) {
    std::vector<Vec2> cap;
    add_arc(cap, shape.radius, 180);
    for (const Vec2 point : cap) points.insert(points.end(), {point * -1, point + Vec2{shape.length, 0}});
    for (const double side : {-shape.radius, shape.radius}) add_line(points, {0, side}, {shape.length, side});
  } else if (shape.kind == ShapeKind::cross) {
    add_box(points, {-shape.length, -half}, {shape.length, half});
    add_box(points, {-half, -shape.length}, {half, shape.length});
    std::erase_if(points, [&](Vec2 point) {
      const auto buried = [&](double along, double across) {
        return std::abs(along) < shape.length - 1e-9 && std::abs(across) < half - 1e-9;
      };
      return buried(point.x, point.y) || buried(point.y, point.x);
    });
  } else {
    const double angle = shape.kind == ShapeKind::fan ? shape.angle : 360;
    add_arc(points, shape.radius, angle);
    if (shape.inner > 0) add_arc(points, shape.inner, angle);
    for (const double side : {-angle / 2, angle / 2}) {
      const Vec2 edge{std::cos(side * degree), std::sin(side * degree)};
      if (angle < 360) add_line(points, edge * shape.inner, edge * shape.radius);
    }
  }
  return points;
}

std::vector<Shape> sample_shapes() {
  std::vector<Shape> all{Shape::circle(7),    Shape::circle(0),   Shape::target(3),   Shape::ring(9, 4),
                         Shape::ring(5, 5),   Shape::ring(5, 0),  Shape::rect(9, 4),  Shape::rect(3, 12, 5),
                         Shape::rect(8, 0),   Shape::rect(0, 6),  Shape::rect(0, 0),  Shape::cross(9, 3),
                         Shape::cross(3, 14), Shape::cross(4, 8), Shape::cross(6, 0), Shape::cross(0, 6),
                         Shape::cross(5, 9),  Shape::fan(0, 90)};
  for (const double angle : {0.0, 1.0, 60.0, 90.0, 179.0, 180.0, 181.0, 270.0, 359.0, 360.0}) {
    for (const double inner : {0.0, 3.0, 9.0}) all.push_back(Shape::fan(9, angle, inner));
  }
  Random random(2);
  for (const ShapeKind kind : test::bordered_kinds()) {
    for (int round = 0; round < 3; ++round) all.push_back(test::random_shape(random, 9, kind));
  }
  return all;
}

TEST(HitRule, DistanceAndBoundsMatchDenseSampling) {
  Random random(1);
  for (const Shape& shape : sample_shapes()) {
    const Pose pose{random.inside({{-1e6, -1e6}, {1e6, 1e6}}), random.between(-720, 720)};
    const Vec2 ahead{std::cos(pose.facing * degree), std::sin(pose.facing * degree)};
    const auto placed_at = [&](Vec2 local) {
      return pose.origin + ahead * local.x + left_of(ahead) * local.y;
    };
    const PlacedShape placed(shape, pose);
    const std::vector<Vec2> border = sampled_border(shape);
    SCOPED_TRACE(test::shape_text(shape));
    for (int number = 0; number < 250; ++number) {
      Vec2 local = random.scatter(number % 2 == 0 ? 3 : 8);
      if (number % 10 == 0) local.y = 0;
      double nearest = 1e9;
      for (const Vec2 point : border) nearest = std::min(nearest, distance(point, local));
      const Vec2 point = placed_at(local);
      ASSERT_NEAR(placed.distance(point), holds(shape, local) ? -nearest : nearest, spacing)
          << local.x << ", " << local.y;
      ASSERT_NEAR(distance(placed.nearest_on_border(point), point), nearest, spacing);
      ASSERT_NEAR(placed.distance(placed.nearest_on_border(point)), 0, 1e-8);
    }
    Box sampled;
    for (const Vec2 point : border) sampled.include(placed_at(point));
    EXPECT_LT(distance(placed.bounds().min, sampled.min) + distance(placed.bounds().max, sampled.max),
              spacing);
  }
}

TEST(HitRule, TheBorderAndTheToleranceCount) {
  const PlacedShape fan(Shape::fan(100, 90), {{9e6, -9e6}, 90});
  const auto hits = [&](Vec2 offset, double body) { return fan.hits(fan.pose().origin + offset, body); };
  EXPECT_TRUE(hits({0, 0}, 0));
  EXPECT_TRUE(hits({50, 50}, 0));
  EXPECT_TRUE(hits({0, 100.0000009}, 0));
  EXPECT_FALSE(hits({0, 100.0000011}, 0));
  EXPECT_FALSE(hits({0, -0.0000011}, 0));
  EXPECT_TRUE(hits({3, -4}, 5));
  EXPECT_FALSE(hits({3, -4}, 4.999998));
}

TEST(HitRule, TheGapSaysHowDeepAHitIs) {
  const PlacedShape rect(Shape::rect(100, 20), {});
  EXPECT_EQ(rect.gap({50, 4}), -6);
  EXPECT_EQ(rect.gap({50, 4}, 2), -8);
  EXPECT_EQ(rect.gap({103, 14}, 1), 4);
  EXPECT_EQ(PlacedShape(Shape::ring(10, 4), {}).gap({0, 0}), 4);
  EXPECT_EQ(PlacedShape(Shape::fan(10, 0), {}).gap({-3, 0}), 3);
  EXPECT_DOUBLE_EQ(PlacedShape(Shape::cross(10, 2), {}).gap({0, 0}), -std::numbers::sqrt2);
}

}  // namespace
}  // namespace hitgrid
