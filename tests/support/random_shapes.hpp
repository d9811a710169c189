#pragma once

#include <algorithm>
#include <array>
#include <deque>
#include <hitgrid/geometry/random.hpp>
#include <hitgrid/geometry/shape.hpp>
#include <sstream>
#include <vector>

/// Shapes for property tests. They come from the table of shapes, so a new kind is tested without a word
/// here.
namespace hitgrid::test {

/// Every kind that has geometry of its own: all but `target` and `stencil`.
inline std::vector<ShapeKind> bordered_kinds() {
  std::vector<ShapeKind> kinds;
  for (const ShapeInfo& info : shapes()) {
    if (info.kind != ShapeKind::target && info.kind != ShapeKind::stencil) kinds.push_back(info.kind);
  }
  return kinds;
}

/// Of those, the ones whose border alone decides their hits.
inline std::vector<ShapeKind> geometric_kinds() {
  std::vector<ShapeKind> kinds = bordered_kinds();
  std::erase_if(kinds, [](ShapeKind kind) { return !info_of(kind).flat; });
  return kinds;
}

/// 3 to 8 points anywhere, so the outline often crosses itself. Half are on a coarse lattice, where points
/// repeat and edges overlap. They last to the end of the tests.
inline std::span<const Vec2> random_points(Random& random, double scale) {
  static std::deque<std::vector<Vec2>> kept;
  std::vector<Vec2>& points = kept.emplace_back(random.whole(3, 8));
  const bool on_lattice = random.chance(0.5);
  for (Vec2& point : points) {
    point = on_lattice ? Vec2{1.0 * random.whole(-2, 2), 1.0 * random.whole(-2, 2)} * (scale / 2)
                       : random.inside(Box{{}, {}}.grown(scale));
  }
  return points;
}

/// Sizes are up to `scale`, and often 0 or whole tenths of it. Angles are often at or beside a quarter turn.
inline Shape random_shape(Random& random, double scale, ShapeKind kind) {
  constexpr std::array angles{0.0,        1e-7,  90.0,       180 - 1e-7, 180.0,
                              180 + 1e-7, 270.0, 360 - 1e-7, 360.0,      360.00001};
  Shape shape{.kind = kind};
  for (const ShapeSize& size : info_of(kind).sizes) {
    double& value = shape.*size.value;
    if (size.is_angle()) {
      value = random.chance(0.5) ? angles[random.below(angles.size())] : random.between(0, 360);
    } else if (!random.chance(size.required ? 0.08 : 0.5)) {
      value = random.chance(0.5) ? random.whole(1, 10) * scale / 10 : random.between(0, scale);
    }
  }
  if (info_of(kind).has_points) shape.points = random_points(random, scale);
  if (shape.inner > shape.radius) std::swap(shape.inner, shape.radius);
  return shape;
}

inline Shape random_shape(Random& random, double scale) {
  static const std::vector<ShapeKind> kinds = geometric_kinds();
  return random_shape(random, scale, kinds[random.below(kinds.size())]);
}

/// For the message of a failed test.
inline std::string shape_text(const Shape& shape) {
  std::ostringstream text;
  text.precision(17);
  text << info_of(shape.kind).name;
  for (const ShapeSize& size : info_of(shape.kind).sizes)
    text << " " << size.name << " " << shape.*size.value;
  for (const Vec2 point : shape.points) text << " " << point.x << " " << point.y;
  return text.str();
}

}  // namespace hitgrid::test
