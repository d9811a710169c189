#pragma once

#include <algorithm>
#include <array>
#include <deque>
#include <utility>

#include "io/encounter/answers.hpp"
#include "io/recording/door_history.hpp"
#include "io/recording/recorded_tracks.hpp"
#include "io/recording/recording_reader.hpp"

namespace hitgrid::io {

/// Why a cast's hits cannot be held against the rule.
enum class Doubt { none, lost_events, long_rewind, before_start, unknown_agent, unfinished };

/// A cast and the hits that have come for it.
struct RecordedCast {
  CastRecord record;
  std::vector<Id> hits{}, spared{};
  Doubt doubt = Doubt::none;
  DoorHistory::Open doors{};
  std::size_t faults = 0;  ///< For whoever judges it.

  /// When the server has found all its hits.
  double lands_at() const {
    const double flight = record.cast.speed > 0 ? record.cast.shape.length / record.cast.speed : 0;
    return record.time + record.timing.lands_after + flight;
  }
};

/// A recording, or a part of one, in the form that tables are read to.
struct Recording {
  Encounter encounter;
  Answers answers;
  Conventions conventions{};
  bool has_elevation = false;
  /// These three are filled in only for showing it. Its tracks are whole from `kept_from` on.
  std::vector<Note> notes{};
  std::vector<DoorHistory::Change> doors{};
  double kept_from = -unbounded;
};

/// Gathers events. A cast is open for hits until `settle` seconds after it lands.
class RecordingBuilder {
 public:
  /// Without a `history` all is kept, and a cast stays open to the end. `options` must outlive it.
  RecordingBuilder(const RecordingOptions& options, double settle, std::optional<double> history);

  /// All but a `RestartEvent`, which needs a new builder.
  void take(RecordingEvent&& event);
  /// Closes every cast. `complete` says that all their hits have come.
  void close_all(bool complete);
  /// Hands over the casts that have closed since the last call.
  std::vector<RecordedCast> take_closed() {
    hits_closed_ = 0;
    return std::exchange(closed_, {});
  }

  /// Those casts, sorted by id, among the agents. No event may be taken until it is given back.
  Recording lend(std::span<const RecordedCast> casts);
  void take_back(Recording& recording) { tracks_.take_back(recording.encounter); }
  /// Adds the notes, the losses as notes, and the doors' changes.
  void add_events(Recording& recording) const;
  /// Drops what neither an open cast nor the history needs, unless it is from that time or order on.
  void forget_the_past(double keep_time = unbounded, std::size_t keep_order = SIZE_MAX);

  /// The latest time, and the earliest that has not been forgotten.
  double now() const { return now_; }
  double kept_from() const { return std::max(start_, forgotten_); }
  /// The same, but minus infinity until it has forgotten.
  double forgotten() const { return forgotten_; }

  /// A measure of its memory, in samples of 64 bytes.
  std::size_t weight() const { return tracks_.size() + 8 * closed_.size() + hits_closed_; }
  /// Sentences that count what was passed over.
  void note_counts(Notices& notices) const;

 private:
  void add(const AgentEvent& event);
  void add(CastEvent& event);
  void add(const HitEvent& event);
  void add(const DoorEvent& event);
  void add(Note& note);
  void add(const LostEvent& event);
  void add(const SyncedEvent& event);
  void add(const TornHitEvent& event);
  void add(const RestartEvent& /*event*/) {}
  void advance(double time);
  void close_first();

  using OpenCasts = std::multimap<double, RecordedCast>;  ///< By the time at which each closes.

  const RecordingOptions& options_;
  double settle_;
  std::optional<double> history_;
  RecordedTracks tracks_;
  DoorHistory doors_;
  OpenCasts open_;
  std::unordered_map<Id, RecordedCast*> open_by_id_;
  std::vector<RecordedCast> closed_;
  std::deque<Note> notes_;
  std::array<std::optional<Id>, 2> last_named_;  ///< By a cast's line, and by a hit's.
  double now_ = -unbounded;
  double start_ = unbounded;       ///< The first time.
  double synced_at_ = -unbounded;  ///< When the last loss ended.
  double forgotten_ = -unbounded;
  bool lost_ = false;
  std::size_t hits_closed_ = 0, stray_hits_ = 0, stray_doors_ = 0, lost_events_ = 0;
};

/// All of the file at `options.path`. A stream is read to its end.
Recording read_recording(RecordingOptions options, Notices& notices);
/// The same from bytes, which may be compressed.
Recording read_recording(std::string_view bytes, const RecordingOptions& options, Notices& notices);

}  // namespace hitgrid::io
