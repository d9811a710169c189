#pragma once

#include "panels/areas/area_panel_state.hpp"

namespace hitgrid::sandbox {

/// Sends the walker to a point, or puts it there. Without a walker, adds one there.
void send_walker(Ui& ui, Vec2 to, bool jump);

/// The steered agent: its keys, its fields, its mark and its banner.
class WalkerPanel {
 public:
  void read_keys(Ui& ui);
  void fields(Ui& ui, const AreaPanelState& state) const;
  void draw(const Ui& ui, Sketch& sketch, bool active) const;

 private:
  bool steering_ = false;
};

}  // namespace hitgrid::sandbox
