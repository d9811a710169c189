#pragma once

#include <hitgrid/hits/detail/agent_store.hpp>

namespace hitgrid::detail {

/// The slots that a grid is built from, in ascending order: a list of slots in use, or else all of the
/// store's, of which some may be empty.
struct Members {
  const AgentStore& agents;
  const Slot* list = nullptr;
  std::size_t count = agents.slot_count();
  int depth = 0;               ///< How many grids have passed them on.
  bool expects_edits = false;  ///< Their grid should leave room for agents to come in.

  /// For being too crowded or too far away. So no arrangement of crowds within crowds makes a long chain.
  bool may_pass_on() const { return depth < 5; }
  Slot operator[](std::size_t index) const { return list ? list[index] : static_cast<Slot>(index); }
  std::size_t in_use() const { return list ? count : agents.size(); }

  Box bounds() const {
    if (list == nullptr) return agents.bounds();
    const Column& positions = agents.positions();
    return positions.holds_doubles() ? bounds_in(positions.doubles()) : bounds_in(positions.floats());
  }

  double max_body() const {
    if (list == nullptr || !agents.has_bodies()) return agents.max_body();
    double largest = 0;
    for (std::size_t index = 0; index < count; ++index) largest = std::max(largest, agents.body(list[index]));
    return largest;
  }

 private:
  template <class Number>
  Box bounds_in(const Number* pairs) const {
    Box box;
    for (const std::size_t slot : std::span(list, count)) box.include({pairs[2 * slot], pairs[2 * slot + 1]});
    return box;
  }
};

}  // namespace hitgrid::detail
