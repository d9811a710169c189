#pragma once

#include <hitgrid/sync/detail/agent_positions.hpp>
#include <hitgrid/sync/interest.hpp>

namespace hitgrid::detail {

/// One kind of mutual view, over positions that outlive it.
class Views {
 public:
  virtual ~Views() = default;

  /// Adds the events that lead from the positions before to those now.
  virtual void tick(EventLists<SlotPair>& events) = 0;

  /// Both need a slot that was in use at the last tick.
  virtual void in_view(Slot slot, std::vector<Slot>& seen) const = 0;
  virtual Box bounds(Slot slot) const = 0;

  /// Between ticks: gives back the memory that has not been needed lately.
  virtual void trim() = 0;
  virtual std::size_t memory_bytes() const = 0;
};

std::unique_ptr<Views> circle_views(AgentPositions& positions, double radius, double margin);
std::unique_ptr<Views> block_views(const AgentPositions& positions, CellSize block, double margin);

}  // namespace hitgrid::detail
