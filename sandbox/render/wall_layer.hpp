#pragma once

#include <map>

#include "io/walls/map_walls.hpp"
#include "render/sketch.hpp"

namespace hitgrid::sandbox {

/// The colour of the wall's edges.
Colour colour_of(const io::WallRecord& record);
/// The edges of the wall in view, and none of its inside.
void outline_wall(Sketch& sketch, const Wall& wall, Colour colour, double width);

/// The walls in view. A grid is one picture of a pixel a tile, so its size costs nothing from frame to frame.
class WallLayer {
 public:
  /// `over_picture` lets a map's own tiles show through.
  void draw(Sketch& sketch, const std::shared_ptr<const io::MapWalls>& walls, io::MapName map,
            bool over_picture);

 private:
  /// Tiles from `first` up to `end`, `stride` of them to the side of a pixel.
  struct TileWindow {
    Cell first;
    Cell end;
    std::int64_t stride = 0;

    friend bool operator==(const TileWindow&, const TileWindow&) = default;
  };
  struct GridPicture {
    TileWindow window;
    std::shared_ptr<const Picture> picture;
  };

  void fill_tiles(Sketch& sketch, std::size_t place, const TileGrid& grid, Colour colour);

  std::shared_ptr<const io::MapWalls> walls_;
  std::map<std::size_t, GridPicture> grids_;  ///< By place in the list.
};

}  // namespace hitgrid::sandbox
