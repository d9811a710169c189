#pragma once

#include <hitgrid/areas/area_map.hpp>
#include <hitgrid/geometry/cell.hpp>
#include <optional>

#include "io/areas/area_file.hpp"
#include "io/text/tree_writer.hpp"

namespace hitgrid::io {

using AreaExport = TreeSyntax;

/// The maps in the form of docs/areas.md, for servers in other languages: their areas from the innermost
/// outwards and, with a `cell`, their scanline tables. `source` gives the spelling of ids.
std::string export_areas(std::span<const AreaMap> maps, AreaExport format, std::optional<CellSize> cell = {},
                         const AreaFile& source = {});

}  // namespace hitgrid::io
