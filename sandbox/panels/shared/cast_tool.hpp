#pragma once

#include "panels/shared/cast_handles.hpp"
#include "panels/workspace.hpp"

namespace hitgrid::sandbox {

/// Selects and drags casts and agents on the canvas, and draws the selection.
class CastTool {
 public:
  /// True while it holds something. Without `casts`, it only selects agents.
  bool pointer(Ui& ui, const Pointer& pointer, bool casts);
  void draw(Ui& ui, Sketch& sketch, bool casts) const;

 private:
  struct Hold {
    std::optional<Slot> agent;
    std::size_t cast = 0;
    Grip grip;
    Vec2 offset;  ///< From the mouse to what it holds.
  };

  static std::optional<Hold> grab(const Ui& ui, const Pointer& pointer);
  void drag(Ui& ui, const Pointer& pointer);

  std::optional<Hold> hold_;
  std::optional<Grip> hovered_;
};

}  // namespace hitgrid::sandbox
