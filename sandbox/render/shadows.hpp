#pragma once

#include <hitgrid/hits/cast.hpp>
#include <hitgrid/walls/walls.hpp>

#include "render/polygons.hpp"

namespace hitgrid::sandbox {

/// The part of a cast's ground that its sight reaches, under exact lines.
struct LitGround {
  std::vector<Vec2> triangles;  ///< Corners, three by three.
  std::vector<Vec2> outline;    ///< Ends of segments, two by two.
};

/// `ground` is what the cast covers, by the even-odd rule. Nothing if no wall is near enough to cut it. Not
/// for a `shot`.
std::optional<LitGround> lit_ground(const Cast& cast, std::span<const Loop> ground, const Walls& walls);

}  // namespace hitgrid::sandbox
