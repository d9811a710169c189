#pragma once

#include <hitgrid/hits/cast.hpp>

#include "document/wall_setup.hpp"

namespace hitgrid::sandbox {

/// What the flags for walls say.
struct WallRequest {
  std::vector<std::string> files;  ///< Each is `FILE` or `FILE@MAP`.
  io::WallOptions options;
  Sight sight = Sight::centre;  ///< For casts that give none.
  TileLine lines = TileLine::exact;

  friend bool operator==(const WallRequest&, const WallRequest&) = default;
};

struct WallImport {
  WallSetup walls;      ///< With the pictures of Tiled's maps.
  bool y_down = false;  ///< The files' rows run down the screen.
};

/// `cell` is the size of a tile where nothing else gives one. Throws InputError.
WallImport import_walls(const WallRequest& request, CellSize cell, const io::Conventions& conventions,
                        io::Notices& notices);

/// The walls and the tile layers of a Tiled map, on the map of that name. Its areas are in pixels, so it is
/// neither scaled nor moved. What cannot be read gets a notice, unless `layers` asks for it.
WallSetup read_tiled_walls(const io::TextFile& file, io::MapName map, const std::vector<std::string>& layers,
                           const io::Conventions& conventions, io::Notices& notices);

}  // namespace hitgrid::sandbox
