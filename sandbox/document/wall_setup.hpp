#pragma once

#include <memory>

#include "io/tiled/picture.hpp"
#include "io/walls/map_walls.hpp"

namespace hitgrid::sandbox {

class Archive;

/// The tile layers of a Tiled map. A scene keeps the tiles, and only the paths of their images.
struct MapPicture {
  io::MapName map;
  std::shared_ptr<const io::tiled::Picture> tiles;  ///< Never null in a scene.
};

/// The walls' part of a scene.
struct WallSetup {
  /// Never null. An edit replaces the set, so the pointer tells whether it changed.
  std::shared_ptr<const io::MapWalls> set =
      std::make_shared<const io::MapWalls>(std::vector<io::WallRecord>());
  /// How algorithms A and B test a line against a grid of tiles.
  TileLine lines_a = TileLine::exact;
  TileLine lines_b = TileLine::exact;
  std::vector<MapPicture> pictures;

  std::span<const io::WallRecord> records() const { return set->records(); }
  /// Throws InputError for a wall past the limits.
  void replace(std::vector<io::WallRecord> walls);
  bool has_tiles() const;
  /// Around the walls and pictures that the map meets.
  Box bounds(io::MapName map) const;
  /// Only what can decide a line within the box on that map, and no pictures.
  WallSetup around(io::MapName map, const Box& box) const;
};

/// "exact" under exact lines, else such as "exact with bresenham".
std::string name_with_line(const std::string& routine, TileLine lines);

/// The fields `min_z` and `max_z`, where they are bounds.
void describe_z_range(Archive& archive, double& min_z, double& max_z);

}  // namespace hitgrid::sandbox
