#pragma once

#include "base/background.hpp"
#include "panels/debug/skill_plot.hpp"
#include "panels/log/log_rows.hpp"
#include "panels/workspace.hpp"

namespace hitgrid::sandbox {

/// The recorded answers that break the hit rule, to step through.
class FaultList {
 public:
  /// Audits again, in the background, after an edit. A stream brings its own faults.
  void update(Ui& ui);
  void show(Ui& ui);
  void add_actions(Ui& ui, std::vector<Action>& actions);

 private:
  void audit_if_edited(Ui& ui);
  void go_to_plainest(Ui& ui) const;
  void filter(const Ui& ui);
  void group_field(Ui& ui);
  /// Among `shown_`: the fault of the selected cast and agent.
  std::optional<std::size_t> current(const Ui& ui) const;
  void step(Ui& ui, int way);

  SkillPlot plot_;
  Background<FaultLog> job_;
  std::shared_ptr<const Scene> audited_;
  bool fresh_scene_ = false;
  std::uint64_t filtered_ = 0;  ///< The revision of the faults that the next two are of.
  std::vector<std::pair<io::InternedText, std::size_t>> groups_;
  std::vector<std::size_t> shown_;  ///< Places among all faults.
  io::InternedText group_;          ///< Blank for all.
  TwoLineList rows_;
};

}  // namespace hitgrid::sandbox
