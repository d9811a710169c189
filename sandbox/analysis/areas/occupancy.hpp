#pragma once

#include "simulation/areas/area_system.hpp"
#include "simulation/world.hpp"

namespace hitgrid::sandbox {

/// Tracks every agent of a world, for the number in each area and a log of everyone's crossings.
/// It starts afresh after an edit or a jump in time, neither of which is a crossing.
class AreaOccupancy {
 public:
  /// Does nothing while the world's frame is the same.
  void update(const World& world);

  /// 0 for an area of a map that it has not seen yet.
  std::size_t population(AreaIndex area) const {
    return area < tracker_.map().areas().size() ? tracker_.population(area) : 0;
  }
  /// How many agents are left out, because they are on another map than the areas.
  std::size_t on_other_maps() const { return on_other_maps_; }
  const AreaTracker& tracker() const { return tracker_; }
  const CrossingLog& log() const { return log_; }
  /// What the latest update with any steps in it took.
  double update_ms() const { return update_ms_; }
  double events_per_step() const { return events_per_step_; }

 private:
  std::shared_ptr<const IndexedMap> indexed_;
  std::shared_ptr<const Scene> scene_;
  std::uint64_t revision_ = 0;
  std::int64_t step_ = 0;
  AreaTracker tracker_;
  std::vector<AreaEvent> events_;
  CrossingLog log_;
  std::size_t on_other_maps_ = 0;
  double update_ms_ = 0;
  double events_per_step_ = 0;
};

}  // namespace hitgrid::sandbox
