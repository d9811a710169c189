#pragma once

#include "document/scene.hpp"
#include "io/areas/area_export.hpp"

namespace hitgrid::sandbox {

/// True for a Tiled map and for a table with an `area` column, sound or broken.
bool is_map_file(const std::string& path);

/// A scene with the file's areas, and a crowd and a walker on its first map. A Tiled map brings its tiles and
/// its walls, from `wall_layers` or else the usual ones. Throws InputError.
Scene read_map_scene(const std::string& path, const io::Conventions& conventions, io::Notices& notices,
                     const std::vector<std::string>& wall_layers = {});

/// Adds the maps of `added` in place of any with the same names, and goes to its current one.
void add_maps(Scene& scene, const AreaSetup& added);

/// Both write all maps, and refuse to write a Tiled file.
void save_area_table(const AreaSetup& setup, const std::string& path);
/// With the scanline tables, if the scene uses them.
void save_area_export(const Scene& scene, io::AreaExport format, const std::string& path);

}  // namespace hitgrid::sandbox
