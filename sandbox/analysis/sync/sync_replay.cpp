#include "analysis/sync/sync_replay.hpp"

#include <fmt/format.h>

#include <hitgrid/geometry/checks.hpp>
#include <map>
#include <utility>

#include "base/progress.hpp"

namespace hitgrid::sandbox {
namespace {

/// The samples of one track that are still to come.
struct Cursor {
  std::span<const io::TrackSample> rest;
  Slot slot = no_slot;
};

}  // namespace

SyncTotals replay_sync(std::span<const io::Track> tracks, const SyncPolicy& policy, double view) {
  check_count("the number of agents", tracks.size());
  SyncMeter meter(policy, view);
  // By the time of their next sample. A server logs whole ticks, so there are few keys and nothing to sort.
  std::map<double, std::vector<Cursor>> waiting;
  for (const io::Track& track : tracks) waiting[track.samples.front().time].push_back({track.samples});

  std::uint64_t samples = 0;
  for (const io::Track& track : tracks) samples += track.samples.size();
  Progress progress(fmt::format("replaying under the policy {}", name_of(policy.rule)), samples);

  SlotPool slots;
  std::vector<std::pair<double, Slot>> ended;
  std::vector<Cursor> due;
  while (!waiting.empty()) {
    const double moment = waiting.begin()->first;
    std::erase_if(ended, [&](const auto& end) {
      if (same_moment(end.first, moment) || end.first > moment) return false;
      meter.remove(end.second);
      slots.give_back(end.second);
      return true;
    });
    due.clear();
    for (; !waiting.empty() && same_moment(waiting.begin()->first, moment); waiting.erase(waiting.begin()))
      due.insert(due.end(), waiting.begin()->second.begin(), waiting.begin()->second.end());
    for (Cursor cursor : due) {
      if (cursor.slot == no_slot) cursor.slot = slots.take();
      const io::TrackSample& sample = cursor.rest.front();
      meter.sample(cursor.slot, sample.time, sample.agent.position, sample.map);
      cursor.rest = cursor.rest.subspan(1);
      if (cursor.rest.empty() || (sample.gone && !same_moment(sample.time, cursor.rest.front().time)))
        ended.emplace_back(sample.time, std::exchange(cursor.slot, no_slot));
      if (!cursor.rest.empty()) waiting[cursor.rest.front().time].push_back(cursor);
    }
    meter.broadcast();
    progress.advance(due.size());
  }
  return meter.totals();
}

}  // namespace hitgrid::sandbox
