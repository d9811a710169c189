#pragma once

#include "panels/workspace.hpp"

namespace hitgrid::sandbox {

/// Places agents and groups on the canvas, and edits the waypoints of the selected agent's group.
class GroupTool {
 public:
  enum class Mode { select, agent, group, waypoints };
  Mode mode = Mode::select;

  void buttons();
  /// False, with nothing shown, while it only selects.
  bool inspector(Ui& ui);
  bool pointer(Ui& ui, const Pointer& pointer);
  void draw(const Ui& ui, Sketch& sketch) const;
  void add_actions(std::vector<Action>& actions, bool active);

 private:
  void choose(Mode chosen) { mode = mode == chosen ? Mode::select : chosen; }
  std::vector<Vec2> offsets() const;
  void place(Ui& ui, const Pointer& pointer) const;

  std::int64_t count_ = 5;
  double body_ = 5;
  double spacing_ = 25;
  std::optional<std::size_t> held_waypoint_;
};

/// The speed and the waits of the selected agent's group, if it has one.
void group_fields(Ui& ui);

}  // namespace hitgrid::sandbox
