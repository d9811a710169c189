#include <algorithm>
#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/geometry/detail/bar_shapes.hpp>
#include <hitgrid/geometry/detail/polygon_shape.hpp>
#include <hitgrid/geometry/detail/round_shapes.hpp>
#include <hitgrid/geometry/detail/shot_shape.hpp>
#include <hitgrid/geometry/shape.hpp>

namespace hitgrid {
namespace {

using detail::ShapeRow;

constexpr ShapeInfo not_flat(ShapeInfo info) {
  info.flat = false;
  return info;
}

constexpr std::array shape_table{
    ShapeRow<detail::CircleShape>::named(ShapeKind::circle, "circle"),
    ShapeRow<detail::RingShape>::named(ShapeKind::ring, "ring"),
    ShapeRow<detail::FanShape>::named(ShapeKind::fan, "fan"),
    ShapeRow<detail::RectShape>::named(ShapeKind::rect, "rect"),
    ShapeRow<detail::CrossShape>::named(ShapeKind::cross, "cross"),
    ShapeRow<detail::CircleShape>::named(ShapeKind::target, "target"),
    ShapeRow<detail::PointShape>::named(ShapeKind::stencil, "stencil"),
    ShapeRow<detail::PolygonShape>::named(ShapeKind::polygon, "polygon"),
    not_flat(ShapeRow<detail::CircleShape>::named(ShapeKind::sphere, "sphere")),
    not_flat(ShapeRow<detail::ShotShape>::named(ShapeKind::shot, "shot")),
    not_flat(ShapeRow<detail::CircleShape>::named(ShapeKind::chain, "chain")),
};

// In floats, 2 pi comes to 360.00001 degrees, and each further rounding adds up to 0.00003.
constexpr double full_turn_rounding = 1e-3;

[[noreturn]] void refuse_kind(std::size_t number) {
  throw InputError("there is no shape number " + std::to_string(number));
}

void check_polygon_points(std::span<const Vec2> points) {
  if (points.size() < 3 || points.size() > max_polygon_points) {
    throw InputError("a polygon has " + std::to_string(points.size()) +
                     (points.size() == 1 ? " point" : " points") +
                     (points.size() < 3 ? ", but needs 3 or more" : ", but the limit is 1,024"));
  }
  for (const Vec2 point : points) check_point("a coordinate of the polygon's points", point);
}

}  // namespace

double ShapeSize::limit_in(const Shape& shape) const {
  return is_angle() ? 360 : value == &Shape::inner ? shape.radius : max_coordinate;
}

const ShapeSize* ShapeInfo::find_size(double Shape::* value) const {
  const auto found = std::ranges::find(sizes, value, &ShapeSize::value);
  return found != sizes.end() ? &*found : nullptr;
}

std::span<const ShapeInfo> shapes() { return shape_table; }

const ShapeInfo& info_of(ShapeKind kind) {
  const auto index = static_cast<std::size_t>(kind);
  if (index >= shape_table.size()) refuse_kind(index);
  return shape_table[index];
}

std::optional<ShapeKind> shape_named(std::string_view name) {
  const auto found = std::ranges::find(shape_table, name, &ShapeInfo::name);
  return found != shape_table.end() ? std::optional(found->kind) : std::nullopt;
}

void validate(const Shape& shape) {
  if (info_of(shape.kind).has_points) check_polygon_points(shape.points);
  for (const ShapeSize& size : info_of(shape.kind).sizes) {
    const double value = shape.*size.value;
    check_size(size.name, value);
    if (value <= size.limit_in(shape) + (size.is_angle() ? full_turn_rounding : 0)) continue;
    throw InputError(std::string(size.name) + " is " + to_text(value) +
                     (size.is_angle() ? ", but a fan's full opening is 0 to 360"
                                      : ", but must be at most radius, which is " + to_text(shape.radius)));
  }
}

Shape without_unused_sizes(const Shape& shape) {
  Shape plain{.kind = shape.kind};
  for (const ShapeSize& size : info_of(shape.kind).sizes) plain.*size.value = shape.*size.value;
  if (info_of(shape.kind).has_points) plain.points = shape.points;
  plain.angle = std::min(plain.angle, 360.0);
  return plain;
}

}  // namespace hitgrid
