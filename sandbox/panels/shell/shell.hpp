#pragma once

#include "panels/live/live_view.hpp"
#include "panels/shell/canvas.hpp"
#include "panels/shell/command_search.hpp"
#include "panels/shell/scene_files.hpp"
#include "panels/shell/sharing.hpp"

namespace hitgrid::sandbox {

/// In the order of their tabs.
Workspaces make_workspaces();

/// Lays out the window, and runs a frame's edits, steps and panels in that order.
class Shell {
 public:
  Shell(Ui& ui, Requests& requests);

  /// A scene, or any file that a workspace opens. Throws InputError.
  void open_file(const std::string& path);
  /// Applies what the last frame asked for. Returns the reasons for any edits that were refused.
  std::vector<std::string> apply_requests();
  /// Builds this frame's panels.
  void show();
  /// Lists what is on the canvas. Call it after `show`.
  const Sketch& sketch();

  /// The smallest window in which all panels fit, in points.
  static constexpr Vec2 least_size{1180, 640};

  Requests& requests() { return requests_; }
  Sharing& sharing() { return sharing_; }
  LiveView& live_view() { return live_view_; }
  SceneFiles& scene_files() { return scene_files_; }

 private:
  Workspace& active() const;
  void apply_edits(std::vector<std::string>& refusals);
  void list_actions();
  void add_view_actions();
  void run_shortcut();
  /// Returns the room left for the canvas.
  Box show_panels();
  void publish_report();

  Ui& ui_;
  Requests& requests_;
  Workspaces workspaces_ = make_workspaces();
  std::vector<Action> actions_;
  std::vector<Action> keyed_first_;  ///< The active workspace's, whose keys win.
  Canvas canvas_;
  CommandSearch search_;
  SceneFiles scene_files_;
  LiveView live_view_{ui_};
  Sharing sharing_;
  Refusals refusals_;
  std::uint64_t scenes_seen_ = 0;
  bool panels_shown_ = true;
  bool drawer_shown_ = false;
  bool help_open_ = false;
  bool conventions_open_ = false;
};

}  // namespace hitgrid::sandbox
