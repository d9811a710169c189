#pragma once

#include "panels/workspace.hpp"

namespace hitgrid::sandbox {

/// While it is on, a drag on the canvas measures. Its ends snap to agents and casts.
class Ruler {
 public:
  /// `first` are the actions whose keys win.
  void add_actions(std::vector<Action>& actions, std::vector<Action>& first);
  /// True while it is on.
  bool pointer(const Ui& ui, const Pointer& pointer);
  void draw(Sketch& sketch) const;

 private:
  bool on_ = false;
  Vec2 from_;
  Vec2 to_;
};

}  // namespace hitgrid::sandbox
