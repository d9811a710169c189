#pragma once

#include "document/skill_sheet.hpp"
#include "panels/stencils/studio_state.hpp"

namespace hitgrid::sandbox {

/// The skill table: its list, the fields of one skill, and its file.
class SkillPage {
 public:
  void list(Ui& ui, StudioState& studio, double height);
  static void inspector(Ui& ui, StudioState& studio);
  /// Reloads the table when its file has changed. Call it in each frame, whichever workspace is shown.
  void watch(Ui& ui);
  static void add_actions(Ui& ui, StudioState& studio, std::vector<Action>& actions, bool shown);

 private:
  std::string search_;
  FileStamp stamp_;
  Stopwatch since_look_;
  std::string complaint_;  ///< The last about the file, to take back once that is mended.
};

}  // namespace hitgrid::sandbox
