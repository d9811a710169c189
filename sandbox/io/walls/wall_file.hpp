#pragma once

#include <hitgrid/walls/walls.hpp>

#include "io/tables/conventions.hpp"
#include "io/text/map_name.hpp"
#include "io/text/text_file.hpp"

namespace hitgrid::io {

struct WallRecord {
  Wall wall;
  /// What to call it: a row's `id` or else its number from 1, a Tiled object's id, a tile layer's name or a
  /// grid's stem. Several may share one, as the leaves of a door do.
  std::string id;
  MapName map;
  bool door = false;  ///< The window offers to open it. No file sets this.

  friend bool operator==(const WallRecord&, const WallRecord&) = default;
};

struct WallOptions {
  /// The size of a tile. Without it, a Tiled map keeps its pixels and a grid of text takes `cell`.
  std::optional<CellSize> tile{};
  CellSize cell{};
  Vec2 at{};  ///< Moves all walls.
  /// Of a Tiled map; by default those called collision, collisions, wall or walls.
  std::vector<std::string> layers{};

  friend bool operator==(const WallOptions&, const WallOptions&) = default;
};

enum class WallFormat { table, moving_ai, text_rows, tiled };

/// By the file's contents. The rows of all but a table run down the screen, as y grows.
WallFormat wall_format_of(const TextFile& file, const Conventions& conventions);

/// The walls are all valid. Throws InputError with the place and the cause.
std::vector<WallRecord> read_walls(const TextFile& file, const WallOptions& options,
                                   const Conventions& conventions, Notices& notices);

/// The path and the map of `FILE` or `FILE@MAP`.
std::pair<std::string, MapName> split_wall_argument(const std::string& argument);

/// The walls of several files, each given as `FILE` or `FILE@MAP`.
std::vector<WallRecord> read_wall_files(std::span<const std::string> arguments, const WallOptions& options,
                                        const Conventions& conventions, Notices& notices);

/// The names of a Tiled map's layers that are walls by default.
bool is_usual_wall_layer(std::string_view name);

}  // namespace hitgrid::io
