#pragma once

#include "analysis/sync/sync_study.hpp"
#include "panels/ui.hpp"

namespace hitgrid::sandbox {

/// All policies on the scene's movement, and beside them how messages grow with the crowd.
/// It measures only while it is shown.
class PolicyPanel {
 public:
  void show(Ui& ui);

 private:
  void measure(Ui& ui);
  std::string status() const;

  std::shared_ptr<const Scene> studied_;
  std::unique_ptr<SyncStudy> study_;
  SyncFindings findings_;
  std::string problem_;
};

}  // namespace hitgrid::sandbox
