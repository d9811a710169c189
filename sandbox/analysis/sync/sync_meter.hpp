#pragma once

#include <cstdint>
#include <hitgrid/hits/agent_index.hpp>
#include <hitgrid/sync/interest.hpp>
#include <hitgrid/sync/policy.hpp>
#include <map>
#include <vector>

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
  /// Messages are counted without the view's margin.
  SyncMeter(const SyncPolicy& policy, const View& view);
  SyncMeter(const SyncPolicy& policy, double radius);

  void sample(Slot slot, double time, Vec2 position);
  /// Counts the messages for the updates since the last call.
  void broadcast();
  /// After a `broadcast`: the agent gets no more messages, and its slot is free for another.
  void remove(Slot slot);
  /// All of the above for one time. An empty `present` means that all are.
  void step(double time, std::span<const Agent> agents, std::span<const std::uint8_t> present);
  void forget_totals() { totals_ = {}; }

  /// Of an agent that has been sampled.
  const PositionUpdate& last_sent(Slot slot) const { return states_[slot].last_sent(); }
  const SyncTotals& totals() const { return totals_; }

 private:
  void count_in_block(Vec2 position, int change);
  std::size_t in_view_of(Vec2 position);

  SyncPolicy policy_;
  View view_;
  std::vector<SyncState> states_;
  AgentIndex sent_positions_;
  std::map<Cell, std::int64_t> block_counts_;
  std::vector<Slot> senders_;
  std::vector<Slot> receivers_;
  SyncTotals totals_;
};

}  // namespace hitgrid::sandbox
