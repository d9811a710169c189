#pragma once

#include <hitgrid/hits/cast.hpp>
#include <span>

#include "io/encounter/labels.hpp"
#include "io/tables/conventions.hpp"
#include "io/tables/heights.hpp"
#include "io/text/id.hpp"
#include "io/text/map_name.hpp"
#include "io/text/text_file.hpp"

namespace hitgrid::io {

struct TrackSample {
  double time = 0;
  Agent agent;
  MapName map;
  bool jump = false;      ///< The agent stayed at the sample before, and then appeared here.
  bool gone = false;      ///< The agent exists up to this sample, and again from its next.
  std::size_t order = 0;  ///< In a recording, how many lines of agents came before this one.

  friend bool operator==(const TrackSample&, const TrackSample&) = default;
};

/// One agent's true positions. It exists from its first sample to its last, or at the same moment as either.
struct Track {
  Id id;
  std::vector<TrackSample> samples;  ///< By time; never empty, and no two at one time.
  Labels labels{};                   ///< The last that were given.
  /// In a recording, the lines whose place a later line of the same time took. By `order`.
  std::vector<TrackSample> replaced{};

  /// The sample at exactly that time, or else the last one up to the same moment. Null while the agent does
  /// not exist.
  const TrackSample* latest(double time) const;
  /// On the straight line from the latest sample to the next, with the body, height and layers of the latest.
  /// Before a jump or a change of map, the agent stays where it was.
  std::optional<Agent> at(double time) const;
  /// Blank while the agent does not exist.
  MapName map_at(double time) const;
  /// What the agent's latest line before that `order` said. Null if there is none, or it is `gone`.
  const TrackSample* as_left_before(std::size_t order) const;

  friend bool operator==(const Track&, const Track&) = default;
};

/// Whether a sample counts as `gone` for the time until the next.
bool is_gap(double time, double next, double max_gap);

TableLayout track_layout(Heights heights);

/// Sorted by id, whatever the order of the rows.
std::vector<Track> read_tracks(const TextFile& file, const Conventions& conventions, Notices& notices,
                               Heights heights = Heights::ignored);

/// `time,id,x,y,body,layers[,map][,elevation,height]` by time, then id, in a form that `read_tracks` gives
/// back under the same plane.
std::string write_tracks(std::span<const Track> tracks, const Conventions& conventions = {});

}  // namespace hitgrid::io
