#pragma once

#include "simulation/movement/network.hpp"
#include "simulation/movement/sync_sample.hpp"
#include "simulation/movement/trail_log.hpp"
#include "simulation/step/system.hpp"

namespace hitgrid::sandbox {

inline constexpr std::size_t most_synced = 10'000;
inline constexpr std::int64_t trail_steps = 4 * steps_per_second;

/// The network's clock. A log's own times may be too large for it, and leave the beat to show a cast.
inline double network_time(std::int64_t step) { return static_cast<double>(step) / steps_per_second; }

/// Sends the agents' positions through the network, and gives the server's to the casts that ask for them.
/// An agent outside the sample is believed where it is.
class SyncSystem final : public System {
 public:
  void update(const Scene& scene, Frame& frame, bool stepped, Profiler& profiler) override;
  bool remembers(const Scene& scene) const override { return scene.movement.sync.on; }
  std::unique_ptr<System> clone() const override { return std::make_unique<SyncSystem>(*this); }
  std::size_t memory_bytes() const override { return sample_.memory_bytes() + network_.memory_bytes(); }

  const SyncSample& sample() const { return sample_; }
  /// Its slots are the sample's lanes.
  const Network& network() const { return network_; }
  /// Nothing for an agent outside the sample.
  std::optional<SyncedPosition> position_of(const Frame& frame, Slot slot) const;
  /// The last `trail_steps` at most, oldest first and ending with the frame's.
  std::vector<TrailPoint> trail(const Frame& frame, Slot slot) const;

 private:
  void advance(const SyncSetup& sync, const Frame& frame);
  SyncedPosition in_lane(const Frame& frame, Slot lane) const;

  SyncSample sample_;
  Network network_;
  std::optional<std::int64_t> step_;
  std::size_t slot_count_ = 0;
  Vec2 focus_;
  /// Clones share it: a step that is played again writes over its old self.
  std::shared_ptr<TrailLog> trails_;
};

}  // namespace hitgrid::sandbox
