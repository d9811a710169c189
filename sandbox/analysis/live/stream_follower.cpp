#include "analysis/live/stream_follower.hpp"

#include <algorithm>
#include <chrono>
#include <tuple>
#include <utility>

#include "analysis/audit/stream_audit.hpp"
#include "analysis/cases/scene_conversion.hpp"
#include "analysis/log/log_scale.hpp"
#include "base/background.hpp"
#include "base/profiler.hpp"

namespace hitgrid::sandbox {
namespace {

/// The past is held by the reader, whose lists have as much room again to grow, by the part that is shown,
/// and by the part that waits. The fifth is for seeking causes.
constexpr std::size_t copies_of_the_past = 5;
constexpr double judging_interval_ms = 50;
constexpr double state_delay_ms = 2000;
/// The cell is settled once it has been chosen from so many casts.
constexpr std::size_t casts_for_a_cell = 30;

}  // namespace

/// Keeps work that is done again and again to a small share of the time.
class Pace {
 public:
  Pace(double least_ms, double rest_factor) : least_ms_(least_ms), rest_factor_(rest_factor) {}

  double interval_ms() const { return std::max(least_ms_, rest_factor_ * took_ms_); }
  bool is_due() const { return since_.ms() >= interval_ms(); }
  void begin() { since_ = {}; }
  void end() { took_ms_ = std::exchange(since_, {}).ms(); }

 private:
  double least_ms_, rest_factor_;
  double took_ms_ = 0;
  Stopwatch since_;
};

/// What only the reading thread touches.
class StreamFollower::Reading {
 public:
  Reading(StreamFollower& owner, const ImportRequest& request)
      : owner_(owner),
        request_(request),
        files_(request, opening_notices_),
        source_(request.recording, true),
        audit_(stream_options(),
               {.audit = {.cell = request.cell},
                .settle = request.settle,
                .on_judged = [this](const io::Recording& batch, const Audit& found) { take(batch, found); },
                .kept_bytes = request.stream_memory / copies_of_the_past}),
        cell_(request.cell) {}

  Scene empty_scene() const {
    const io::Answers none;
    Scene scene = scene_of(io::Encounter{}, &none);
    finish(scene);
    scene.opening = {};
    return scene;
  }

  void run() {
    try {
      read();
      if (owner_.stopping_) return;
      audit_.finish();
      audit_.reader().check_not_all_passed_over();
      audit_.diagnose();
      causes_ = audit_.summary().causes;
      end(StreamState::ended, "");
    } catch (const std::bad_alloc&) {
      publish(StreamState::failed, "There is not enough memory; give a smaller --memory.");
    } catch (const std::exception& error) {
      end(StreamState::failed, error.what());
    }
  }

 private:
  io::RecordingOptions stream_options() const {
    io::RecordingOptions options = files_.recording_options(request_);
    options.is_stream = true;
    return options;
  }

  void read() {
    using Status = io::ByteSource::Status;
    Stopwatch since_caught_up;
    Stopwatch since_bytes;
    Stopwatch since_judged;
    for (Status status = Status::more; status != Status::ended && !owner_.stopping_;) {
      // Only a read that does not wait shows that there is no more.
      status =
          audit_.reader().read_from(source_, std::chrono::milliseconds(status == Status::waiting ? 20 : 0));
      (status == Status::waiting ? since_caught_up : since_bytes) = {};
      has_news_ = owner_.renewing_.exchange(false) || has_news_ || status != Status::waiting;
      if (since_judged.ms() < judging_interval_ms) continue;
      audit_.judge();
      const bool behind = since_caught_up.ms() > state_delay_ms;
      forget_faults();
      if (!behind) seek_causes();
      publish(behind                              ? StreamState::behind
              : since_bytes.ms() > state_delay_ms ? StreamState::quiet
                                                  : StreamState::live);
      if (has_news_ && copying_.is_due() && part_is_wanted()) {
        copying_.begin();
        offer(audit_.past(), false);
        copying_.end();
      }
      since_judged = {};
    }
  }

  void end(StreamState state, const std::string& error) {
    owner_.take_part();
    try {
      offer(audit_.take_past(), true);
    } catch (const std::bad_alloc&) {
      return publish(StreamState::failed, "There is not enough memory; give a smaller --memory.");
    }
    publish(state, error);
  }

  /// On a thread of its own, since a server whose pipe is not read for seconds drops events.
  void seek_causes() {
    if (auto outcome = diagnosis_.take()) {
      diagnosing_.end();
      if (outcome->value) causes_ = std::move(*outcome->value);
      has_news_ = true;
    }
    if (diagnosis_.running() || audit_.summary().faults == diagnosed_ || !diagnosing_.is_due()) return;
    diagnosed_ = audit_.summary().faults;
    diagnosing_.begin();
    diagnosis_.start(audit_.diagnosis());
  }

  void forget_faults() {
    if (std::exchange(restarts_, audit_.restarts()) != audit_.restarts()) {
      faults_ = {};
      causes_.clear();
      diagnosis_.abandon();
    }
    if (audit_.forgotten() > -unbounded) faults_.forget_before(audit_.forgotten());
  }

  void take(const io::Recording& batch, const Audit& found) {
    forget_faults();
    faults_.add(found, batch.encounter);
  }

  StreamStatus status_now() const {
    return {.faults = audit_.summary().faults,
            .casts = audit_.summary().casts,
            .restarts = audit_.restarts(),
            .now = audit_.now(),
            .kept_from = audit_.forgotten()};
  }

  void publish(StreamState state, std::string error = {}) {
    StreamStatus status = status_now();
    status.state = state;
    status.error = std::move(error);
    status.notices = audit_.notices();
    status.notices.insert(status.notices.end(), opening_notices_.begin(), opening_notices_.end());
    const std::scoped_lock lock(owner_.mutex_);
    owner_.status_ = std::move(status);
  }

  bool part_is_wanted() const {
    const std::scoped_lock lock(owner_.mutex_);
    return !owner_.part_;
  }

  void finish(Scene& scene) const {
    files_.finish(scene, request_);
    scene.grid.cell = cell_;
    scene.followed = true;
  }

  void offer(io::Recording past, bool last) {
    has_news_ = false;
    if (past.encounter.tracks.empty()) return;
    if (!request_.cell_given && cell_casts_ < casts_for_a_cell) {
      cell_casts_ = past.encounter.casts.size();
      cell_ = cell_for(past.encounter, request_.cell);
    }
    forget_faults();
    StreamPart part{.scene = scene_of(std::move(past)),
                    .faults = faults_,
                    .status = status_now(),
                    .settled = audit_.now() - request_.settle,
                    .interval = copying_.interval_ms() / 1000,
                    .last = last};
    finish(part.scene);
    part.scene.caption = caption_of(causes_);
    const std::scoped_lock lock(owner_.mutex_);
    owner_.part_ = std::move(part);
  }

  StreamFollower& owner_;
  ImportRequest request_;
  io::Notices opening_notices_;
  CastFiles files_;
  io::ByteSource source_;
  StreamAudit audit_;
  FaultLog faults_;
  CellSize cell_;
  Pace copying_{200, 5}, diagnosing_{500, 10};
  std::size_t diagnosed_ = 0, restarts_ = 0, cell_casts_ = 0;
  bool has_news_ = false;
  std::vector<Cause> causes_;
  Background<std::vector<Cause>> diagnosis_;  ///< Last, since it reads the files.
};

StreamFollower::StreamFollower(const ImportRequest& request) {
  auto reading = std::make_unique<Reading>(*this, request);
  empty_scene_ = reading->empty_scene();
  thread_ = std::thread([reading = std::move(reading)] { reading->run(); });
}

StreamFollower::~StreamFollower() {
  stopping_ = true;
  thread_.join();
}

StreamStatus StreamFollower::status() const {
  const std::scoped_lock lock(mutex_);
  return status_;
}

std::optional<StreamPart> StreamFollower::take_part() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(part_, std::nullopt);
}

void StreamFollower::renew_part() {
  const std::scoped_lock lock(mutex_);
  if (part_ && !part_->last) part_.reset();
  renewing_ = true;
}

Scene with_later_part(Scene shown, Scene part, CellSize last_cell) {
  const auto log_of = [](Scene& scene) {
    return std::tie(scene.caption, scene.source, scene.pinned, scene.added, scene.removed, scene.fight.groups,
                    scene.casts, scene.rewind, scene.notes, scene.doors, scene.door_walls, scene.conventions,
                    scene.walls.set, scene.walls.lines_a, scene.followed);
  };
  auto old_log = log_of(shown);
  auto new_log = log_of(part);
  old_log.swap(new_log);
  if (shown.grid.cell == last_cell) shown.grid.cell = part.grid.cell;
  for (io::NamedStencil& entry : part.stencils.library.entries) {
    if (!is_listed(shown.stencils, entry.name)) put_entry(shown.stencils, std::move(entry));
  }
  return shown;
}

}  // namespace hitgrid::sandbox
