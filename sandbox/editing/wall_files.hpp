#pragma once

#include "document/scene.hpp"
#include "document/wall_import.hpp"

/// Walls from the user's files, into a scene.
namespace hitgrid::sandbox {

/// True for a MovingAI map, a grid of text and a table with an `x1` column, sound or broken. Tiled's maps are
/// opened by `read_map_scene`.
bool is_wall_file(const std::string& path, const io::Conventions& conventions);

/// Adds the walls and pictures, in place of those on the maps that `added` names.
void merge_walls(WallSetup& setup, const WallSetup& added);

/// A scene with those walls in view, a crowd among them and a cast. B has the tile line that was asked for.
/// Throws InputError.
Scene read_wall_scene(const WallRequest& request, const io::Conventions& conventions, io::Notices& notices);

/// Gives a scene with walls and a crowd's ground a cast on open ground, and compares two tile lines if it has
/// tiles.
void add_cast_among_walls(Scene& scene);

}  // namespace hitgrid::sandbox
