#pragma once

#include <hitgrid/io/tracks.hpp>
#include <span>

#include "world/movement/sync_meter.hpp"

namespace hitgrid::sandbox {

/// What the policy would have cost on a log. An agent gets messages from its first sample to its last.
SyncTotals replay_sync(std::span<const io::Track> tracks, const SyncPolicy& policy, double view);

struct CrowdCost {
  std::size_t agents = 0;
  SyncTotals totals;
};

/// The same for `steps` ever larger shares of the tracks, up to all: how messages grow with the crowd.
std::vector<CrowdCost> cost_by_crowd(std::span<const io::Track> tracks, const SyncPolicy& policy, double view,
                                     std::size_t steps);

}  // namespace hitgrid::sandbox
