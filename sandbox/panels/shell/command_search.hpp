#pragma once

#include "panels/shell/refusals.hpp"

namespace hitgrid::sandbox {

/// Finds any action by a few of its words.
class CommandSearch {
 public:
  void open();
  void show(Ui& ui, const std::vector<Action>& actions, Refusals& refusals);

 private:
  bool open_ = false;
  std::string query_;
  int chosen_ = 0;
};

}  // namespace hitgrid::sandbox
