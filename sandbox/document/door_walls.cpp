#include "document/door_walls.hpp"

namespace hitgrid::sandbox {

std::shared_ptr<const io::OpenDoors> DoorWalls::of(const Set& walls, const io::DoorHistory::Open& doors,
                                                   std::shared_ptr<const io::OpenDoors> built) {
  if (!doors) return nullptr;
  const std::scoped_lock lock(mutex_);
  if (!built_.contains(walls)) std::erase_if(built_, [](const auto& entry) { return entry.first.expired(); });
  std::shared_ptr<const io::OpenDoors>& known = built_[walls][*doors];
  if (!known) known = built ? std::move(built) : io::open_doors(*walls, *doors);
  return known;
}

}  // namespace hitgrid::sandbox
