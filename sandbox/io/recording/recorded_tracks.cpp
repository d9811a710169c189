#include "io/recording/recorded_tracks.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace hitgrid::io {

Track& RecordedTracks::track_of(Id id) {
  const auto [entry, is_new] = places_.try_emplace(id, tracks_.size());
  if (is_new) tracks_.push_back({id});
  return tracks_[entry->second];
}

void RecordedTracks::index() {
  places_.clear();
  for (std::size_t place = 0; place < tracks_.size(); ++place) places_[tracks_[place].id] = place;
}

void RecordedTracks::add(const AgentEvent& event) {
  Track& track = track_of(event.id);
  track.labels = event.labels;
  if (event.after_gap && !track.samples.empty()) track.samples.back().gone = true;
  if (track.samples.empty() || track.samples.back().time < event.sample.time) {
    track.samples.push_back(event.sample);
    ++samples_;
    return;
  }
  TrackSample& last = track.samples.back();
  if (last.order < seen_up_to_) {
    track.replaced.push_back(last);
    ++samples_;
  }
  const double time = last.time;
  last = event.sample;
  last.time = time;
}

void RecordedTracks::add_absent(Id id) {
  if (!contains(id)) add({id, {.time = std::numeric_limits<double>::lowest(), .gone = true}});
}

void RecordedTracks::lend(Encounter& encounter, double end) {
  if (!std::ranges::is_sorted(tracks_, {}, &Track::id)) {
    std::ranges::sort(tracks_, {}, &Track::id);
    index();
  }
  encounter.ids.clear();
  for (Track& track : tracks_) {
    encounter.ids.push_back(track.id);
    TrackSample last = track.samples.back();
    if (last.gone || last.time >= end) continue;
    last.time = end;
    last.jump = false;
    last.order = SIZE_MAX;
    track.samples.push_back(last);
  }
  encounter.tracks = std::exchange(tracks_, {});
}

void RecordedTracks::take_back(Encounter& encounter) {
  tracks_ = std::exchange(encounter.tracks, {});
  for (Track& track : tracks_) {
    if (is_filled_in(track.samples.back())) track.samples.pop_back();
  }
}

void RecordedTracks::forget_before(double time, std::size_t order) {
  const auto is_old = [&](const TrackSample& sample) { return sample.time < time && sample.order < order; };
  const std::size_t removed = std::erase_if(
      tracks_, [&](const Track& track) { return track.samples.back().gone && is_old(track.samples.back()); });
  if (removed > 0) index();
  // The last of the old ones says where the agent was.
  const auto trim = [](std::vector<TrackSample>& samples, const auto& is_unwanted) {
    const auto wanted = std::ranges::partition_point(samples, is_unwanted);
    if (wanted != samples.begin()) samples.erase(samples.begin(), wanted - 1);
    if (samples.size() < samples.capacity() / 16) samples.shrink_to_fit();
    return samples.size();
  };
  samples_ = 0;
  for (Track& track : tracks_) {
    samples_ += trim(track.samples, is_old);
    samples_ += trim(track.replaced, [&](const TrackSample& sample) { return sample.order < order; });
  }
}

}  // namespace hitgrid::io
