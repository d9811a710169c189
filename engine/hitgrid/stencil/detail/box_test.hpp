#pragma once

#include <hitgrid/geometry/hit_rule.hpp>
#include <vector>

namespace hitgrid::detail {

/// Whether some or every point of a box is hit, for any shape, convex or not.
///
/// The distance to a shape is least, and greatest, at one of a few points of a box. Putting just those to the
/// hit rule gives the exact answer.
class BoxTest {
 public:
  explicit BoxTest(const PlacedShape& shape);

  bool touches(const Box& box) const;
  bool covers(const Box& box) const;

 private:
  struct Line {
    Vec2 point;
    Vec2 along;
  };

  void add_bar(double back, double front, double half_width);
  void add_arcs(double radius, double inner);
  void add_fan_edges();
  Line line(Vec2 local_point, Vec2 local_along) const;
  template <class Test>
  static bool any_crossing(const Line& line, const Box& box, Test test);
  bool hits_circle_crossing(double radius, const Box& box) const;

  PlacedShape shape_;
  std::vector<Vec2> tips_;     // Corners, and where arcs reach farthest along an axis.
  std::vector<Line> sides_;    // The straight parts of the border.
  std::vector<double> radii_;  // The round parts.
  std::vector<Line> notches_;  // Outside points that are equally far from two parts of the border.
};

}  // namespace hitgrid::detail
