#pragma once

#include <hitgrid/hits/placed_cast.hpp>
#include <string>

namespace hitgrid::sandbox {

/// Three significant digits, or all the whole ones: "7.1", "46341", "0.000002".
std::string readable(double value);

/// The part of the border that is nearest to a point: "the arc", "the left edge", "the far right corner".
/// Left is the side of the greater angles.
std::string nearest_part(const PlacedShape& placed, Vec2 point);

/// Where a point stands: "on the apex", "7.1 beyond the arc", "2.3 degrees outside the left edge".
std::string whereabouts(const PlacedShape& placed, Vec2 point);

/// The same for an agent, with what its body adds, to follow "it stands".
std::string standing(const PlacedShape& placed, const Agent& agent);
/// The same under the cast's own rule, which it names where that matters. The cast must land.
std::string standing(const Cast& cast, const Agent& agent);

/// How far an agent's span is above the centre of a sphere, or if negative, below it. 0 for other shapes.
double sphere_rise(const Cast& cast, const Agent& agent);

/// "fan, radius 100, angle 45"
std::string shape_text(const Shape& shape);

}  // namespace hitgrid::sandbox
