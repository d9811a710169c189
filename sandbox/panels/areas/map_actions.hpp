#pragma once

#include <hitgrid/io/conventions.hpp>

#include "panels/workspace.hpp"

namespace hitgrid::sandbox {

/// Replaces the scene with one made from the file. Throws InputError, and then changes nothing.
void open_map(Ui& ui, const std::string& path, const io::Conventions& conventions = {});
void ask_to_save_areas(Ui& ui);

/// The menu's commands for map files, and the dialog for a table with an engine's own conventions.
class MapActions {
 public:
  void add_actions(Ui& ui, std::vector<Action>& actions);
  void show_dialog(Ui& ui);

 private:
  bool dialog_open_ = false;
  io::Conventions conventions_;
  std::string columns_;
};

}  // namespace hitgrid::sandbox
