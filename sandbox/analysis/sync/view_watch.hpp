#pragma once

#include <deque>

#include "simulation/movement/sync_system.hpp"

namespace hitgrid::sandbox {

/// Whom one agent sees, by the server's positions, and who has lately come and gone.
class ViewWatch {
 public:
  /// Every pair of them is tested, so only this many of the nearest are looked at.
  static constexpr std::size_t most_neighbours = 1500;

  struct Event {
    std::int64_t step = 0;
    Slot other = 0;
    bool entered = false;
  };

  /// Call when the frame has changed. Another agent or view, or an earlier step, starts afresh.
  void update(const SyncSystem& sync, const Frame& frame, const View& view, std::optional<Slot> agent);

  /// Sorted.
  const std::vector<Slot>& seen() const { return seen_; }
  /// True if it may see more than are listed.
  bool cut_short() const { return cut_short_; }
  /// The nine blocks, or the box around the circle. Empty without an agent.
  const Box& bounds() const { return bounds_; }
  /// Of the last `trail_steps`, oldest first.
  const std::deque<Event>& events() const { return events_; }

 private:
  std::vector<std::uint8_t> neighbours(const SyncSystem& sync, const Frame& frame, Slot own_lane);
  void note_changes(const std::vector<Slot>& seen);

  std::optional<InterestManager> interest_;
  Slot agent_ = no_slot;
  std::int64_t step_ = 0;
  std::vector<Slot> seen_;
  std::deque<Event> events_;
  Box bounds_;
  bool cut_short_ = false;
};

}  // namespace hitgrid::sandbox
