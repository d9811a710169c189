#pragma once

#include "panels/requests.hpp"
#include "panels/shared/cast_layer.hpp"
#include "panels/shared/cast_tool.hpp"
#include "panels/workspace.hpp"

namespace hitgrid::sandbox {

/// The middle of the window: the camera, the mouse on the world, and all that is drawn there.
class Canvas {
 public:
  explicit Canvas(Requests& requests) : requests_(requests) {}

  void scene_opened() { fresh_ = true; }
  /// `uncovered` is the part of `box` that takes the mouse.
  void show(Ui& ui, Workspace& active, const Box& box, const Box& uncovered);
  const Sketch& sketch(Ui& ui, const Workspaces& workspaces, Workspace& active);

 private:
  Pointer read_pointer(const Ui& ui);
  void steer_camera(Ui& ui, const Pointer& pointer, bool taken);
  void fly(Ui& ui);
  void draw_labels(const Box& keep_clear) const;

  Requests& requests_;
  Sketch sketch_;
  CastTool cast_tool_;
  CastLayer cast_layer_;
  Box uncovered_;
  bool fresh_ = true;
  bool replaced_ = false;
  Vec2 pressed_at_;
  std::optional<std::pair<Camera, Stopwatch>> take_off_;
  Box flown_to_;
};

}  // namespace hitgrid::sandbox
