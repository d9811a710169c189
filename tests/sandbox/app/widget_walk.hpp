#pragma once

#include <set>

#include "sandbox/app/sandbox_window.hpp"

namespace hitgrid::test {

/// Uses each widget and command that the report lists, and each that those bring to light, with the mouse.
/// After each it checks that the sandbox lives and hears keys.
class WidgetWalk {
 public:
  WidgetWalk(const Screen& screen, std::string arguments);

  /// Leaves out the commands that this other start offers, which have a walk of their own.
  void skip_commands_of(const std::string& arguments);
  /// Walks those that are there at the start and pass the test, and all that they lead to. Returns their
  /// names.
  std::set<std::string> run(const std::function<bool(const std::string& key)>& chosen);

 private:
  /// A widget, or with an empty `at`, a command.
  struct Control {
    std::string place;  ///< Its window, or its menu.
    std::string name;
    std::optional<Vec2> at;
  };
  /// The keys of the controls to use in turn, from a fresh start.
  using Route = std::vector<std::string>;

  void start(const std::string& arguments);
  std::map<std::string, Control> controls() const;
  void use(const Control& control);
  bool follow(const Route& route);
  bool discover(const Route& route);
  void check_keys(bool undo);

  const Screen& screen_;
  std::string arguments_;
  std::optional<SandboxWindow> window_;
  std::string tab_;  ///< These two as at the start.
  std::string scene_;
  std::set<std::string> known_;
  std::vector<Route> waiting_;
};

}  // namespace hitgrid::test
