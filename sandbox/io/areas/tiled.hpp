#pragma once

#include "io/areas/area_file.hpp"
#include "io/tiled/document.hpp"

namespace hitgrid::io::tiled {

/// A Tiled map's rectangles, ellipses, capsules and polygons.
AreaFile read_areas(const TextFile& file, std::string_view encoding, Notices& notices);

}  // namespace hitgrid::io::tiled
