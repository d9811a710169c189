#pragma once

#include "panels/ui.hpp"
#include "render/sketch.hpp"

/// What shots and chains have that other casts lack: hits in an order.
namespace hitgrid::sandbox {

/// For a shot or a chain that hits in this step: its way, and the numbers of its hits.
void draw_cast_path(const Ui& ui, Sketch& sketch, const LiveCast& live, Colour colour);

/// The frame's scheduled casts that wind up, fly or fade, and the selected one between its uses.
void draw_cast_uses(const Ui& ui, Sketch& sketch);

}  // namespace hitgrid::sandbox
