#pragma once

#include <hitgrid/areas/area.hpp>
#include <hitgrid/geometry/limits.hpp>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "io/areas/other_columns.hpp"
#include "io/text/id.hpp"

namespace hitgrid::sandbox {

class Archive;

/// From this step on the walker heads for a place, or stands there at once.
struct WalkOrder {
  std::int64_t step = 0;
  Vec2 to;
  bool jump = false;

  friend bool operator==(const WalkOrder&, const WalkOrder&) = default;
};

/// The one agent that the user steers.
struct Walker {
  Vec2 start;
  double speed = 120;             ///< In units a second.
  std::vector<Vec2> patrol;       ///< Walked round and round until the first order or steering key.
  std::vector<WalkOrder> orders;  ///< By step, rising.
  double elevation = 0;

  friend bool operator==(const Walker&, const Walker&) = default;
};

/// Pauses the sandbox when an agent enters an area of the current map.
struct AreaAlarm {
  std::optional<Slot> agent;  ///< The walker, if absent.
  std::uint64_t area = 0;     ///< 0 for any.

  friend bool operator==(const AreaAlarm&, const AreaAlarm&) = default;
};

/// A picture under one map, to trace over.
struct Backdrop {
  std::string map;
  std::string path;
  Box box;
  double opacity = 0.6;

  friend bool operator==(const Backdrop&, const Backdrop&) = default;
};

/// The areas' part of a scene.
struct AreaSetup {
  using HexIds = std::map<std::pair<std::string, std::uint64_t>, io::Id>;

  /// Of all maps. Never null. An edit replaces the list, so the pointer tells whether it changed.
  std::shared_ptr<const std::vector<Area>> list = std::make_shared<const std::vector<Area>>();
  std::shared_ptr<const HexIds> hex_ids;  ///< By map and id, those that came in hex. May be null.
  std::optional<std::string> map;         ///< The one that the agents are on; else the first area's.
  double margin = 0;                      ///< How far outside an area an agent must be to leave it.
  bool scanline = false;                  ///< Look places up in the table for the scene's cells.
  std::optional<Walker> walker;
  std::optional<AreaAlarm> alarm;
  std::vector<Backdrop> backdrops;
  /// Of the tables that the areas came from. Never null.
  std::shared_ptr<const io::OtherColumns> other_columns = std::make_shared<const io::OtherColumns>();

  std::string current_map() const;
  /// As its file wrote it.
  io::Id id_of(const Area& area) const;
  /// The current map's, or null.
  const Backdrop* backdrop() const;
};

void validate(const AreaSetup& setup);
void describe(Archive& archive, AreaSetup& setup);

}  // namespace hitgrid::sandbox
