#pragma once

#include <hitgrid/hits/placed_cast.hpp>
#include <hitgrid/walls/walls.hpp>
#include <vector>

namespace hitgrid::sandbox {

/// The shape in force, where it stands or would land. A shot ends at the first of the walls, which may be
/// null.
PlacedShape ground_of(const Cast& cast, const Walls* walls = nullptr);

/// The part of a shape that a telegraph has filled, from where it starts outwards. `share` is 0 to 1.
PlacedShape filled_part(const PlacedShape& whole, double share, std::vector<Vec2>& points);

/// What is left of a shot that has flown so far.
Cast rest_of_flight(Cast shot, double flown);

}  // namespace hitgrid::sandbox
