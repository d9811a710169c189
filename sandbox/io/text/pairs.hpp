#pragma once

#include <hitgrid/geometry/cell.hpp>
#include <string_view>

/// Two numbers as flags give them. Both throw InputError.
namespace hitgrid::io {

/// "X,Y"
Vec2 parse_point(std::string_view text);
/// "W" or "WxH"
CellSize parse_cell_size(std::string_view text);

}  // namespace hitgrid::io
