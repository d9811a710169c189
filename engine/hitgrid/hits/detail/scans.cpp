#include <hitgrid/geometry/angle.hpp>
#include <hitgrid/hits/detail/scans.hpp>
#include <numbers>

namespace hitgrid::detail {
namespace {

template <class Test>
void scan(const ResolvedCast& resolved, const AgentStore& agents, Range slots, HitBuffer& hits,
          const Test& is_hit) {
  for (auto slot = static_cast<Slot>(slots.begin); slot < slots.end; ++slot) {
    const Vec2 position = agents.position(slot);
    if (!std::isnan(position.x) && is_hit(position, agents.body(slot)) && slot != resolved.caster)
      hits.add(slot);
  }
}

// The radius test first, then `outside`: the distance to the shape, or at most 0 within it. What lies within
// rounding of the threshold is left to the reference.
template <class Distance>
void scan_by_distance(const ResolvedCast& resolved, const AgentStore& agents, Range slots, HitBuffer& hits,
                      const Distance& outside) {
  const PlacedShape placed(resolved.shape, resolved.pose);
  const double reach = reach_bound(resolved.shape);
  scan(resolved, agents, slots, hits, [&](Vec2 position, double body) {
    const Vec2 offset = position - resolved.pose.origin;
    const double rounding = 1e-13 * (reach + body + 1);
    const double farthest = reach + body + tolerance + rounding;
    if (dot(offset, offset) > farthest * farthest) return false;
    const double gap = outside(offset) - (body + tolerance);
    return std::abs(gap) <= rounding ? placed.hits(position, body) : gap < 0;
  });
}

double outside_ring(double reach, const Shape& shape) {
  const bool hollow = shape.kind == ShapeKind::ring || shape.kind == ShapeKind::fan;
  return std::max(reach - shape.radius, (hollow ? shape.inner : 0) - reach);
}

double outside_bar(Vec2 local, double back, double front, double half_width) {
  return length(
      {std::max({local.x - front, -back - local.x, 0.0}), std::max(std::abs(local.y) - half_width, 0.0)});
}

double outside_bars(Vec2 local, const Shape& shape) {
  if (shape.kind == ShapeKind::rect) return outside_bar(local, shape.back, shape.length, shape.width / 2);
  return std::min(outside_bar(local, shape.length, shape.length, shape.width / 2),
                  outside_bar(left_of(local), shape.length, shape.length, shape.width / 2));
}

// For a point given along and across the fan's nearer edge.
double outside_edge(Vec2 point, const Shape& fan) { return outside_bar(point, -fan.inner, fan.radius, 0); }

bool has_bars(const Shape& shape) { return shape.kind == ShapeKind::rect || shape.kind == ShapeKind::cross; }

}  // namespace

void scan_reference(const ResolvedCast& resolved, const AgentStore& agents, Range slots, HitBuffer& hits) {
  const PlacedShape placed(resolved.shape, resolved.pose);
  scan(resolved, agents, slots, hits,
       [&](Vec2 position, double body) { return placed.hits(position, body); });
}

void scan_polar(const ResolvedCast& resolved, const AgentStore& agents, Range slots, HitBuffer& hits) {
  if (!has_kernels(resolved.shape.kind)) return scan_reference(resolved, agents, slots, hits);
  constexpr double radians = std::numbers::pi / 180;
  const Shape& shape = resolved.shape;
  const double facing = normal_facing(resolved.pose.facing) * radians;
  scan_by_distance(resolved, agents, slots, hits, [&](Vec2 offset) {
    const double reach = length(offset);
    if (shape.kind != ShapeKind::fan && !has_bars(shape)) return outside_ring(reach, shape);
    const double turn = std::abs(std::atan2(offset.y, offset.x) - facing);
    const double bearing = turn > std::numbers::pi ? std::abs(2 * std::numbers::pi - turn) : turn;
    if (has_bars(shape)) return outside_bars(Vec2{std::cos(bearing), std::sin(bearing)} * reach, shape);
    const double beyond = bearing - shape.angle / 2 * radians;
    if (beyond <= 0) return outside_ring(reach, shape);
    return outside_edge(Vec2{std::cos(beyond), std::sin(beyond)} * reach, shape);
  });
}

void scan_dot(const ResolvedCast& resolved, const AgentStore& agents, Range slots, HitBuffer& hits) {
  if (!has_kernels(resolved.shape.kind)) return scan_reference(resolved, agents, slots, hits);
  const Shape& shape = resolved.shape;
  const Vec2 forward = direction_of(resolved.pose.facing);
  const Vec2 edge = shape.kind == ShapeKind::fan ? direction_of(shape.angle / 2) : Vec2{};
  scan_by_distance(resolved, agents, slots, hits, [&](Vec2 offset) {
    if (shape.kind != ShapeKind::fan && !has_bars(shape)) return outside_ring(length(offset), shape);
    const Vec2 local{dot(forward, offset), std::abs(cross(forward, offset))};
    if (has_bars(shape)) return outside_bars(local, shape);
    const Vec2 by_edge{dot(edge, local), cross(edge, local)};
    // More than a quarter turn from the edge, the cosines of the two bearings tell them apart.
    const bool within_opening = by_edge.x > 0 ? by_edge.y <= 0 : local.x > edge.x * length(offset);
    return within_opening ? outside_ring(length(offset), shape) : outside_edge(by_edge, shape);
  });
}

void scan_snapped(const ResolvedCast& resolved, const AgentStore& agents, Range slots, HitBuffer& hits) {
  const PlacedShape placed(resolved.shape, resolved.pose);
  scan(resolved, agents, slots, hits, [&](Vec2 position, double body) {
    return placed.hits(snapped(position, resolved.stencil.size), body);
  });
}

void scan_cell_list(const ResolvedCast& resolved, const AgentStore& agents, Range slots, HitBuffer& hits) {
  const PlacedCells& stencil = resolved.stencil;
  const Box bounds = stencil.bounds();
  scan(resolved, agents, slots, hits, [&](Vec2 position, double) {
    return bounds.contains(position) && std::binary_search(stencil.list.begin(), stencil.list.end(),
                                                           cell_of(position, stencil.size) - stencil.origin);
  });
}

void scan_cells(const ResolvedCast& resolved, const AgentStore& agents, Range slots, HitBuffer& hits) {
  const Box bounds = resolved.stencil.bounds();
  scan(resolved, agents, slots, hits,
       [&](Vec2 position, double) { return bounds.contains(position) && resolved.stencil.hits(position); });
}

}  // namespace hitgrid::detail
