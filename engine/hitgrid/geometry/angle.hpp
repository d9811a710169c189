#pragma once

#include <hitgrid/geometry/vec2.hpp>

/// Angles are degrees: 0 is +x and 90 is +y.
namespace hitgrid {

/// The same facing in [0, 360).
double normal_facing(double degrees);

/// The shortest turn from one facing to another, in (-180, 180].
double turn_between(double from, double to);

/// The unit vector of a facing. It is exact on the axes, and facings a quarter turn apart mirror each other.
Vec2 direction_of(double degrees);

/// The facing of an offset, in [0, 360); 0 for no offset.
double facing_of(Vec2 offset);

}  // namespace hitgrid
