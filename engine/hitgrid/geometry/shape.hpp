#pragma once

#include <algorithm>
#include <array>
#include <hitgrid/geometry/vec2.hpp>
#include <optional>
#include <span>
#include <string_view>

namespace hitgrid {

enum class ShapeKind { circle, ring, fan, rect, cross, target, stencil, polygon, sphere, shot, chain };

inline constexpr std::size_t max_polygon_points = 1024;

/// What a cast covers, before it is given a place. Sizes that its kind does not use are ignored.
struct Shape {
  ShapeKind kind = ShapeKind::circle;
  double radius = 0;
  double inner = 0;
  double angle = 0;  ///< The full opening of a fan, 0 to 360. Up to 360.001 counts as 360.
  double length = 0;
  double width = 0;
  double back = 0;
  /// A polygon's 3 or more corners: x ahead, y to the left. Not owned, so they must outlive the shape.
  std::span<const Vec2> points{};

  static constexpr Shape circle(double radius) { return {.kind = ShapeKind::circle, .radius = radius}; }
  static constexpr Shape ring(double radius, double inner) {
    return {.kind = ShapeKind::ring, .radius = radius, .inner = inner};
  }
  static constexpr Shape fan(double radius, double angle, double inner = 0) {
    return {.kind = ShapeKind::fan, .radius = radius, .inner = inner, .angle = angle};
  }
  static constexpr Shape rect(double length, double width, double back = 0) {
    return {.kind = ShapeKind::rect, .length = length, .width = width, .back = back};
  }
  static constexpr Shape cross(double length, double width) {
    return {.kind = ShapeKind::cross, .length = length, .width = width};
  }
  static constexpr Shape target(double radius) { return {.kind = ShapeKind::target, .radius = radius}; }
  static constexpr Shape stencil() { return {.kind = ShapeKind::stencil}; }
  static constexpr Shape polygon(std::span<const Vec2> points) {
    return {.kind = ShapeKind::polygon, .points = points};
  }
  static constexpr Shape sphere(double radius) { return {.kind = ShapeKind::sphere, .radius = radius}; }
  static constexpr Shape shot(double length, double radius) {
    return {.kind = ShapeKind::shot, .radius = radius, .length = length};
  }
  /// Its cast's `limit` is the number of links.
  static constexpr Shape chain(double radius) { return {.kind = ShapeKind::chain, .radius = radius}; }

  /// Points are compared by value.
  friend constexpr bool operator==(const Shape& a, const Shape& b) {
    return a.kind == b.kind && a.radius == b.radius && a.inner == b.inner && a.angle == b.angle &&
           a.length == b.length && a.width == b.width && a.back == b.back &&
           std::equal(a.points.begin(), a.points.end(), b.points.begin(), b.points.end());
  }
};

/// One size of a kind of shape, under the name that files use.
struct ShapeSize {
  std::string_view name{};
  double Shape::* value{};
  bool required{};

  constexpr bool is_angle() const { return value == &Shape::angle; }
  /// The greatest value that it can have in this shape.
  double limit_in(const Shape& shape) const;
};

/// Every size that some kind of shape has.
inline constexpr std::array<ShapeSize, 6> shape_sizes{{{"radius", &Shape::radius, false},
                                                       {"inner", &Shape::inner, false},
                                                       {"angle", &Shape::angle, false},
                                                       {"length", &Shape::length, false},
                                                       {"width", &Shape::width, false},
                                                       {"back", &Shape::back, false}}};

namespace detail {
struct ShapeGeometry;
}

/// A row of the table of shapes.
struct ShapeInfo {
  ShapeKind kind{};
  std::string_view name{};
  std::span<const ShapeSize> sizes{};
  bool round = false;       ///< It ignores its facing, whatever its sizes.
  bool has_points = false;  ///< It uses `Shape::points`.
  const detail::ShapeGeometry* geometry = nullptr;
  /// Its border alone decides its hits. The approximate algorithms answer any other shape as `exact` does.
  bool flat = true;
  double Shape::* reach = nullptr;  ///< The size that a cast's `extra_reach` adds to, if any.

  /// Null if this kind does not use that size.
  const ShapeSize* find_size(double Shape::* value) const;
};

/// Every kind of shape, in the order of `ShapeKind`.
std::span<const ShapeInfo> shapes();
const ShapeInfo& info_of(ShapeKind kind);
std::optional<ShapeKind> shape_named(std::string_view name);

/// Throws InputError unless every size and point that the shape uses is within the limits.
void validate(const Shape& shape);

/// The same shape with 0 in each size that its kind ignores and no angle above 360, so that equal shapes
/// compare equal.
Shape without_unused_sizes(const Shape& shape);

}  // namespace hitgrid
