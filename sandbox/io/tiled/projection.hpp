#pragma once

#include "io/tiled/document.hpp"

namespace hitgrid::io::tiled {

/// An affine map of the plane.
struct Transform {
  Vec2 origin{};
  Vec2 x{1, 0};
  Vec2 y{0, 1};

  static Transform shift(Vec2 by) { return {by}; }
  static Transform scale(Vec2 by) { return {{}, {by.x, 0}, {0, by.y}}; }
  /// From +x towards +y, which is clockwise on Tiled's screen.
  static Transform turn(double degrees);

  Vec2 linear(Vec2 v) const { return x * v.x + y * v.y; }
  Vec2 operator()(Vec2 point) const { return origin + linear(point); }
  /// First `inner`, then this.
  Transform operator*(const Transform& inner) const {
    return {(*this)(inner.origin), linear(inner.x), linear(inner.y)};
  }
};

/// Where things stand in a map's own coordinates. Those are Tiled's screen, but on an isometric map: there
/// both axes count the tile's height to a tile, and run down to the right and to the left.
class Projection {
 public:
  /// `map` must outlive it.
  explicit Projection(const Document& map);

  const Transform& from_screen() const { return from_screen_; }
  /// Whether that rotation on the screen is more than a rotation in the map.
  bool shears(double rotation) const;
  /// From the object's own corner and axes. It turns about that corner, on the screen.
  Transform of(const Object& object) const;

  /// False for staggered and hexagonal maps.
  bool has_grid() const { return !staggered_; }
  /// Of that grid.
  Vec2 cell_size() const { return isometric_ ? Vec2{map_.tile_size.y, map_.tile_size.y} : map_.tile_size; }
  /// On the screen, the bottom left of the box around a cell, where its tile's image stands.
  Vec2 anchor_of(Cell cell) const;
  /// On the screen, from its anchor.
  std::vector<Vec2> cell_outline() const;

 private:
  /// Of a hexagon: its box, and how far in from the box's corners its own lie.
  Vec2 hex_size() const;
  Vec2 hex_inset() const;

  const Document& map_;
  bool isometric_;
  bool staggered_;
  Transform from_screen_;
  Transform to_screen_;
};

}  // namespace hitgrid::io::tiled
