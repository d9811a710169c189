#pragma once

#include <cstdint>
#include <hitgrid/sync/policy.hpp>
#include <map>
#include <vector>

#include "analysis/sync/receivers.hpp"
#include "io/text/map_name.hpp"

namespace hitgrid::sandbox {

inline constexpr std::uint32_t default_message_bytes = 24;

/// What a policy has cost, and how wrong it has left the server.
struct SyncTotals {
  std::uint64_t samples = 0;
  std::uint64_t updates = 0;
  std::uint64_t messages = 0;
  std::uint64_t messages_to_all = 0;  ///< Had every update gone to every other agent.
  double error_sum = 0;
  double error_max = 0;

  double error_mean() const { return samples == 0 ? 0 : error_sum / static_cast<double>(samples); }

  friend bool operator==(const SyncTotals&, const SyncTotals&) = default;
};

/// Runs one policy on a stream of samples: all those of one time, then `broadcast`.
class SyncMeter {
 public:
  SyncMeter(SyncMeter&&) noexcept = default;
  SyncMeter& operator=(SyncMeter&&) noexcept = default;
  /// Messages are counted without the view's margin.
  SyncMeter(const SyncPolicy& policy, const View& view);
  SyncMeter(const SyncPolicy& policy, double radius);

  /// The server knows an agent's map at once, whether or not the policy sends its position.
  void sample(Slot slot, double time, Vec2 position, io::MapName map = {});
  /// Counts the messages for the updates since the last call.
  void broadcast();
  /// After a `broadcast`: the agent gets no more messages, and its slot is free for another.
  void remove(Slot slot);
  /// All of the above for one time. An empty `present` means that all are, and empty `maps` that none has
  /// one.
  void step(double time, std::span<const Agent> agents, std::span<const std::uint8_t> present,
            std::span<const io::MapName> maps = {});
  void forget_totals() { totals_ = {}; }

  /// Of an agent that has been sampled.
  const PositionUpdate& last_sent(Slot slot) const { return agents_[slot].state.last_sent(); }
  const SyncTotals& totals() const { return totals_; }

 private:
  struct Sender {
    SyncState state;
    io::MapName map;
    Slot receiver = no_slot;  ///< Its slot among the receivers of that map.
  };

  void leave_map(Sender& agent);
  std::size_t in_view_of(const Sender& agent);

  SyncPolicy policy_;
  View view_;
  std::vector<Sender> agents_;
  std::size_t present_ = 0;
  std::map<io::MapName, Receivers> maps_;
  std::vector<Slot> senders_;
  SyncTotals totals_;
};

}  // namespace hitgrid::sandbox
