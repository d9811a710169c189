#pragma once

#include <span>

#include "analysis/sync/sync_meter.hpp"
#include "io/encounter/tracks.hpp"

namespace hitgrid::sandbox {

/// What the policy would have cost on a log. An agent gets messages from its first sample to its last.
SyncTotals replay_sync(std::span<const io::Track> tracks, const SyncPolicy& policy, double view);

}  // namespace hitgrid::sandbox
