#pragma once

#include <hitgrid/geometry/hit_rule.hpp>
#include <string>

namespace hitgrid::sandbox {

/// Three significant digits, or all the whole ones: "7.1", "46341", "0.000002".
std::string readable(double value);

/// The part of the border that is nearest to a point: "the arc", "the left edge", "the far right corner".
/// Left is the side of the greater angles.
std::string nearest_part(const PlacedShape& placed, Vec2 point);

/// Where a point stands: "on the apex", "7.1 beyond the arc", "2.3 degrees outside the left edge".
std::string whereabouts(const PlacedShape& placed, Vec2 point);

}  // namespace hitgrid::sandbox
