#pragma once

#include <hitgrid/areas/detail/curve.hpp>
#include <hitgrid/geometry/detail/edge.hpp>
#include <span>

namespace hitgrid::detail {

/// Appends the area's vertices without repeats, and then the first again. A curve has none, unless it is so
/// flat that it is a line.
void append_ring(const Area& area, std::vector<Vec2>& points);

/// One area's outline, prepared for questions about it alone: a curve, or edges under a tree of boxes.
class Outline {
 public:
  /// `ring` comes from `append_ring`, and must outlive the outline.
  Outline(const Area& area, std::span<const Vec2> ring);

  const Box& bounds() const { return bounds_; }
  const std::optional<Curve>& curve() const { return curve_; }
  std::span<const Vec2> ring() const { return ring_; }
  std::size_t edge_count() const { return ring_.empty() ? 0 : ring_.size() - 1; }
  Edge edge(std::size_t index) const { return {ring_[index], ring_[index + 1]}; }
  Vec2 first_point() const { return curve_ ? curve_->farthest({1, 0}) : ring_.front(); }

  /// How often the outline winds around a point that is not on it.
  int winding(Vec2 point) const;
  bool encloses(Vec2 point) const { return winding(point) % 2 != 0; }
  /// The distance to the outline, or infinity where that is more than `reach`.
  double distance_within(Vec2 point, double reach) const;
  bool touches(Vec2 point) const { return distance_within(point, tolerance) <= tolerance; }
  bool holds(Vec2 point) const { return encloses(point) || touches(point); }

  /// Calls `visit(index)` for each edge whose box meets `box`, in order.
  template <class Visit>
  void edges_in(const Box& box, Visit&& visit) const {
    if (bounds_.overlaps(box)) descend(1, box, visit);
  }

  std::size_t memory_bytes() const { return sizeof *this + boxes_.capacity() * sizeof(Box); }

 private:
  static constexpr std::size_t edges_per_leaf = 8;

  template <class Visit>
  void descend(std::size_t node, const Box& box, Visit& visit) const {
    if (node < leaves_) {
      for (const std::size_t child : {2 * node, 2 * node + 1}) {
        if (boxes_[child].overlaps(box)) descend(child, box, visit);
      }
      return;
    }
    const std::size_t first = (node - leaves_) * edges_per_leaf;
    for (std::size_t index = first; index < std::min(first + edges_per_leaf, edge_count()); ++index) {
      if (edge(index).bounds().overlaps(box)) visit(index);
    }
  }

  std::span<const Vec2> ring_;
  std::optional<Curve> curve_;
  Box bounds_;
  std::size_t leaves_ = 1;
  std::vector<Box> boxes_;  ///< Node n has the children 2n and 2n + 1. Neighbours on the ring share a leaf.
};

}  // namespace hitgrid::detail
