#pragma once

#include <memory>

#include "io/text/map_name.hpp"
#include "io/tiled/picture.hpp"

namespace hitgrid::sandbox {

class Archive;

/// The tile layers of a Tiled map. A scene keeps the tiles, and only the paths of their images.
struct MapPicture {
  io::MapName map;
  std::shared_ptr<const io::tiled::Picture> tiles;  ///< Never null in a scene.
};

void describe(Archive& archive, MapPicture& picture);

}  // namespace hitgrid::sandbox
