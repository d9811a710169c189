#include "io/recording/door_history.hpp"

#include <algorithm>
#include <hitgrid/sync/policy.hpp>

namespace hitgrid::io {

DoorHistory::DoorHistory(std::shared_ptr<const MapWalls> walls) : walls_(std::move(walls)) {}

bool DoorHistory::take(const DoorEvent& event) {
  if (!walls_) return false;
  if (records_.empty()) {
    for (std::size_t record = 0; record < walls_->records().size(); ++record)
      records_.emplace(typed_id(walls_->records()[record].id), record);
  }
  if (!records_.contains(event.door.first)) return false;
  std::vector<Door> open = now() ? *now() : std::vector<Door>();
  const auto place = std::ranges::lower_bound(open, event.door);
  if ((place != open.end() && *place == event.door) == event.open) return true;
  event.open ? open.insert(place, event.door) : open.erase(place);
  changes_.push_back({changes_.empty() ? event.time : std::max(event.time, changes_.back().time),
                      open.empty() ? nullptr : std::make_shared<const std::vector<Door>>(std::move(open))});
  return true;
}

DoorHistory::Open DoorHistory::at(double time) const {
  const auto after = std::ranges::partition_point(
      changes_, [&](const Change& change) { return change.time <= time || same_moment(change.time, time); });
  return after != changes_.begin() ? after[-1].open : nullptr;
}

void DoorHistory::forget_before(double time) {
  while (changes_.size() > 1 && changes_[1].time < time) changes_.pop_front();
}

std::shared_ptr<const OpenDoors> DoorHistory::walls_while(const Open& open) {
  if (!open) return nullptr;
  if (std::shared_ptr<const OpenDoors> known = built_[*open].lock()) return known;
  std::vector<WallRecord> records(walls_->records().begin(), walls_->records().end());
  for (const auto& [id, map] : *open) {
    for (auto [entry, end] = records_.equal_range(id); entry != end; ++entry) {
      if (maps_match(map, records[entry->second].map)) records[entry->second].wall.open = true;
    }
  }
  recent_.push_back(std::make_shared<const OpenDoors>(*open, std::move(records)));
  built_[*open] = recent_.back();
  if (recent_.size() > 8) recent_.pop_front();
  std::erase_if(built_, [](const auto& entry) { return entry.second.expired(); });
  return recent_.back();
}

}  // namespace hitgrid::io
