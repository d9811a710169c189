#pragma once

#include "panels/workspace.hpp"

namespace hitgrid::sandbox {

/// The debugger's dialogs, as the Casts workspace calls them.
class DebugTools {
 public:
  void update(Ui& /*ui*/) {}
  void add_actions(Ui& /*ui*/, std::vector<Action>& /*actions*/) {}
  bool open_file(Ui& /*ui*/, const std::string& /*path*/) { return false; }
  void fault_list(Ui& /*ui*/, double /*height*/) {}
};

}  // namespace hitgrid::sandbox
