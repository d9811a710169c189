#include "io/walls/map_walls.hpp"

namespace hitgrid::io {

MapWalls::MapWalls(std::vector<WallRecord> records) : records_(std::move(records)) {
  for (std::size_t record = 0; record < records_.size(); ++record)
    by_map_[records_[record].map].push_back(record);
}

const MapWalls::Indexed& MapWalls::indexed(MapName map) const {
  const bool has_own =
      map.blank() ? !by_map_.empty() && !by_map_.rbegin()->first.blank() : by_map_.contains(map);
  const std::optional<MapName> key = has_own ? std::optional(map) : std::nullopt;
  const std::scoped_lock lock(mutex_);
  if (const auto found = indexed_.find(key); found != indexed_.end()) return found->second;
  Indexed built;
  for (const auto& [name, numbers] : by_map_) {
    if (!maps_match(name, map)) continue;
    for (const std::size_t record : numbers) built.walls.add(records_[record].wall);
    built.records.insert(built.records.end(), numbers.begin(), numbers.end());
  }
  return indexed_.emplace(key, std::move(built)).first->second;
}

const Walls* MapWalls::on(MapName map) const {
  const Indexed& found = indexed(map);
  return found.records.empty() ? nullptr : &found.walls;
}

const WallRecord& MapWalls::record_of(MapName map, WallId wall) const {
  return records_[indexed(map).records.at(wall)];
}

std::vector<MapName> MapWalls::named_maps() const {
  std::vector<MapName> maps;
  for (const auto& [name, numbers] : by_map_) {
    if (!name.blank()) maps.push_back(name);
  }
  return maps;
}

}  // namespace hitgrid::io
