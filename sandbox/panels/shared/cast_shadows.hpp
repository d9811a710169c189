#pragma once

#include "document/scene.hpp"
#include "render/sketch.hpp"
#include "simulation/step/frame.hpp"

namespace hitgrid::sandbox {

/// Fills and outlines the part of the cast that walls leave in sight. False, with nothing drawn, if none cuts
/// it.
bool draw_lit_part(Sketch& sketch, const Scene& scene, const LiveCast& live, Colour colour, double width);

}  // namespace hitgrid::sandbox
