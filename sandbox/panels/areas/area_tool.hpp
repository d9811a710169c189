#pragma once

#include "panels/areas/outline_tool.hpp"

namespace hitgrid::sandbox {

/// Deletes the selected vertex, or without one the selected area.
void delete_selection(Ui& ui, AreaPanelState& state);

/// The mouse on the canvas: selecting, drawing outlines, and dragging the selected area's handles.
class AreaTool {
 public:
  bool pointer(Ui& ui, AreaPanelState& state, const Pointer& pointer);
  void draw(const Ui& ui, const AreaPanelState& state, Sketch& sketch) const;
  void add_actions(Ui& ui, AreaPanelState& state, std::vector<Action>& actions, bool active);
  /// The inspector's part while an outline is drawn.
  void outline_fields(Ui& ui, AreaPanelState& state) { outline_.fields(ui, state); }

 private:
  struct Grip {
    enum class Kind { vertex, edge, whole, width, height } kind;
    std::size_t index = 0;  ///< A vertex, or the one after an edge.
    Vec2 at;
  };

  static std::vector<Grip> handles_of(const Area& area, double reach);
  static std::optional<Grip> grip_at(const Area& area, Vec2 point, double reach);
  bool edit(Ui& ui, AreaPanelState& state, const Pointer& pointer);
  void drag(const Ui& ui, const AreaPanelState& state, const Pointer& pointer);

  OutlineTool outline_;
  std::optional<Grip> hovered_;
  std::optional<Grip> held_;
  /// Submitted on release, so that a large map is indexed once and not in every frame of a drag.
  std::optional<Area> dragged_;
};

}  // namespace hitgrid::sandbox
