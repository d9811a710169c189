#pragma once

#include "panels/areas/area_panel_state.hpp"

namespace hitgrid::sandbox {

/// Selects the area of one of the listed findings, and flies to the spot. Past the last comes the first.
void go_to_finding(Ui& ui, AreaPanelState& state, std::size_t index);

/// The event log, the checker's findings, and `exact` against `scanline`.
class AreaDrawer {
 public:
  void show(Ui& ui, AreaPanelState& state);

 private:
  void event_log(Ui& ui, AreaPanelState& state);

  bool everyone_ = false;
};

}  // namespace hitgrid::sandbox
