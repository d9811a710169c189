#pragma once

#include <deque>
#include <map>

#include "io/recording/events.hpp"

namespace hitgrid::io {

/// Which of a recording's doors were open, and when.
class DoorHistory {
 public:
  using Open = std::shared_ptr<const std::vector<Door>>;  ///< Sorted; null if there are none.

  /// `walls` may be null.
  explicit DoorHistory(std::shared_ptr<const MapWalls> walls);

  /// False, and no change, if there is no such wall.
  bool take(const DoorEvent& event);
  Open now() const { return changes_.empty() ? nullptr : changes_.back().open; }
  Open at(double time) const;
  void forget_before(double time);

  /// The walls while those doors are open. The last few are kept, since each has its own index.
  std::shared_ptr<const OpenDoors> walls_while(const Open& open);

 private:
  struct Change {
    double time = 0;
    Open open;
  };
  std::shared_ptr<const MapWalls> walls_;
  std::multimap<Id, std::size_t> records_;  ///< By id, once a door has been named.
  std::deque<Change> changes_;
  std::map<std::vector<Door>, std::weak_ptr<const OpenDoors>> built_;
  std::deque<std::shared_ptr<const OpenDoors>> recent_;
};

}  // namespace hitgrid::io
