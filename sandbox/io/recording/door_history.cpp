#include "io/recording/door_history.hpp"

#include <algorithm>

namespace hitgrid::io {

DoorHistory::DoorHistory(std::shared_ptr<const MapWalls> walls) : walls_(std::move(walls)) {}

bool DoorHistory::take(const DoorEvent& event) {
  if (!walls_) return false;
  if (wall_ids_.empty()) {
    for (const WallRecord& record : walls_->records()) wall_ids_.insert(typed_id(record.id));
  }
  if (!wall_ids_.contains(event.door.first)) return false;
  std::vector<Door> open = now() ? *now() : std::vector<Door>();
  const auto place = std::ranges::lower_bound(open, event.door);
  if ((place != open.end() && *place == event.door) == event.open) return true;
  event.open ? open.insert(place, event.door) : open.erase(place);
  changes_.push_back({changes_.empty() ? event.time : std::max(event.time, changes_.back().time),
                      open.empty() ? nullptr : std::make_shared<const std::vector<Door>>(std::move(open))});
  return true;
}

DoorHistory::Open DoorHistory::at(double time) const { return doors_open_at(changes_, time); }

void DoorHistory::forget_before(double time) {
  while (changes_.size() > 1 && changes_[1].time < time) changes_.pop_front();
}

std::shared_ptr<const OpenDoors> DoorHistory::walls_while(const Open& open) {
  if (!open) return nullptr;
  if (std::shared_ptr<const OpenDoors> known = built_[*open].lock()) return known;
  recent_.push_back(open_doors(*walls_, *open));
  built_[*open] = recent_.back();
  if (recent_.size() > 8) recent_.pop_front();
  std::erase_if(built_, [](const auto& entry) { return entry.second.expired(); });
  return recent_.back();
}

std::shared_ptr<const OpenDoors> open_doors(const MapWalls& walls, const std::vector<Door>& doors) {
  std::vector<WallRecord> records(walls.records().begin(), walls.records().end());
  for (WallRecord& record : records) {
    for (const Door& door : std::ranges::equal_range(doors, typed_id(record.id), {}, &Door::first))
      record.wall.open = record.wall.open || maps_match(door.second, record.map);
  }
  return std::make_shared<const OpenDoors>(doors, std::move(records));
}

}  // namespace hitgrid::io
