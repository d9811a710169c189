#pragma once

#include <map>

#include "panels/workspace.hpp"

namespace hitgrid::sandbox {

/// The results of the actions' `check`, kept while a menu is open.
class Refusals {
 public:
  /// Why the action cannot work; empty if it can.
  const std::string& of(const Action& action) {
    const auto [entry, added] = reasons_.try_emplace(action.menu + "/" + action.label);
    try {
      if (added && action.enabled && action.check) action.check();
    } catch (const std::exception& error) {
      entry->second = error.what();
    }
    return entry->second;
  }
  void clear() { reasons_.clear(); }

 private:
  std::map<std::string, std::string> reasons_;
};

}  // namespace hitgrid::sandbox
