#pragma once

#include <hitgrid/geometry/limits.hpp>
#include <hitgrid/geometry/vec2.hpp>
#include <map>
#include <vector>

namespace hitgrid::sandbox {

/// Where one agent is, where the server believes it to be, and where another player sees it.
struct SyncedPosition {
  Vec2 truth;
  Vec2 server;
  Vec2 observed;

  friend bool operator==(const SyncedPosition&, const SyncedPosition&) = default;
};

struct TrailPoint {
  std::int64_t step = 0;
  SyncedPosition at;
};

/// Everyone's positions in the steps around the current one, so that an agent has a trail the moment it is
/// selected.
class TrailLog {
 public:
  static constexpr std::size_t memory_limit = std::size_t{32} << 20;

  struct Entry {
    Slot slot = no_slot;
    SyncedPosition at;
  };

  /// False for the steps that a large crowd leaves out.
  static bool wants(std::int64_t step, std::size_t lanes);
  /// The entries are by lane. To make room, the steps farthest from this one go.
  void record(std::int64_t step, std::vector<Entry> entries);
  /// Oldest first, from `first` to before `end`, for as long as the agent has held the lane.
  std::vector<TrailPoint> trail(Slot slot, Slot lane, std::int64_t first, std::int64_t end) const;

 private:
  using Steps = std::map<std::int64_t, std::vector<Entry>>;

  void erase(Steps::iterator step);

  Steps steps_;
  std::size_t bytes_ = 0;
};

}  // namespace hitgrid::sandbox
