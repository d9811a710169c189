#pragma once

#include "analysis/stencils/crowd_sweep.hpp"
#include "panels/workspace.hpp"

namespace hitgrid::sandbox {

/// Cost against error for `exact` and a sweep of stencil settings, measured on the live crowd.
class AdvisorPanel {
 public:
  void start(const Ui& ui);
  /// Also forgets the results.
  void abandon();
  /// Call in each frame, whichever workspace is shown.
  void update(Ui& ui);
  void show(Ui& ui);

 private:
  bool running() const { return sweep_ && !status_.finished; }
  void controls(Ui& ui);

  double budget_ = 0.05;
  std::unique_ptr<CrowdSweep> sweep_;
  AdvisorRun::Status status_;
  bool cancelled_ = false;
  /// Kept until their threads end, which a destructor would wait for.
  std::vector<std::unique_ptr<CrowdSweep>> abandoned_;
};

/// A click on a point applies its setting.
void advisor_chart(Ui& ui, const Advice& advice, double budget);
void use_setting(Ui& ui, const Setting& setting);

}  // namespace hitgrid::sandbox
