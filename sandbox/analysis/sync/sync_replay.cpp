#include "analysis/sync/sync_replay.hpp"

#include <hitgrid/geometry/checks.hpp>
#include <map>

namespace hitgrid::sandbox {
namespace {

/// The samples of one track that are still to come.
struct Cursor {
  std::span<const io::TrackSample> rest;
  Slot slot = no_slot;
};

/// Hands out the slots of agents that have gone, so that the index follows the crowd, not the whole log.
class SlotPool {
 public:
  Slot take() {
    if (free_.empty()) return next_++;
    const Slot slot = free_.back();
    free_.pop_back();
    return slot;
  }
  void give_back(Slot slot) { free_.push_back(slot); }

 private:
  std::vector<Slot> free_;
  Slot next_ = 0;
};

}  // namespace

SyncTotals replay_sync(std::span<const io::Track> tracks, const SyncPolicy& policy, double view) {
  check_count("the number of agents", tracks.size());
  SyncMeter meter(policy, view);
  // By the time of their next sample. A server logs whole ticks, so there are few keys and nothing to sort.
  std::map<double, std::vector<Cursor>> waiting;
  for (const io::Track& track : tracks) waiting[track.samples.front().time].push_back({track.samples});

  SlotPool slots;
  std::vector<Slot> ended;
  while (!waiting.empty()) {
    const auto due = waiting.extract(waiting.begin());
    for (Cursor cursor : due.mapped()) {
      if (cursor.slot == no_slot) cursor.slot = slots.take();
      meter.sample(cursor.slot, due.key(), cursor.rest.front().agent.position);
      cursor.rest = cursor.rest.subspan(1);
      if (cursor.rest.empty()) {
        ended.push_back(cursor.slot);
      } else {
        waiting[cursor.rest.front().time].push_back(cursor);
      }
    }
    meter.broadcast();
    for (const Slot slot : ended) {
      meter.remove(slot);
      slots.give_back(slot);
    }
    ended.clear();
  }
  return meter.totals();
}

}  // namespace hitgrid::sandbox
