#pragma once

#include <hitgrid/hits/cast.hpp>
#include <span>

#include "io/tables/conventions.hpp"
#include "io/text/id.hpp"
#include "io/text/text_file.hpp"

namespace hitgrid::io {

struct TrackSample {
  double time = 0;
  Agent agent;

  friend bool operator==(const TrackSample&, const TrackSample&) = default;
};

/// One agent's true positions. It exists from its first sample to its last.
struct Track {
  Id id;
  std::vector<TrackSample> samples;  ///< By time; never empty, and no two at one time.

  /// On the straight line between two samples, with the body and layers of the earlier.
  std::optional<Agent> at(double time) const;

  friend bool operator==(const Track&, const Track&) = default;
};

/// Sorted by id, whatever the order of the rows.
std::vector<Track> read_tracks(const TextFile& file, const Conventions& conventions, Notices& notices);

/// `time,id,x,y,body,layers` by time, then id, in a form that `read_tracks` gives back under the same plane.
std::string write_tracks(std::span<const Track> tracks, const Conventions& conventions = {});

}  // namespace hitgrid::io
