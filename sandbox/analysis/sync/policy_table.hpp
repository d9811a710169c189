#pragma once

#include "analysis/sync/hit_changes.hpp"
#include "analysis/sync/sync_meter.hpp"
#include "simulation/movement/network.hpp"

namespace hitgrid::sandbox {

struct PolicyRow {
  SyncPolicy policy;
  SyncTotals totals;
  std::uint64_t missed = 0;  ///< True hits that the server's positions lose.
  std::uint64_t extra = 0;   ///< Hits that they add.
  std::uint64_t missed_without_latency = 0;
};

/// All five policies on the same movement and the same casts. Errors and hits count the latency.
class PolicyTable {
 public:
  /// Each rule takes its parameter from `parameters`, whose own rule is unused. The latency is one way, in
  /// seconds.
  PolicyTable(const SyncPolicy& parameters, const View& view, const BakeOptions& grid = {},
              double latency = 0);

  /// The agents' true positions, by slot, and the casts of this step. `time` must grow from step to step.
  /// An agent whose `present` is 0 must be on no layer.
  void step(double time, std::span<const Agent> agents, std::span<const Cast> casts,
            std::span<const std::uint8_t> present = {}, const MapsInUse& maps = {});
  /// Counts afresh from the next step, while the server keeps what it knows.
  void forget_totals();

  /// In the order of `SyncRule`.
  std::span<const PolicyRow> rows() const { return rows_; }
  std::uint64_t true_hits() const { return true_hits_; }

 private:
  std::vector<PolicyRow> rows_;
  std::vector<SyncMeter> meters_;
  NetworkConditions conditions_;
  std::vector<Network> networks_;
  HitChanges changes_;
  std::vector<Vec2> believed_;
  std::uint64_t true_hits_ = 0;
};

}  // namespace hitgrid::sandbox
