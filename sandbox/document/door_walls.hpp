#pragma once

#include <mutex>

#include "io/recording/door_history.hpp"

namespace hitgrid::sandbox {

/// A scene's walls with some of a recording's doors open. Each such set has an index of its own, so it is
/// built once and lasts as long as the walls do. Safe from many threads.
class DoorWalls {
 public:
  using Set = std::shared_ptr<const io::MapWalls>;

  /// Null if no door is open. `built` may give what would otherwise be built.
  std::shared_ptr<const io::OpenDoors> of(const Set& walls, const io::DoorHistory::Open& doors,
                                          std::shared_ptr<const io::OpenDoors> built = nullptr);

 private:
  using ByDoors = std::map<std::vector<io::Door>, std::shared_ptr<const io::OpenDoors>>;

  std::mutex mutex_;
  std::map<std::weak_ptr<const io::MapWalls>, ByDoors, std::owner_less<>> built_;
};

}  // namespace hitgrid::sandbox
