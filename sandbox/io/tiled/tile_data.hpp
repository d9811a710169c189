#pragma once

#include "io/tiled/document.hpp"

namespace hitgrid::io::tiled {

/// The tiles from `origin` up to, and not including, `origin + size`.
struct TileRange {
  Cell origin;
  Cell size;
};

/// What the layer's chunks span. Throws InputError, with the place, past the limit of a tile grid.
TileRange range_of(const Layer& layer);

/// Visits each tile that is not empty, with its flips, as it is decoded. Throws InputError with the place.
void for_each_tile(const Layer& layer, const std::function<void(Cell tile, std::uint32_t gid)>& visit);

}  // namespace hitgrid::io::tiled
