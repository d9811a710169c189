#pragma once

#include <functional>
#include <hitgrid/areas/area.hpp>
#include <map>
#include <utility>

#include "io/areas/other_columns.hpp"
#include "io/tables/conventions.hpp"
#include "io/tables/heights.hpp"
#include "io/text/id.hpp"
#include "io/text/text_file.hpp"

namespace hitgrid::io {

/// The areas of one file. They are all valid, and no two share a map and an id.
struct AreaFile {
  std::vector<Area> areas;
  /// Tiled's y points down, and its files are never ours to rewrite.
  bool from_tiled = false;
  /// By map and id, those that came in hex.
  std::map<std::pair<std::string, std::uint64_t>, Id> hex_ids;
  OtherColumns other_columns;  ///< Empty unless they were asked for.
  /// Why the first bad `min_z` or `max_z` is bad. It refuses the file only to those who look up an elevation.
  std::string height_fault;

  /// As the file wrote it.
  Id id_of(const Area& area) const;
  /// Gives the area what `read` returns, or keeps its InputError as the `height_fault`.
  void read_heights(Area& area, Notices& notices, const std::function<ZRange()>& read);
};

inline bool has_heights(const Area& area) { return area.min_z != -unbounded || area.max_z != unbounded; }

/// An area table, or a Tiled map in XML or JSON, told apart by their contents. A Tiled map's areas have the
/// file's stem as their map, and its templates are read from beside it.
AreaFile read_areas(const TextFile& file, const Conventions& conventions, Notices& notices,
                    bool keep_other_columns = false);

/// An area table that `read_areas` gives back, ellipses and capsules included.
std::string write_area_table(const AreaFile& file);

}  // namespace hitgrid::io
