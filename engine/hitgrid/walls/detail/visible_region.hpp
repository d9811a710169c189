#pragma once

#include <functional>
#include <hitgrid/walls/walls.hpp>

namespace hitgrid::detail {

/// See `Walls::visible_region`. `edges` are those within reach.
std::vector<Vec2> visible_region(Vec2 eye, double reach, std::span<const WallEdge> edges,
                                 const std::function<bool(Vec2)>& is_solid);

}  // namespace hitgrid::detail
