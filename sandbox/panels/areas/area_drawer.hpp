#pragma once

#include "panels/areas/area_desk.hpp"

namespace hitgrid::sandbox {

/// Selects the area of one of the listed findings, and flies to the spot. Past the last comes the first.
void go_to_finding(Ui& ui, AreaDesk& desk, std::size_t index);

/// The event log, the checker's findings, and `exact` against `scanline`.
class AreaDrawer {
 public:
  void show(Ui& ui, AreaDesk& desk);

 private:
  void event_log(Ui& ui, AreaDesk& desk);

  bool everyone_ = false;
};

}  // namespace hitgrid::sandbox
