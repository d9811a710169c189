#pragma once

#include "panels/workspace.hpp"

namespace hitgrid::sandbox {

/// The map whose walls are drawn and edited: the selected cast's, and in the Areas tab the areas'.
io::MapName shown_map(const Ui& ui);

enum class WallMode { select, wall, pillar, door, tiles };

/// Draws, selects and drags walls on the canvas.
class WallTool {
 public:
  /// True while the gesture is its own.
  bool pointer(Ui& ui, const Pointer& pointer);
  void draw(const Ui& ui, Sketch& sketch) const;
  /// Drops a selection that an undo or another selection has outdated.
  void update(const Ui& ui);

  /// Choosing the mode that is on goes back to selecting.
  void choose(Ui& ui, WallMode wanted);
  void select(Ui& ui, std::optional<std::size_t> place);
  /// Null when no wall is selected.
  const io::WallRecord* selected(const Ui& ui) const;
  std::size_t selected_place() const { return selected_.value_or(0); }
  void toggle_door(Ui& ui) const;
  void delete_selected(Ui& ui);

  WallMode mode = WallMode::select;
  Wall style;  ///< What new walls block, and at which heights.
  bool snap = true;
  std::int64_t pillar_sides = 8;

 private:
  struct Hold {
    io::WallRecord before;
    std::optional<std::size_t> corner;  ///< The whole wall, if absent.
  };

  io::WallRecord new_record(const Ui& ui) const;
  Vec2 snapped(const Ui& ui, Vec2 point, double reach, bool to_corners) const;
  std::optional<Wall> drawn_wall(const Ui& ui, const Pointer& pointer) const;
  bool draw_with(Ui& ui, const Pointer& pointer);
  bool paint_with(Ui& ui, const Pointer& pointer);
  bool select_with(Ui& ui, const Pointer& pointer);
  void grab(Ui& ui, const Pointer& pointer);
  void drag(Ui& ui, const Pointer& pointer) const;

  std::optional<std::size_t> selected_;
  std::size_t wall_count_ = 0;  ///< These two as they were when it was selected.
  std::optional<std::size_t> cast_;
  std::optional<Hold> hold_;
  bool pressed_ = false;         ///< The button went down in this mode.
  std::optional<Wall> preview_;  ///< What letting go would add.
  std::optional<Vec2> cursor_;   ///< Where a press would start.
  std::optional<Box> brush_;
  Vec2 painted_to_;
  bool erasing_ = false;
};

}  // namespace hitgrid::sandbox
