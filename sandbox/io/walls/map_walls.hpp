#pragma once

#include <map>
#include <mutex>

#include "io/walls/wall_file.hpp"

namespace hitgrid::io {

/// The walls of all maps, and the engine's index of those that each map meets. It never changes, and is safe
/// from many threads.
class MapWalls {
 public:
  explicit MapWalls(std::vector<WallRecord> records);

  std::span<const WallRecord> records() const { return records_; }
  /// Those on that map or on none; for a blank map, all. It is built when first asked for. Null if there are
  /// none.
  const Walls* on(MapName map) const;
  /// The record behind a wall of `on(map)`.
  const WallRecord& record_of(MapName map, WallId wall) const;
  /// The maps that some wall names.
  std::vector<MapName> named_maps() const;

 private:
  struct Indexed {
    Walls walls;
    std::vector<std::size_t> records;  ///< By `WallId`.
  };
  const Indexed& indexed(MapName map) const;

  std::vector<WallRecord> records_;
  std::map<MapName, std::vector<std::size_t>> by_map_;
  mutable std::mutex mutex_;
  /// Maps without walls of their own share the entry without a key.
  mutable std::map<std::optional<MapName>, Indexed> indexed_;
};

}  // namespace hitgrid::io
