#pragma once

#include <hitgrid/geometry/vec2.hpp>
#include <span>
#include <vector>

namespace hitgrid::sandbox {

/// A closed outline: the last point joins the first.
using Loop = std::vector<Vec2>;

/// The corners, three by three, of triangles that cover what the loops hold by the even-odd rule.
std::vector<Vec2> triangulate(std::span<const Loop> loops);

/// The part of the loop's inside that lies in the box.
Loop clip_loop(Loop loop, const Box& box);

/// Shortens the segment to its part in the box; false if there is none.
bool clip_segment(Vec2& from, Vec2& to, const Box& box);

Loop corners_of(const Box& box);

}  // namespace hitgrid::sandbox
