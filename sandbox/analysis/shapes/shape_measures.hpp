#pragma once

#include <hitgrid/geometry/shape.hpp>
#include <hitgrid/geometry/vec2.hpp>
#include <vector>

namespace hitgrid::sandbox {

double area_of(const Shape& shape);

/// How far the shape's farthest point is from where it stands.
double reach_of(const Shape& shape);

/// False when the shape is the same in every facing.
bool turns_with_facing(const Shape& shape);

/// A short stretch of a border, with the shape to its left.
struct BorderStep {
  Vec2 point;  ///< Where to sample it.
  Vec2 along;  ///< As long as the stretch.
};

/// The whole border of the shape looking along +x, in stretches of at most `step`, for integrating around it.
std::vector<BorderStep> border_steps(const Shape& shape, double step);

}  // namespace hitgrid::sandbox
