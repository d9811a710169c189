#pragma once

#include "panels/requests.hpp"
#include "render/sketch.hpp"

namespace hitgrid::sandbox {

/// The marks' meanings and the Layers button, at the foot of the canvas. Returns the box that they cover.
Box show_legend(Ui& ui, const Requests& requests, std::span<const LegendEntry> entries, const Box& canvas);

}  // namespace hitgrid::sandbox
