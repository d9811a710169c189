#pragma once

#include <set>

#include "analysis/audit/audit.hpp"
#include "io/recording/recording.hpp"

namespace hitgrid::sandbox {

struct StreamAuditOptions {
  AuditOptions audit{};  ///< Its `files` and `conventions` are taken from the recording.
  double settle = 1;     ///< A cast is judged this many seconds after it lands.
  double history = 5;    ///< The longest rewind that is judged.
  /// Sees each batch of casts as it is judged, with the agents around that time. They are valid during the
  /// call.
  std::function<void(const io::Recording&, const Audit&)> on_judged{};
  /// Keeps about this many bytes of the past for `past`, and at least `history`. Causes are then sought only
  /// by `diagnose`.
  std::optional<std::size_t> kept_bytes{};
  bool refuses_restart = false;  ///< A clock that goes back throws InputError.
};

/// Audits a recording as it comes, in memory that does not grow with its length. Feed `reader()`. It judges
/// by itself once it holds some 16 MB of events; to see faults sooner, call `judge` whenever the input
/// pauses.
class StreamAudit {
 public:
  StreamAudit(io::RecordingOptions recording, StreamAuditOptions options);

  io::RecordingReader& reader() { return reader_; }
  /// Judges the casts that have settled.
  void judge();
  /// Judges the rest, or if the stream was broken off, counts them as not judged.
  void finish(bool reached_the_end = true);

  /// With `kept_bytes`: seeks the causes of the latest faults.
  void diagnose();
  /// The same as work for another thread, with a copy of the agents. It must end before the recording's files
  /// do.
  std::function<std::vector<Cause>()> diagnosis();
  /// With `kept_bytes`: a copy of the agents and the judged casts that are kept.
  io::Recording past();
  /// The same without the copy. Nothing more may be read or judged.
  io::Recording take_past();
  /// The recording's latest time, and the time before which it has dropped events, if it has.
  double now() const { return builder_->now(); }
  double forgotten() const { return builder_->forgotten(); }
  std::size_t restarts() const { return restarts_; }

  /// Its causes come from one stretch of the recording that has many faults.
  const AuditSummary& summary() const { return summary_; }
  std::size_t not_judged() const;
  /// What was passed over or not judged so far, and why.
  io::Notices notices() const;

 private:
  void take(io::RecordingEvent&& event);
  void diagnose_recent();
  std::vector<io::RecordedCast> latest_casts() const;
  io::Recording copy_of(std::span<const io::RecordedCast> casts);
  void seek_causes(std::span<const io::RecordedCast> casts);
  void forget_oldest();
  std::size_t weight() const { return builder_->weight() + recent_weight_; }

  io::RecordingOptions recording_;
  StreamAuditOptions options_;
  std::optional<io::RecordingBuilder> builder_;
  io::RecordingReader reader_;
  AuditSummary summary_;
  std::map<io::Doubt, std::size_t> doubted_;
  io::Notices notices_;
  std::set<io::MapName> cast_maps_;
  /// Casts that were judged, and whose agents are still kept.
  std::vector<io::RecordedCast> recent_;
  std::size_t recent_weight_ = 0, recent_faults_ = 0, diagnosed_faults_ = 0, restarts_ = 0;
  std::size_t most_weight_;
};

/// A few seconds around one cast of a log, as a small recording that audits to the same faults. It has the
/// agents that were hit or should have been, and their neighbours.
std::string excerpt_of(const io::Encounter& log, const io::Answers& answers, std::size_t cast,
                       const io::Conventions& conventions, CellSize cell);

}  // namespace hitgrid::sandbox
