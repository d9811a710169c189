#pragma once

#include <array>

#include "io/tiled/tile_map.hpp"

namespace hitgrid::io::tiled {

/// How one tile looks, under one set of flips.
struct Sprite {
  std::uint32_t gid = 0;  ///< Without its flips: a key for a colour where there is no image.
  std::string image;      ///< The path to open; empty if the tileset is missing. The file may not exist.
  Box source;             ///< The tile's pixels in that image.
  std::optional<std::uint32_t> transparent;  ///< A colour of the image that is not drawn, as 0xRRGGBB.
  /// Where the top left, top right, bottom right and bottom left of `source` go in the world, from the
  /// anchor.
  std::array<Vec2, 4> corners;
};

struct PlacedSprite {
  Vec2 anchor;
  std::uint32_t sprite = 0;
};

/// A visible layer's tiles or tile objects, in the order of drawing.
struct PictureLayer {
  std::string name;
  double opacity = 1;
  std::vector<PlacedSprite> tiles;
};

/// What a map looks like, in the coordinates of its areas and walls. Its y points down.
struct Picture {
  std::vector<Sprite> sprites;
  std::vector<PictureLayer> layers;  ///< From the bottom up.
  Box bounds;
};

/// Reads tilesets, but no image. Throws InputError, also for more than 16 million tiles.
Picture read_picture(const TextFile& file, const Placement& placement, std::string_view encoding,
                     Notices& notices);

}  // namespace hitgrid::io::tiled
