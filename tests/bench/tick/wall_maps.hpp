#pragma once

#include <hitgrid/walls/walls.hpp>

/// Generated maps with tiles of 20, of which about 100,000 are open.
namespace hitgrid::bench {

/// Blocks of houses between streets, with some squares left empty.
TileGrid city_map();
/// Noise, smoothed by a cellular automaton.
TileGrid cave_map();

}  // namespace hitgrid::bench
