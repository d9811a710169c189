#pragma once

#include "panels/workspace.hpp"
#include "simulation/movement/squad.hpp"

namespace hitgrid::sandbox {

/// Draws the squads' slots, and turns drags into orders. An order is given on release, and until then its
/// slots are shown.
class SquadTool {
 public:
  /// True while it has the gesture. Taking hold of a squad selects it.
  bool pointer(Ui& ui, const Pointer& pointer, std::size_t& selected);
  void draw(const Ui& ui, Sketch& sketch, std::size_t selected) const;

 private:
  enum class Task { send, turn, move_slot };
  struct Hold {
    Task task = Task::send;
    std::size_t squad = 0;
    std::optional<Slot> member;
    std::size_t place = 0;  ///< The member's slot, from 0.
  };

  static std::optional<Hold> grab(const Ui& ui, const Pointer& pointer, std::size_t selected);
  Squad dragged(const Ui& ui, const Pointer& pointer) const;
  void give_order(Ui& ui) const;

  std::optional<Hold> hold_;
  std::optional<Squad> preview_;
};

}  // namespace hitgrid::sandbox
