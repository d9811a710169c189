#include <bit>
#include <hitgrid/areas/detail/outline.hpp>

namespace hitgrid::detail {

void append_ring(const Area& area, std::vector<Vec2>& points) {
  if (area.kind != OutlineKind::polygon) {
    const Vec2 half = area.frame.half_size;
    if (half.x > 0 && half.y > 0) return;
    const std::vector<Vec2> line = outline_points(area, 8);
    points.insert(points.end(), line.begin(), line.end());
    points.push_back(line.front());
    return;
  }
  if (area.vertices.empty()) return;
  const std::size_t first = points.size();
  for (const Vec2 vertex : area.vertices) {
    if (points.size() == first || points.back() != vertex) points.push_back(vertex);
  }
  if (points.size() == first + 1 || points.back() != area.vertices.front()) {
    points.push_back(area.vertices.front());
  }
}

Outline::Outline(const Area& area, std::span<const Vec2> ring) : ring_(ring), bounds_(bounds_of(area)) {
  if (ring.empty() && area.kind != OutlineKind::polygon) curve_.emplace(area);
  if (edge_count() <= edges_per_leaf) return;
  leaves_ = std::bit_ceil((edge_count() + edges_per_leaf - 1) / edges_per_leaf);
  boxes_.resize(2 * leaves_);
  for (std::size_t index = 0; index < edge_count(); ++index) {
    Box& box = boxes_[leaves_ + index / edges_per_leaf];
    box.include(ring[index]);
    box.include(ring[index + 1]);
  }
  for (std::size_t node = boxes_.size() - 1; node > 1; --node) {
    if (boxes_[node].empty()) continue;
    boxes_[node / 2].include(boxes_[node].min);
    boxes_[node / 2].include(boxes_[node].max);
  }
}

int Outline::winding(Vec2 point) const {
  if (!bounds_.contains(point)) return 0;
  if (curve_) return curve_->level(point) <= 0 ? 1 : 0;
  int turns = 0;
  edges_in({point, {bounds_.max.x, point.y}}, [&](std::size_t index) {
    const Edge side = edge(index);
    if (side.crosses_ray(point)) turns += side.to.y > side.from.y ? 1 : -1;
  });
  return turns;
}

double Outline::distance_within(Vec2 point, double reach) const {
  constexpr double beyond = std::numeric_limits<double>::infinity();
  double nearest = beyond;
  if (curve_) {
    if (std::abs(curve_->clearance(point)) <= reach + tolerance) nearest = curve_->distance(point);
  } else {
    edges_in(Box{point, point}.grown(reach + tolerance),
             [&](std::size_t index) { nearest = std::min(nearest, edge(index).squared_distance(point)); });
    nearest = std::sqrt(nearest);
  }
  if (nearest > reach) return beyond;
  return nearest;
}

}  // namespace hitgrid::detail
