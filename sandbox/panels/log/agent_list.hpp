#pragma once

#include "analysis/log/agent_history.hpp"
#include "panels/log/log_rows.hpp"
#include "panels/workspace.hpp"

namespace hitgrid::sandbox {

/// The agents by name, with a search.
class AgentList {
 public:
  void show(Ui& ui);
  /// The next `show` puts the caret in the search.
  void focus() { wants_focus_ = true; }

 private:
  std::string query_;
  std::optional<std::string> searched_;
  LogChanges changes_;
  std::vector<Slot> found_;
  bool wants_focus_ = false;
};

/// The selected agent's name and team, the switches that follow and trail it, and the casts that hit it or
/// nearly did.
class AgentCard {
 public:
  void show(Ui& ui);

 private:
  void close_cast_rows(Ui& ui, bool another_agent);

  std::optional<io::Id> agent_;
  LogChanges changes_;
  std::vector<CloseCast> casts_;
  std::optional<io::Id> revealed_;  ///< The cast that was last scrolled into view.
};

/// Follow and trail.
void add_agent_view_actions(Ui& ui, std::vector<Action>& actions);

}  // namespace hitgrid::sandbox
