#pragma once

#include "document/scene.hpp"

/// Walls from the user's files, into a scene.
namespace hitgrid::sandbox {

/// True for a MovingAI map, a grid of text and a table with an `x1` column, sound or broken. Tiled's maps are
/// opened by `read_map_scene`.
bool is_wall_file(const std::string& path, const io::Conventions& conventions);

struct WallImport {
  WallSetup walls;      ///< With the pictures of Tiled's maps.
  bool y_down = false;  ///< The files' rows run down the screen.
};

/// Each argument is `FILE` or `FILE@MAP`. Throws InputError.
WallImport import_walls(std::span<const std::string> arguments, const io::WallOptions& options,
                        const io::Conventions& conventions, io::Notices& notices);

/// The walls and the tile layers of a Tiled map, on the map of that name. Its areas are in pixels, so it is
/// neither scaled nor moved.
WallSetup read_tiled_walls(const io::TextFile& file, io::MapName map, const io::WallOptions& options,
                           const io::Conventions& conventions, io::Notices& notices);

/// In place of those on the maps that `added` names.
void merge_walls(WallSetup& setup, const WallSetup& added);

/// A scene with those walls in view, a crowd among them and a cast. Throws InputError.
Scene read_wall_scene(std::span<const std::string> arguments, const io::WallOptions& options,
                      const io::Conventions& conventions, io::Notices& notices);

/// Gives a scene with walls and a crowd's ground a cast on open ground, and compares two tile lines if it has
/// tiles.
void add_cast_among_walls(Scene& scene);

}  // namespace hitgrid::sandbox
