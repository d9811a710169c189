#pragma once

#include "analysis/sync/sync_study.hpp"
#include "panels/ui.hpp"

namespace hitgrid::sandbox {

/// All policies on the scene's movement, and beside them how messages grow with the crowd.
/// It measures only while it is shown.
class PolicyPanel {
 public:
  void show(Ui& ui);
  void forget() { findings_ = {}; }

 private:
  std::string status(bool done) const;

  LatestAnswer<SyncQuestion, SyncFindings> study_{study_sync};
  SyncFindings findings_;
};

}  // namespace hitgrid::sandbox
