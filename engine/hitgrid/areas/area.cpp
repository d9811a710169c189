#include <algorithm>
#include <hitgrid/areas/area.hpp>
#include <hitgrid/areas/detail/surface.hpp>
#include <hitgrid/geometry/angle.hpp>
#include <hitgrid/geometry/checks.hpp>

namespace hitgrid {
namespace {

detail::Edge edge_of(const Area& area, std::size_t index) {
  return {area.vertices[index], area.vertices[(index + 1) % area.vertices.size()]};
}

}  // namespace

void validate(const Area& area) {
  if (area.id == 0) throw InputError("an area's id must be 1 or more");
  try {
    check_finite("priority", area.priority);
    validate_z_range(area.min_z, area.max_z);
    if (area.kind == OutlineKind::polygon) {
      if (area.vertices.empty()) throw InputError("a polygon needs a vertex");
      check_count("the number of vertices", area.vertices.size());
      for (const Vec2 vertex : area.vertices) check_point("a vertex", vertex);
    } else {
      check_point("the centre", area.frame.centre);
      check_size("the width", 2 * area.frame.half_size.x);
      check_size("the height", 2 * area.frame.half_size.y);
      check_finite("the rotation", area.frame.facing);
    }
  } catch (const InputError& error) {
    throw InputError("area " + std::to_string(area.id) + ": " + error.what());
  }
}

std::vector<Vec2> outline_points(const Area& area, int curve_points) {
  if (area.kind == OutlineKind::polygon) return area.vertices;
  const Vec2 half = area.frame.half_size;
  const double radius = std::min(half.x, half.y);
  const Vec2 forward = direction_of(area.frame.facing);
  const int per_quarter = std::max(curve_points / 4, 2);
  std::vector<Vec2> points;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Vec2 corner{quarter == 0 || quarter == 3 ? 1.0 : -1.0, quarter < 2 ? 1.0 : -1.0};
    // A capsule's quarters end on points of their own, between which run its straight sides.
    const int steps = area.kind == OutlineKind::capsule ? per_quarter - 1 : per_quarter;
    for (int step = 0; step < per_quarter; ++step) {
      const Vec2 unit = direction_of(90.0 * quarter + 90.0 * step / steps);
      const Vec2 local =
          area.kind == OutlineKind::ellipse
              ? Vec2{unit.x * half.x, unit.y * half.y}
              : Vec2{corner.x * (half.x - radius), corner.y * (half.y - radius)} + unit * radius;
      const Vec2 point = area.frame.centre + (forward * local.x + left_of(forward) * local.y);
      if (points.empty() || (points.back() != point && points.front() != point)) points.push_back(point);
    }
  }
  return points;
}

Box bounds_of(const Area& area) {
  Box box;
  if (area.kind == OutlineKind::polygon) {
    for (const Vec2 vertex : area.vertices) box.include(vertex);
    return box;
  }
  const Vec2 half = area.frame.half_size;
  const Vec2 forward = direction_of(area.frame.facing);
  const double radius = std::min(half.x, half.y);
  const auto reach = [&](double along, double across) {
    return area.kind == OutlineKind::ellipse
               ? std::hypot(half.x * along, half.y * across)
               : std::abs(along) * (half.x - radius) + std::abs(across) * (half.y - radius) + radius;
  };
  const Vec2 extent{reach(forward.x, forward.y), reach(forward.y, forward.x)};
  return {area.frame.centre - extent, area.frame.centre + extent};
}

double surface_of(const Area& area) {
  std::vector<Vec2> ring;
  detail::append_ring(area, ring);
  return detail::surface_of(detail::Outline(area, ring));
}

double distance_to_outline(const Area& area, Vec2 point) {
  if (area.kind != OutlineKind::polygon) return detail::Curve(area).distance(point);
  double squared = std::numeric_limits<double>::infinity();
  for (std::size_t index = 0; index < area.vertices.size(); ++index) {
    squared = std::min(squared, edge_of(area, index).squared_distance(point));
  }
  return std::sqrt(squared);
}

bool holds(const Area& area, Vec2 point) {
  if (area.kind != OutlineKind::polygon) return detail::Curve(area).holds(point);
  bool inside = false;
  for (std::size_t index = 0; index < area.vertices.size(); ++index) {
    const detail::Edge edge = edge_of(area, index);
    if (edge.touches(point)) return true;
    inside ^= edge.crosses_ray(point);
  }
  return inside;
}

}  // namespace hitgrid
