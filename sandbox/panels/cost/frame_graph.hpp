#pragma once

#include "analysis/cost/profile_report.hpp"
#include "panels/kit/charts.hpp"
#include "panels/ui.hpp"

namespace hitgrid::sandbox {

/// The recent frames as stacked bars of their stages, with the median and p99. It fills the room left.
void frame_graph(const Ui& ui);

/// The last `count` frames as stacked bars, on a plot whose x runs from 0 to `count`.
void stack_frames(const Plot& plot, const Capture& frames, std::size_t count);

}  // namespace hitgrid::sandbox
