#pragma once

#include "render/sketch.hpp"
#include "render/team_colours.hpp"
#include "simulation/world.hpp"

namespace hitgrid::sandbox {

/// Every agent in view: with bodies and headings from close up, as dots from further, as a density map from
/// afar.
void draw_crowd(Sketch& sketch, const World& world, TeamColours& teams);

/// The radius, in points, of the mark that stands for this agent at this zoom.
double mark_radius(const Sketch& sketch, const Agent& agent);

}  // namespace hitgrid::sandbox
