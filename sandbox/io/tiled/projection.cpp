#include "io/tiled/projection.hpp"

#include <cmath>
#include <hitgrid/geometry/angle.hpp>

namespace hitgrid::io::tiled {

Transform Transform::turn(double degrees) {
  const Vec2 forward = direction_of(degrees);
  return {{}, forward, left_of(forward)};
}

Projection::Projection(const Document& map)
    : map_(map),
      isometric_(map.orientation == "isometric" && map.tile_size.x > 0 && map.tile_size.y > 0),
      staggered_(map.orientation == "staggered" || map.orientation == "hexagonal") {
  if (!isometric_) return;
  const double stretch = map.tile_size.x / map.tile_size.y;
  to_screen_ = {{}, {stretch / 2, 0.5}, {-stretch / 2, 0.5}};
  from_screen_ = {{}, {1 / stretch, -1 / stretch}, {1, 1}};
}

bool Projection::shears(double rotation) const {
  return isometric_ && map_.tile_size.x != map_.tile_size.y && std::fmod(rotation, 180.0) != 0;
}

Transform Projection::of(const Object& object) const {
  const double rotation = object.rotation.value_or(0);
  Transform placed =
      shears(rotation) ? from_screen_ * Transform::turn(rotation) * to_screen_ : Transform::turn(rotation);
  placed.origin = object.position;
  if (object.layer != no_layer)
    placed.origin = from_screen_(map_.layers[object.layer].offset) + object.position;
  return placed;
}

// Tiled works in whole pixels here, and rounds the tile's sides down to even ones.
Vec2 Projection::hex_size() const {
  return Vec2{std::floor(map_.tile_size.x / 2), std::floor(map_.tile_size.y / 2)} * 2;
}

Vec2 Projection::hex_inset() const {
  const Vec2 rest = hex_size() - (map_.stagger_x ? Vec2{map_.hex_side, 0} : Vec2{0, map_.hex_side});
  return {std::floor(rest.x / 2), std::floor(rest.y / 2)};
}

Vec2 Projection::anchor_of(Cell cell) const {
  const Vec2 at{static_cast<double>(cell.x), static_cast<double>(cell.y)};
  const Vec2 size = staggered_ ? hex_size() : map_.tile_size;
  if (isometric_) return {(at.x - at.y - 1) * size.x / 2, (at.x + at.y + 2) * size.y / 2};
  if (!staggered_) return {at.x * size.x, (at.y + 1) * size.y};
  const bool shifted = ((map_.stagger_x ? cell.x : cell.y) % 2 != 0) != map_.stagger_even;
  const Vec2 inset = hex_inset();
  if (map_.stagger_x)
    return {at.x * (inset.x + map_.hex_side), (at.y + 1) * size.y + (shifted ? inset.y : 0)};
  return {at.x * size.x + (shifted ? inset.x : 0), at.y * (inset.y + map_.hex_side) + size.y};
}

std::vector<Vec2> Projection::cell_outline() const {
  const auto [w, h] = staggered_ ? hex_size() : map_.tile_size;
  const auto [x, y] = staggered_ ? hex_inset() : isometric_ ? Vec2{w, h} * 0.5 : Vec2{};
  std::vector<Vec2> outline;
  for (const Vec2 corner :
       {Vec2{0, y - h}, {x, -h}, {w - x, -h}, {w, y - h}, {w, -y}, {w - x, 0}, {x, 0}, {0, -y}}) {
    if (outline.empty() || (corner != outline.back() && corner != outline.front())) outline.push_back(corner);
  }
  return outline;
}

}  // namespace hitgrid::io::tiled
