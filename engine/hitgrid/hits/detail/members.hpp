#pragma once

#include <hitgrid/hits/detail/agent_store.hpp>

namespace hitgrid::detail {

/// The slots that a grid is built from, in ascending order: a list of slots in use, or else all of the
/// store's, of which some may be empty.
struct Members {
  const AgentStore& agents;
  const Slot* list = nullptr;
  std::size_t count = agents.slot_count();

  Slot operator[](std::size_t index) const { return list ? list[index] : static_cast<Slot>(index); }
  std::size_t in_use() const { return list ? count : agents.size(); }

  Box bounds() const {
    if (list == nullptr) return agents.bounds();
    Box box;
    for (std::size_t index = 0; index < count; ++index) box.include(agents.position(list[index]));
    return box;
  }

  double max_body() const {
    if (list == nullptr || !agents.has_bodies()) return agents.max_body();
    double largest = 0;
    for (std::size_t index = 0; index < count; ++index) largest = std::max(largest, agents.body(list[index]));
    return largest;
  }
};

}  // namespace hitgrid::detail
