#pragma once

#include <hitgrid/hits/agent_index.hpp>
#include <hitgrid/sync/interest.hpp>
#include <map>
#include <optional>
#include <vector>

#include "analysis/sync/count_tree.hpp"

namespace hitgrid::sandbox {

/// Hands out the slots of agents that have gone, so that an index follows the crowd, not the whole log.
class SlotPool {
 public:
  Slot take();
  void give_back(Slot slot) { free_.push_back(slot); }
  /// Above every slot that was taken.
  Slot limit() const { return next_; }

 private:
  std::vector<Slot> free_;
  Slot next_ = 0;
};

/// The last sent positions of the agents on one map, for counting who gets a message.
class Receivers {
 public:
  explicit Receivers(const View& view) : view_(view) {}

  /// Returns the agent's slot here.
  Slot add(Vec2 position);
  void move(Slot slot, Vec2 position);
  void remove(Slot slot);

  bool empty() const { return positions_.size() == 0; }
  /// Without the view's margin.
  std::size_t in_view_of(Vec2 position);

 private:
  void count_in_block(Slot slot, int change);
  std::size_t in_circle(Vec2 centre);

  View view_;
  SlotPool slots_;
  AgentIndex positions_;
  std::map<Cell, std::int64_t> block_counts_;
  std::vector<Slot> found_;
  /// Only while views hold so many that listing them is slower than counting.
  std::optional<CountTree> tree_;
  std::size_t excess_listed_ = 0;
};

}  // namespace hitgrid::sandbox
