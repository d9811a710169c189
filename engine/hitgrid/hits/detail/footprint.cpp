#include <bit>
#include <hitgrid/geometry/angle.hpp>
#include <hitgrid/hits/detail/footprint.hpp>
#include <numbers>

namespace hitgrid::detail {
namespace {

constexpr std::size_t table_size = 512;
constexpr double table_step = 2 * std::numbers::pi / table_size;

// Each point is the one before, turned by a step whose sine and cosine come from Taylor's series.
constexpr auto direction_table = [] {
  constexpr double square = table_step * table_step;
  constexpr Vec2 step{1 - square / 2 * (1 - square / 12), table_step * (1 - square / 6 * (1 - square / 20))};
  std::array<std::array<float, 2>, table_size> points{};
  Vec2 direction{1, 0};
  for (auto& point : points) {
    point = {static_cast<float>(direction.x), static_cast<float>(direction.y)};
    direction = direction * step.x + left_of(direction) * step.y;
  }
  return points;
}();

// Right to within 1e-7, without a branch: the nearest entry of the table, turned by the little that is
// left.
inline Vec2 rough_direction(double degrees) {
  constexpr double rounder = 0x1.8p52;  // Adding this leaves the nearest whole number in the lowest bits.
  const double steps = (std::abs(degrees) < 1e6 ? degrees : normal_facing(degrees)) * (table_size / 360.0);
  const double rounded = steps + rounder;
  const auto [x, y] = direction_table[std::bit_cast<std::uint64_t>(rounded) % table_size];
  const double sine = (steps - (rounded - rounder)) * table_step;
  const double cosine = 1 - sine * sine / 2;
  return {x * cosine - y * sine, y * cosine + x * sine};
}

// How far a fan reaches along an axis, given the cosine and the sine of the angle between that and its
// facing.
double fan_extent(const Shape& fan, Vec2 edge, double cosine, double sine) {
  const double by_edge = cosine * edge.x + std::abs(sine) * edge.y;
  // The axis lies within the opening where this is positive. A sign, unlike a branch, cannot be mispredicted.
  const double on_axis = std::copysign(1.0, cosine - edge.x + Footprint::relative_error);
  const double share = std::max(by_edge, on_axis);
  return std::max(share * fan.radius, share * fan.inner);
}

Vec2 bar_extent(Vec2 forward, double half_length, double half_width) {
  return {std::abs(forward.x) * half_length + std::abs(forward.y) * half_width,
          std::abs(forward.y) * half_length + std::abs(forward.x) * half_width};
}

}  // namespace

Footprint::Footprint(const ResolvedCast& resolved) {
  const Shape& shape = resolved.shape;
  if (resolved.uses_cells() || !has_kernels(shape.kind)) {
    const Box bounds =
        resolved.uses_cells() ? resolved.stencil.bounds() : PlacedShape(shape, resolved.pose).bounds();
    box = {bounds.min - resolved.pose.origin, bounds.max - resolved.pose.origin};
    reach = length({std::max(-box.min.x, box.max.x), std::max(-box.min.y, box.max.y)});
    return;
  }
  reach = reach_bound(shape);
  kind = kernel_kind(shape);
  if (kind == ShapeKind::fan) {
    forward = rough_direction(resolved.pose.facing);
    edge = rough_direction(shape.angle / 2);
    box = {{-fan_extent(shape, edge, -forward.x, forward.y), -fan_extent(shape, edge, -forward.y, forward.x)},
           {fan_extent(shape, edge, forward.x, forward.y), fan_extent(shape, edge, forward.y, forward.x)}};
  } else if (kind == ShapeKind::rect) {
    forward = rough_direction(resolved.pose.facing);
    const Vec2 centre = forward * ((shape.length - shape.back) / 2);
    const Vec2 extent = bar_extent(forward, (shape.length + shape.back) / 2, shape.width / 2);
    box = {centre - extent, centre + extent};
  } else if (kind == ShapeKind::cross) {
    forward = rough_direction(resolved.pose.facing);
    const Vec2 extent = bar_extent(forward, shape.length, shape.width / 2);
    box = Box{{}, {}}.grown(std::max(extent.x, extent.y));
  } else {
    box = Box{{}, {}}.grown(reach);
  }
}

RowClipper::RowClipper(const Footprint& footprint, const Shape& shape, double margin)
    : reach_(footprint.reach + margin) {
  const Vec2 ahead = footprint.forward;
  const Vec2 aside = left_of(ahead);
  if (footprint.kind == ShapeKind::rect) {
    add_side(0, ahead, shape.length + margin);
    add_side(0, ahead * -1, shape.back + margin);
    add_side(1, aside, shape.width / 2 + margin);
    add_side(1, aside * -1, shape.width / 2 + margin);
  } else if (footprint.kind == ShapeKind::fan && shape.angle <= 180) {
    add_side(0, aside * footprint.edge.x - ahead * footprint.edge.y, margin);
    add_side(1, aside * -footprint.edge.x - ahead * footprint.edge.y, margin);
  }
}

// Opposite sides may share a number, since one bounds the left and the other the right.
void RowClipper::add_side(std::size_t number, Vec2 outwards, double distance) {
  if (std::abs(outwards.x) < 1e-3) return;  // The box already holds a side that lies along the rows.
  const double inverse = 1 / outwards.x;
  (outwards.x > 0 ? right_ : left_)[number] = {distance * inverse, -outwards.y * inverse};
}

}  // namespace hitgrid::detail
