#pragma once

#include <algorithm>
#include <deque>
#include <hitgrid/sync/policy.hpp>
#include <map>
#include <set>

#include "io/recording/events.hpp"

namespace hitgrid::io {

/// Which of a recording's doors were open, and when.
class DoorHistory {
 public:
  using Open = std::shared_ptr<const std::vector<Door>>;  ///< Sorted; null if there are none.

  struct Change {
    double time = 0;
    Open open;
  };

  /// `walls` may be null.
  explicit DoorHistory(std::shared_ptr<const MapWalls> walls);

  /// False, and no change, if there is no such wall.
  bool take(const DoorEvent& event);
  Open now() const { return changes_.empty() ? nullptr : changes_.back().open; }
  Open at(double time) const;
  std::vector<Change> changes() const { return {changes_.begin(), changes_.end()}; }
  void forget_before(double time);

  /// The walls while those doors are open. The last few are kept, since each has its own index.
  std::shared_ptr<const OpenDoors> walls_while(const Open& open);

 private:
  std::shared_ptr<const MapWalls> walls_;
  std::set<Id> wall_ids_;  ///< Once a door has been named.
  std::deque<Change> changes_;
  std::map<std::vector<Door>, std::weak_ptr<const OpenDoors>> built_;
  std::deque<std::shared_ptr<const OpenDoors>> recent_;
};

/// The doors that are open at that time.
template <class Changes>
DoorHistory::Open doors_open_at(const Changes& changes, double time) {
  const auto after = std::ranges::partition_point(changes, [&](const DoorHistory::Change& change) {
    return change.time <= time || same_moment(change.time, time);
  });
  return after != changes.begin() ? after[-1].open : nullptr;
}

/// A copy of the walls with those doors open.
std::shared_ptr<const OpenDoors> open_doors(const MapWalls& walls, const std::vector<Door>& doors);

}  // namespace hitgrid::io
