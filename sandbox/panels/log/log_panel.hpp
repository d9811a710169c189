#pragma once

#include "panels/log/agent_list.hpp"
#include "panels/log/fault_list.hpp"
#include "panels/log/logged_casts.hpp"

namespace hitgrid::sandbox {

/// Whether the scene is the user's own data, to be searched: a log, or a table with answers, names or maps.
bool is_investigated(const Scene& scene);

/// The left panel of such a scene: the map, and a page each for its faults, casts and agents.
class LogPanel {
 public:
  void update(Ui& ui) { faults_.update(ui); }
  void scene_opened(Ui& ui);
  /// False on the page Setup, which the caller fills.
  bool show(Ui& ui);
  void add_actions(Ui& ui, std::vector<Action>& actions, bool active);

 private:
  enum class Page { faults, casts, agents, setup };

  void map_field(Ui& ui);

  Page page_ = Page::faults;
  FaultList faults_;
  LoggedCasts casts_;
  AgentList agents_;
  std::vector<io::MapName> maps_;  ///< Read when their list opens.
};

}  // namespace hitgrid::sandbox
