#pragma once

#include "document/saving/settings.hpp"
#include "panels/kit/widgets.hpp"

namespace hitgrid::sandbox {

/// Where each part of the window goes. A collapsed panel has no box.
struct PanelLayout {
  Box top_bar;
  Box time_strip;
  std::optional<Box> list;
  std::optional<Box> inspector;
  std::optional<Box> drawer;
  Box centre;
};

/// Also shows the borders by which the panels are dragged, which change the settings. Until the user has
/// chosen, the drawer is open only if that leaves half of the window to the canvas, or if there is no canvas.
/// With `wide_list`, the left panel has room for sentences until the user resizes it.
PanelLayout lay_out_panels(Settings& settings, bool has_canvas, bool wide_list);

}  // namespace hitgrid::sandbox
