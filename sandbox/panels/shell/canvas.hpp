#pragma once

#include "panels/requests.hpp"
#include "panels/shared/cast_layer.hpp"
#include "panels/shared/cast_tool.hpp"
#include "panels/shell/ruler.hpp"
#include "panels/workspace.hpp"

namespace hitgrid::sandbox {

/// The middle of the window: the camera, the mouse on the world, and all that is drawn there.
class Canvas {
 public:
  explicit Canvas(Requests& requests) : requests_(requests) {}

  void scene_opened() {
    fresh_ = true;
    ruler_ = {};
  }
  void show(Ui& ui, Workspace& active, const Box& box);
  const Sketch& sketch(Ui& ui, const Workspaces& workspaces, Workspace& active, bool for_picture);
  Ruler& ruler() { return ruler_; }

 private:
  Pointer read_pointer(const Ui& ui);
  void move_camera(Ui& ui, const Pointer& pointer, bool taken);
  void fly(Ui& ui);
  void draw_labels(const Box& keep_clear) const;

  Requests& requests_;
  Sketch sketch_;
  CastTool cast_tool_;
  CastLayer cast_layer_;
  Ruler ruler_;
  bool fresh_ = true;
  bool replaced_ = false;
  Vec2 pressed_at_;
  std::optional<std::pair<Camera, Stopwatch>> flight_start_;
  Box flight_target_;
};

}  // namespace hitgrid::sandbox
