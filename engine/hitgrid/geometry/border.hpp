#pragma once

#include <hitgrid/geometry/shape.hpp>
#include <hitgrid/geometry/vec2.hpp>
#include <optional>
#include <string_view>
#include <vector>

/// A shape's border as named segments and arcs. Baking, drawing, probing, wording and measuring all work
/// from it, so none of them knows the kinds of shape.
namespace hitgrid {

/// What a part of a border is to its shape.
enum class BorderRole {
  front,   ///< It limits the reach: a rim, or the far end.
  side,    ///< It limits the width.
  back,    ///< The near end.
  hole,    ///< An inner rim.
  radial,  ///< It points at the shape's origin, and so limits the bearing.
  corner,
};

struct BorderName {
  std::string_view words{};  ///< "the left edge". Left is the side of the greater angles.
  BorderRole role = BorderRole::corner;
  std::size_t number = 0;  ///< Unless 0, it follows the words: "point 3".
};

/// The bearings within `opening / 2` of `middle`, on a circle.
struct BorderArc {
  Vec2 centre{};
  double radius = 0;
  double middle = 0;
  double opening = 360;
  double sense = 1;  ///< 1 if the shape lies inside the circle, and -1 if outside.

  /// `share` runs from 0 at the start of the arc to 1 at its end.
  double bearing_at(double share) const { return middle + sense * opening * (share - 0.5); }
  bool spans(double bearing) const;
};

/// A point of a border, and the unit vector that leads out of the shape there.
struct BorderPoint {
  Vec2 point{};
  Vec2 outwards{};
};

/// A segment or an arc, which runs with the shape to its left. It may have no length. Where a polygon
/// crosses itself, the shape changes sides.
struct BorderPart {
  BorderPoint start{};
  BorderPoint end{};
  std::optional<BorderArc> arc{};
  BorderName name{};
  BorderName corner{};  ///< The name of its start.
  /// It lies inside the shape, as the edges of a fan of 360 degrees do. Only `border_with_seams` has these.
  bool seam = false;

  static BorderPart of_segment(Vec2 from, Vec2 to, Vec2 outwards, BorderName name, BorderName corner);
  static BorderPart of_arc(const BorderArc& arc, BorderName name, BorderName corner = {});

  bool is_circle() const { return arc && arc->opening >= 360; }
  BorderPoint nearest_to(Vec2 point) const;
};

/// Each whole circle is a loop. The other parts make one more, in order.
using Border = std::vector<BorderPart>;

/// In the shape's own terms: x ahead, y to the left. A `stencil` has none.
Border border_of(const Shape& shape);
Border border_with_seams(const Shape& shape);

struct NamedBorderPoint {
  Vec2 point{};
  BorderName name{};
};

/// The nearest point of a border in the shape's own terms, and the part or corner that it is on.
NamedBorderPoint nearest_border_point(const Border& border, Vec2 point);

}  // namespace hitgrid
