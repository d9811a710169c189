#include "analysis/audit/stream_audit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <hitgrid/geometry/checks.hpp>
#include <ranges>
#include <utility>

#include "analysis/answers/answering.hpp"
#include "io/encounter/casts.hpp"
#include "io/recording/recording_writer.hpp"
#include "io/text/numbers.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr std::size_t least_weight = 250'000;
/// More faults than this do not make their cause clearer.
constexpr std::size_t enough_faults = 100;
/// Of those with faults, and again of those without.
constexpr std::size_t most_diagnosed_casts = 1000;

/// In samples of a track, as `RecordingBuilder::weight` is.
std::size_t weight_of(const io::RecordedCast& cast) {
  return 8 + (cast.hits.size() + cast.spared.size()) / 4 + 2 * cast.faults;
}

Audit audit_for_causes(const io::Recording& batch, const io::RecordingOptions& recording,
                       AuditOptions options) {
  // Other conventions are tried on the casts as a table, in the conventions in which they came.
  options.conventions = batch.conventions;
  options.conventions.plane = io::Plane::unstated;
  options.conventions.columns.clear();
  const io::TextFile table{recording.path, io::write_casts(batch.encounter.casts, options.conventions, true)};
  options.files = recording.files;
  options.files->casts = &table;
  options.files->skills = nullptr;
  options.files->sight = Sight::centre;
  return audit(batch.encounter, batch.answers, options);
}

std::string_view reason_for(io::Doubt doubt) {
  switch (doubt) {
    case io::Doubt::lost_events: return "events were lost around that time";
    case io::Doubt::long_rewind: return "the rewind is longer than --history";
    case io::Doubt::before_start: return "the rewind reaches back before the recording";
    case io::Doubt::unknown_agent: return "a hit names an agent that the recording has not placed";
    case io::Doubt::unfinished: return "the recording ends before all hits are sure to have come";
    case io::Doubt::none: break;
  }
  return {};
}

}  // namespace

StreamAudit::StreamAudit(io::RecordingOptions recording, StreamAuditOptions options)
    : recording_(std::move(recording)),
      options_(std::move(options)),
      builder_(std::in_place, recording_, options_.settle, options_.history),
      reader_(recording_, [this](io::RecordingEvent&& event) { take(std::move(event)); }),
      most_weight_(options_.kept_bytes ? *options_.kept_bytes / sizeof(io::TrackSample) : least_weight) {
  check_size("settle", options_.settle);
  check_size("history", options_.history);
}

void StreamAudit::take(io::RecordingEvent&& event) {
  if (const auto* restart = std::get_if<io::RestartEvent>(&event)) {
    if (options_.refuses_restart)
      io::fail(restart->place, "the clock goes back, as when a server starts again; split the file here");
    finish();
    recent_.clear();
    recent_weight_ = 0;
    if (restarts_++ < 10) {
      builder_->note_counts(notices_);
      notices_.push_back(io::to_text(restart->place) + ": the clock goes back, so the audit starts afresh");
    }
    builder_.emplace(recording_, options_.settle, options_.history);
    return;
  }
  builder_->take(std::move(event));
  if (weight() < most_weight_) return;
  judge();
  if (options_.kept_bytes) return forget_oldest();
  diagnose_recent();
  builder_->forget_the_past();
  most_weight_ = std::max(least_weight, builder_->weight() * 3 / 2);
}

void StreamAudit::forget_oldest() {
  const std::size_t allowed = *options_.kept_bytes / sizeof(io::TrackSample);
  const double latest = now() - options_.history - options_.settle;
  // Traffic is uneven, so the share of the time that holds a share of the weight is found in a few tries.
  for (int tries = 0; tries < 30 && weight() > allowed / 10 * 9; ++tries) {
    const double share = 1 - 0.85 * static_cast<double>(allowed) / static_cast<double>(weight());
    const double from =
        std::min(std::lerp(builder_->kept_from(), now(), std::max(share, tries * 0.02)), latest);
    std::erase_if(recent_, [&](const io::RecordedCast& cast) {
      return cast.record.timing.time_met(cast.record.time, recording_.files.rewind) < from;
    });
    if (from == latest) recent_.erase(recent_.begin(), recent_.begin() + std::ssize(recent_) / 2);
    std::size_t order = SIZE_MAX;
    recent_weight_ = 0;
    for (const io::RecordedCast& cast : recent_) {
      recent_weight_ += weight_of(cast);
      if (cast.record.timing.lands_after == 0) order = std::min(order, *cast.record.timing.order);
    }
    builder_->forget_the_past(from, order);
    if (from == latest) break;
  }
  most_weight_ = std::max(allowed, weight() / 4 * 5);
}

io::Recording StreamAudit::copy_of(std::span<const io::RecordedCast> casts) {
  io::Recording batch = builder_->lend(casts);
  std::vector<io::Track> tracks = batch.encounter.tracks;
  builder_->take_back(batch);
  batch.encounter.tracks = std::move(tracks);
  batch.conventions = reader_.conventions();
  return batch;
}

io::Recording StreamAudit::past() {
  io::Recording past = copy_of(recent_);
  builder_->add_events(past);
  return past;
}

io::Recording StreamAudit::take_past() {
  io::Recording past = builder_->lend(recent_);
  past.conventions = reader_.conventions();
  builder_->add_events(past);
  return past;
}

void StreamAudit::judge() {
  std::vector<io::RecordedCast> casts = builder_->take_closed();
  for (const io::RecordedCast& cast : casts) {
    if (cast.doubt != io::Doubt::none) ++doubted_[cast.doubt];
    if (recording_.files.walls) cast_maps_.insert(cast.record.map);
  }
  std::erase_if(casts, [](const io::RecordedCast& cast) { return cast.doubt != io::Doubt::none; });
  if (casts.empty()) return;
  // As the batch will be.
  std::ranges::sort(casts, {},
                    [](const io::RecordedCast& cast) { return std::pair(cast.record.id, cast.record.time); });
  io::Recording batch = builder_->lend(casts);
  batch.conventions = reader_.conventions();
  AuditOptions quick = options_.audit;
  quick.diagnose = false;
  const Audit found = audit(batch.encounter, batch.answers, quick);
  summary_.add(found, batch.encounter);
  recent_faults_ += found.faults.size();
  if (options_.on_judged) options_.on_judged(batch, found);
  builder_->take_back(batch);
  for (const Fault& fault : found.faults) ++casts[fault.cast].faults;
  for (const io::RecordedCast& cast : casts) recent_weight_ += weight_of(cast);
  std::ranges::move(casts, std::back_inserter(recent_));
}

void StreamAudit::diagnose_recent() {
  const std::vector<io::RecordedCast> casts = std::exchange(recent_, {});
  const std::size_t faults = std::exchange(recent_faults_, 0);
  recent_weight_ = 0;
  if (!options_.audit.diagnose || faults <= 2 * diagnosed_faults_ || diagnosed_faults_ >= enough_faults)
    return;
  diagnosed_faults_ = faults;
  seek_causes(casts);
}

std::vector<io::RecordedCast> StreamAudit::latest_casts() const {
  std::vector<io::RecordedCast> casts;
  std::size_t faulty = 0;
  std::size_t sound = 0;
  for (const io::RecordedCast& cast : std::views::reverse(recent_)) {
    if (++(cast.faults > 0 ? faulty : sound) <= most_diagnosed_casts) casts.push_back(cast);
  }
  if (faulty == 0) casts.clear();
  return casts;
}

void StreamAudit::diagnose() {
  if (const std::vector<io::RecordedCast> casts = latest_casts(); !casts.empty()) seek_causes(casts);
}

std::function<std::vector<Cause>()> StreamAudit::diagnosis() {
  return [batch = std::make_shared<const io::Recording>(copy_of(latest_casts())), recording = recording_,
          options = options_.audit] { return audit_for_causes(*batch, recording, options).causes; };
}

void StreamAudit::seek_causes(std::span<const io::RecordedCast> casts) {
  io::Recording batch = builder_->lend(casts);
  batch.conventions = reader_.conventions();
  const Audit found = audit_for_causes(batch, recording_, options_.audit);
  summary_.causes = found.causes;
  summary_.set_rest(found, batch.encounter);
  builder_->take_back(batch);
}

void StreamAudit::finish(bool reached_the_end) {
  builder_->close_all(reached_the_end);
  judge();
  if (!options_.kept_bytes) diagnose_recent();
}

std::size_t StreamAudit::not_judged() const {
  std::size_t count = 0;
  for (const auto& [doubt, casts] : doubted_) count += casts;
  return count;
}

io::Notices StreamAudit::notices() const {
  io::Notices notices = reader_.notices();
  notices.insert(notices.end(), notices_.begin(), notices_.end());
  builder_->note_counts(notices);
  io::Encounter maps{.casts_file = recording_.path, .walls = recording_.files.walls};
  for (const io::MapName map : cast_maps_) maps.casts.push_back({.map = map});
  io::note_mismatches(maps, notices);
  for (const auto& [doubt, casts] : doubted_)
    notices.push_back(fmt::format("{} not judged, because {}", counted(casts, "cast"), reason_for(doubt)));
  if (!options_.kept_bytes && !summary_.causes.empty() && diagnosed_faults_ < summary_.faults)
    notices.push_back(fmt::format("causes were sought in one stretch of the recording, with {}",
                                  counted(diagnosed_faults_, "fault")));
  return notices;
}

std::string excerpt_of(const io::Encounter& log, const io::Answers& answers, std::size_t cast,
                       const io::Conventions& conventions, CellSize cell) {
  constexpr std::size_t neighbours = 20;
  const io::CastRecord& record = log.casts[cast];
  std::vector<std::pair<double, Slot>> near;
  for (Slot slot = 0; slot < log.tracks.size(); ++slot) {
    if (const std::optional<Agent> agent = log.agent_met(record, slot))
      near.emplace_back(distance(agent->position, record.cast.position), slot);
  }
  std::ranges::sort(near);
  std::set<Slot> slots{record.cast.caster, record.cast.target};
  for (const auto& [away, slot] : std::span(near).first(std::min(near.size(), neighbours)))
    slots.insert(slot);
  const io::Answers truth = true_answers(log, {cell});
  for (const std::span<const Slot> list : {truth[cast], answers[cast], answers.spared(cast)})
    slots.insert(list.begin(), list.end());
  slots.erase(no_slot);
  return io::write_recording(log, answers, cast, std::vector(slots.begin(), slots.end()), 2, conventions);
}

}  // namespace hitgrid::sandbox
