#pragma once

#include <hitgrid/geometry/cell.hpp>
#include <hitgrid/hits/cast.hpp>

namespace hitgrid::sandbox {

/// Far above any rounding.
inline constexpr double reach_slack = 1e-3;

/// A circle that meets the body of every agent that the cast can hit, exactly or on cells. Its radius may be
/// past the limit.
Cast circle_around(const Cast& cast, const Pose& pose, CellSize cell, double largest_body);

}  // namespace hitgrid::sandbox
