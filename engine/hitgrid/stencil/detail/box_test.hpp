#pragma once

#include <hitgrid/geometry/hit_rule.hpp>

namespace hitgrid::detail {

/// Whether some or every point of a box is hit, for any shape, convex or not.
///
/// If the box has a point that is hit, or one that is missed, then one of a few points is such: its corners,
/// and points on or just outside the shape's border. Only those are put to the hit rule. All of them lie in
/// the box, so trying a needless one does no harm.
class BoxTest {
 public:
  explicit BoxTest(const PlacedShape& shape);

  bool touches(const Box& box) const;
  bool covers(const Box& box) const;

 private:
  bool misses_beside(const BorderPart& part, const Box& box) const;
  bool misses_in_hole(const BorderPart& part, const Box& box) const;

  const PlacedShape& shape_;
  Border border_;
  bool may_cross_itself_;
  double past_tolerance_;  // The least distance from the shape that rounding cannot turn into a hit.
};

}  // namespace hitgrid::detail
