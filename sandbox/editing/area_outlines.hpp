#pragma once

#include <hitgrid/areas/area.hpp>

/// The outlines that the area tools draw.
namespace hitgrid::sandbox {

/// Between two opposite corners.
Area box_area(Vec2 corner, Vec2 opposite);
Area circle_area(Vec2 centre, double radius);

/// Takes the ground within `corners` out of the area. An area has one outline, so the hole is joined to it by
/// a cut that is walked there and back, and holds no ground. An ellipse or a capsule becomes a polygon first.
/// Throws InputError unless the hole lies wholly inside.
void cut_hole(Area& area, std::vector<Vec2> corners);

/// Moves the vertex, and any at the same place, so that the cut to a hole stays closed.
void move_vertex(Area& area, std::size_t index, Vec2 to);

}  // namespace hitgrid::sandbox
