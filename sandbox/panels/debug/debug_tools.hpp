#pragma once

#include "panels/debug/disagreement_layer.hpp"
#include "panels/debug/hunter_dialog.hpp"
#include "panels/debug/import_dialog.hpp"
#include "panels/workspace.hpp"

namespace hitgrid::sandbox {

/// The ways to bring the user's own data and code into the Casts workspace, and to take a case out again.
class DebugTools {
 public:
  void update(Ui& ui);
  void add_actions(Ui& ui, std::vector<Action>& actions);
  bool importing() const { return import_.is_open(); }
  bool open_file(Ui& ui, const std::string& path) { return import_.open_with(ui, path); }
  void draw_under(Ui& ui, Sketch& sketch) { disagreement_.draw(ui, sketch); }

 private:
  ImportDialog import_;
  DisagreementLayer disagreement_;
  HunterDialog hunter_;
  Stopwatch since_plugin_check_;
};

}  // namespace hitgrid::sandbox
