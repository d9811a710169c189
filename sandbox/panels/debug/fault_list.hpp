#pragma once

#include "analysis/audit/audit.hpp"
#include "base/background.hpp"
#include "panels/debug/skill_plot.hpp"
#include "panels/workspace.hpp"

namespace hitgrid::sandbox {

/// The recorded answers that break the hit rule, to step through.
class FaultList {
 public:
  /// Audits again, in the background, after an edit.
  void update(Ui& ui);
  void show(Ui& ui, double height);
  void add_actions(Ui& ui, std::vector<Action>& actions);

 private:
  void go_to(Ui& ui, std::size_t place);
  void step(Ui& ui, int way);
  void filter();

  SkillPlot plot_;
  Background<Audit> job_;
  std::shared_ptr<const Scene> audited_;
  std::optional<Audit> audit_;
  bool fresh_scene_ = false;
  std::size_t group_ = 0;           ///< 0 is all; the audit's groups follow.
  std::vector<std::size_t> shown_;  ///< Places among the audit's faults.
  std::optional<std::size_t> current_;
  bool scroll_to_current_ = false;
};

}  // namespace hitgrid::sandbox
