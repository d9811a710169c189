#pragma once

#include <hitgrid/geometry/height.hpp>
#include <map>

#include "io/tables/table_reader.hpp"

namespace hitgrid::io {

/// Games use `height` and a third axis for much else, so agents' heights are read only when a cast needs
/// them.
enum class Heights { ignored, read };

/// The heights at which an area or a wall counts.
struct ZRange {
  double min_z = -unbounded;
  double max_z = unbounded;

  friend bool operator==(const ZRange&, const ZRange&) = default;
};

/// From the columns `min_z` and `max_z`. A blank keeps the end of `known`. Throws InputError with the place.
ZRange z_range_of(const TableReader& table, Column min_z, Column max_z, ZRange known = {});
/// The same from named properties, by `name_key`, without the place.
ZRange z_range_of(const std::map<std::string, std::string, std::less<>>& properties, ZRange known = {});

}  // namespace hitgrid::io
