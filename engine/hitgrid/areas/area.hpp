#pragma once

#include <cstdint>
#include <hitgrid/geometry/height.hpp>
#include <hitgrid/geometry/vec2.hpp>
#include <string>
#include <vector>

namespace hitgrid {

enum class OutlineKind { polygon, ellipse, capsule };

/// The turned box that an ellipse or a capsule fills. A capsule's half circles close its two shorter sides.
struct OutlineFrame {
  Vec2 centre{};
  Vec2 half_size{};
  double facing = 0;  ///< Where the frame's own x axis points.

  friend constexpr bool operator==(const OutlineFrame&, const OutlineFrame&) = default;
};

/// A named region. It holds a point by the even-odd rule, or when the point is within 1e-6 of its outline.
struct Area {
  std::uint64_t id = 0;  ///< 1 or more, and unique within its map.
  std::string name{};
  std::string map{};
  double priority = 0;
  std::vector<Vec2> vertices{};  ///< A polygon's, in order. The last joins the first.
  OutlineKind kind = OutlineKind::polygon;
  OutlineFrame frame{};    ///< An ellipse's or a capsule's.
  std::string category{};  ///< The game's own, such as "town": Tiled's class. It changes no answer.
  /// It holds a point that has an elevation only in this range, ends included.
  double min_z = -unbounded;
  double max_z = unbounded;

  bool holds_elevation(double elevation) const { return elevation >= min_z && elevation <= max_z; }

  friend bool operator==(const Area&, const Area&) = default;
};

/// Throws InputError unless the id, the priority and the outline are within the limits.
/// Dirty outlines are valid: they may cross themselves, repeat vertices or enclose nothing.
void validate(const Area& area);

/// A polygon's vertices, or `curve_points` points on an ellipse or a capsule, for drawing.
std::vector<Vec2> outline_points(const Area& area, int curve_points = 64);

/// The smallest box around the outline.
Box bounds_of(const Area& area);

/// The size of the ground that the area holds, by the even-odd rule.
double surface_of(const Area& area);

/// The distance from a point to the outline, from either side.
double distance_to_outline(const Area& area, Vec2 point);

/// The rule itself, edge by edge. An AreaMap gives the same answer through an index.
bool holds(const Area& area, Vec2 point);

}  // namespace hitgrid
