#pragma once

#include <deque>
#include <hitgrid/areas/tracker.hpp>

#include "simulation/areas/indexed_map.hpp"
#include "simulation/areas/walk.hpp"
#include "simulation/step/system.hpp"

namespace hitgrid::sandbox {

/// One line of an event log. It names its area, which an edit may since have removed.
struct Crossing {
  std::int64_t step = 0;
  std::optional<Slot> agent;  ///< The walker, if absent.
  bool entered = true;
  std::uint64_t area = 0;
  std::string name;

  friend bool operator==(const Crossing&, const Crossing&) = default;
};

/// The newest last.
using CrossingLog = std::deque<Crossing>;
inline constexpr std::size_t kept_crossings = 200;

void log_crossing(CrossingLog& log, std::int64_t step, std::optional<Slot> agent, const AreaMap& map,
                  const AreaEvent& event);

/// Indexes the current map, moves the walker, and follows it and the alarm's agent through the areas.
/// AreaOccupancy tracks the rest of the crowd, so that the copies kept for rewinding stay small.
class AreaSystem final : public System {
 public:
  void update(const Scene& scene, Frame& frame, bool stepped, Profiler& profiler) override;
  bool remembers(const Scene& scene) const override { return scene.areas.walker || scene.areas.alarm; }
  std::unique_ptr<System> clone() const override { return std::make_unique<AreaSystem>(*this); }
  std::size_t memory_bytes() const override;

  /// Never null.
  const std::shared_ptr<const IndexedMap>& indexed() const { return indexed_; }
  const AreaMap& map() const { return tracker_.map(); }

  std::optional<Slot> walker_slot() const { return walker_slot_; }
  const WalkerPlace& walker() const { return place_; }
  /// The innermost first.
  std::vector<AreaIndex> areas_of_walker() const;
  const CrossingLog& log() const { return log_; }

 private:
  void take_map(const AreaSetup& setup);
  void move_walker(const Scene& scene, Frame& frame, bool stepped);
  void follow(const Scene& scene, Frame& frame, bool stepped);

  std::shared_ptr<const IndexedMap> indexed_ = std::make_shared<const IndexedMap>();
  AreaTracker tracker_;
  Walk walk_;
  WalkerPlace place_;
  std::optional<Slot> walker_slot_;
  std::optional<Slot> watched_;
  CrossingLog log_;
};

}  // namespace hitgrid::sandbox
