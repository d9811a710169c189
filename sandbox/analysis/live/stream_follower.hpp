#pragma once

#include <atomic>
#include <mutex>
#include <thread>

#include "analysis/import/log_import.hpp"
#include "analysis/log/fault_log.hpp"

namespace hitgrid::sandbox {

enum class StreamState {
  live,
  quiet,   ///< Nothing has come for a while.
  behind,  ///< For a while there has always been more to read.
  ended,
  failed,
};

struct StreamStatus {
  StreamState state = StreamState::live;
  std::string error;  ///< Why it failed.
  /// Since the start, whether or not they are still kept.
  std::size_t faults = 0, casts = 0, restarts = 0;
  double now = -unbounded;
  double kept_from = -unbounded;  ///< Finite once the oldest events are being dropped.
  io::Notices notices;
};

/// All that was kept of a stream at one moment.
struct StreamPart {
  Scene scene;
  FaultLog faults;
  StreamStatus status;
  double settled = 0;   ///< Up to this time its casts have been judged.
  double interval = 0;  ///< About how many seconds it will be until the next.
  bool last = false;
};

/// Reads and audits a growing file or a pipe on a thread of its own, and keeps as much of the past as fits.
class StreamFollower {
 public:
  /// Throws InputError if a file cannot be opened.
  explicit StreamFollower(const ImportRequest& request);
  StreamFollower(const StreamFollower&) = delete;
  StreamFollower& operator=(const StreamFollower&) = delete;
  /// It does not wait for the stream.
  ~StreamFollower();

  /// The walls, to show until events come.
  const Scene& empty_scene() const { return empty_scene_; }
  StreamStatus status() const;
  /// Nothing until there is news. A part is a copy, so the next is made only once this one is taken.
  std::optional<StreamPart> take_part();
  /// Asks for a part that is made from now on, even without news.
  void renew_part();

 private:
  class Reading;

  Scene empty_scene_;
  mutable std::mutex mutex_;
  StreamStatus status_;
  std::optional<StreamPart> part_;
  std::atomic<bool> renewing_ = false, stopping_ = false;
  std::thread thread_;
};

/// The scene that is shown, with the log of a later part in place of its own. `last_cell` is that of the part
/// before, and tells whether the user has chosen another.
Scene with_later_part(Scene shown, Scene part, CellSize last_cell);

}  // namespace hitgrid::sandbox
