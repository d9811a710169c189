#pragma once

#include "panels/areas/area_panel_state.hpp"

namespace hitgrid::sandbox {

/// Draws a new area or a hole: corner by corner, or by dragging a box or a circle.
class OutlineTool {
 public:
  /// Call in every mode. True while it has the gesture.
  bool pointer(Ui& ui, AreaPanelState& state, const Pointer& pointer);
  void draw(const AreaPanelState& state, Sketch& sketch) const;
  void add_actions(Ui& ui, AreaPanelState& state, std::vector<Action>& actions, bool active);
  /// The inspector's part while drawing.
  void fields(Ui& ui, AreaPanelState& state);

 private:
  void click_corner(Ui& ui, AreaPanelState& state, const Pointer& pointer);
  void drag(Ui& ui, AreaPanelState& state, const Pointer& pointer);
  void finish_corners(Ui& ui, AreaPanelState& state);

  AreaMode mode_ = AreaMode::select;  ///< In which the outline so far was drawn.
  std::vector<Vec2> corners_;
  std::optional<Vec2> next_corner_;
  std::optional<Area> dragged_;
};

}  // namespace hitgrid::sandbox
