#pragma once

#include "analysis/stencils/crowd_sweep.hpp"
#include "panels/workspace.hpp"

namespace hitgrid::sandbox {

/// Cost against error for `exact` and a sweep of stencil settings, measured on the live crowd.
class AdvisorPanel {
 public:
  void start(const Ui& ui) { sweep_.start(ui.world.shared_scene(), ui.frame()); }
  /// Also forgets the results.
  void abandon() { sweep_.forget(); }
  /// Call in each frame, whichever workspace is shown.
  void update(Ui& ui);
  void show(Ui& ui);

 private:
  void controls(Ui& ui);

  double budget_ = 0.05;
  CrowdSweep sweep_;
};

/// A click on a point applies its setting.
void advisor_chart(Ui& ui, const Advice& advice, double budget);
void use_setting(Ui& ui, const Setting& setting);

}  // namespace hitgrid::sandbox
