#pragma once

#include <cstdint>
#include <hitgrid/geometry/cell.hpp>
#include <optional>
#include <vector>

#include "simulation/step/frame.hpp"

namespace hitgrid::sandbox {

/// The agents on the map whose bodies' boxes meet the view, rising. Nothing if there are more than `most`.
std::optional<std::vector<Slot>> agents_in_view(const Frame& frame, io::MapName map, const Box& view,
                                                std::size_t most);

/// How many agents on the map stand in each square of a grid of `bins` columns and rows, row by row.
std::vector<std::uint32_t> agents_in_bins(const Frame& frame, io::MapName map, Vec2 corner, double side,
                                          Cell bins);

}  // namespace hitgrid::sandbox
