#pragma once

#include <unordered_map>

#include "io/recording/events.hpp"

namespace hitgrid::io {

/// Gathers a recording's lines of agents into tracks.
class RecordedTracks {
 public:
  void add(const AgentEvent& event);
  /// Says that a cast has seen the agents as they now are.
  void note_cast(std::size_t order) { seen_up_to_ = order; }
  /// Gives an agent that has no lines a track on which it does not exist.
  void add_absent(Id id);
  bool contains(Id id) const { return places_.contains(id); }
  /// The samples that are kept.
  std::size_t size() const { return samples_; }

  /// Moves the tracks into the encounter, without a copy. Those that are not gone get a last sample at `end`.
  void lend(Encounter& encounter, double end);
  void take_back(Encounter& encounter);

  /// Drops what no cast needs that meets the agents from that time on, or by that order or a later one.
  void forget_before(double time, std::size_t order);

 private:
  Track& track_of(Id id);
  void index();

  std::vector<Track> tracks_;
  std::unordered_map<Id, std::size_t> places_;
  std::size_t samples_ = 0;
  std::size_t seen_up_to_ = 0;
};

/// Whether `lend` added the sample, so that no line stands behind it.
inline bool is_filled_in(const TrackSample& sample) { return sample.order == SIZE_MAX; }

}  // namespace hitgrid::io
