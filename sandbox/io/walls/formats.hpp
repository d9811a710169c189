#pragma once

#include <set>

#include "io/walls/wall_file.hpp"

/// The readers behind `read_walls`.
namespace hitgrid::io::walls {

std::vector<WallRecord> read_table(const TextFile& file, const WallOptions& options,
                                   const Conventions& conventions, Notices& notices);
std::vector<WallRecord> read_text_grid(const TextFile& file, bool has_header, const WallOptions& options,
                                       Notices& notices);

/// Which of the layers that were asked for exist, so that each need be in only one of several maps.
struct LayerSearch {
  std::set<std::string> found;
  std::set<std::string> existing;

  /// Throws an InputError that lists the existing layers, unless all of `wanted` were found.
  void require(const std::vector<std::string>& wanted, const Place& place) const;
};
std::vector<WallRecord> read_tiled(const TextFile& file, const WallOptions& options,
                                   std::string_view encoding, LayerSearch& search, Notices& notices);

/// The comma, semicolon, tab or space that stands between all characters of the row, as in "0,1,0"; or 0.
char separator_of(std::string_view row);

/// Throws InputError.
Blocks parse_blocks(std::string_view text);

}  // namespace hitgrid::io::walls
