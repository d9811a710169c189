#include "io/recording/recording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <hitgrid/sync/policy.hpp>
#include <tuple>

namespace hitgrid::io {
namespace {

/// So that memory stays bounded even if the clock stands still.
constexpr std::size_t most_open_casts = 100'000;
constexpr std::size_t most_notes = 10'000;

bool is_before(double time, double other) { return time < other && !same_moment(time, other); }

void sort_once(std::vector<Id>& ids) {
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}

void cast_doubt(RecordedCast& cast, Doubt doubt) {
  if (cast.doubt == Doubt::none) cast.doubt = doubt;
}

Recording read_whole(const RecordingOptions& options, Notices& notices,
                     const std::function<void(RecordingReader&)>& feed) {
  RecordingBuilder builder(options, 1, std::nullopt);
  bool has_elevation = false;
  RecordingReader reader(options, [&](RecordingEvent&& event) {
    if (const auto* restart = std::get_if<RestartEvent>(&event))
      fail(restart->place, "the clock goes back, as when a server starts again; split the file here");
    if (const auto* agent = std::get_if<AgentEvent>(&event))
      has_elevation = has_elevation || agent->has_elevation;
    builder.take(std::move(event));
  });
  feed(reader);
  std::ranges::move(reader.notices(), std::back_inserter(notices));
  builder.note_counts(notices);
  reader.check_not_all_passed_over();
  builder.close_all(true);
  Recording recording = builder.lend(builder.take_closed());
  recording.conventions = reader.conventions();
  recording.has_elevation = has_elevation;
  link_casts(recording.encounter, notices);
  note_mismatches(recording.encounter, notices);
  return recording;
}

}  // namespace

RecordingBuilder::RecordingBuilder(const RecordingOptions& options, double settle,
                                   std::optional<double> history)
    : options_(options), settle_(settle), history_(history), doors_(options.files.walls) {}

void RecordingBuilder::take(RecordingEvent&& event) {
  std::visit([this](auto& one) { add(one); }, event);
}

void RecordingBuilder::advance(double time) {
  if (!(time > now_)) return;
  start_ = std::min(start_, time);
  now_ = time;
  while (history_ && !open_.empty() && is_before(open_.begin()->first, now_)) close_first();
}

void RecordingBuilder::close_first() {
  RecordedCast& cast = open_.begin()->second;
  if (const auto named = open_by_id_.find(cast.record.id);
      named != open_by_id_.end() && named->second == &cast)
    open_by_id_.erase(named);
  // A door is not rewound: it counts as it stands when the cast lands.
  if (cast.record.timing.lands_after > 0)
    cast.doors = doors_.at(cast.record.time + cast.record.timing.lands_after);
  sort_once(cast.hits);
  sort_once(cast.spared);
  hits_closed_ += cast.hits.size() / 4;
  closed_.push_back(std::move(cast));
  open_.erase(open_.begin());
}

void RecordingBuilder::close_all(bool complete) {
  while (!open_.empty()) {
    RecordedCast& cast = open_.begin()->second;
    if (!complete || (is_before(now_, cast.lands_at()) && cast.hits.empty()))
      cast_doubt(cast, Doubt::unfinished);
    close_first();
  }
}

void RecordingBuilder::add(const AgentEvent& event) {
  advance(event.sample.time);
  tracks_.add(event);
}

void RecordingBuilder::add(CastEvent& event) {
  advance(event.record.time);
  RecordedCast cast{.record = std::move(event.record), .doors = doors_.now()};
  const CastRecord& record = cast.record;
  if (const auto twin = open_by_id_.find(record.id); twin != open_by_id_.end() && !options_.is_stream) {
    fail({options_.path, record.line},
         fmt::format("duplicate id {}, first on line {}", to_text(record.id), twin->second->record.line));
  }
  if (open_.size() == max_count)
    fail({options_.path, record.line}, "there are more casts than the limit of 16 million");
  if (history_ && open_.size() == most_open_casts) close_first();
  const double rewind = record.timing.rewind.value_or(options_.files.rewind);
  const double met = record.timing.time_met(record.time, options_.files.rewind);
  if (lost_) cast_doubt(cast, Doubt::lost_events);
  if (history_ && is_before(*history_, rewind)) cast_doubt(cast, Doubt::long_rewind);
  if (rewind > 0 || record.timing.lands_after > 0) {
    if (is_before(met, synced_at_)) cast_doubt(cast, Doubt::lost_events);
    if (is_before(met, start_)) cast_doubt(cast, Doubt::before_start);
    if (met < forgotten_) cast_doubt(cast, Doubt::long_rewind);
  }
  tracks_.note_cast(*record.timing.order);
  const Id id = record.id;
  const double closes = std::max(cast.lands_at(), now_) + settle_;
  open_by_id_[id] = &open_.emplace(closes, std::move(cast))->second;
  last_named_[0] = id;
}

void RecordingBuilder::add(const HitEvent& event) {
  const auto named = open_by_id_.find(event.cast);
  if (named == open_by_id_.end()) {
    ++stray_hits_;
    return;
  }
  RecordedCast& cast = *named->second;
  last_named_[1] = event.cast;
  if (event.agent_unknown) return cast_doubt(cast, Doubt::unknown_agent);
  std::vector<Id>& list = event.spared ? cast.spared : cast.hits;
  if (list.size() == list.capacity() && list.size() >= 1024) {  // Repeated lines must not fill the memory.
    sort_once(list);
    list.reserve(2 * list.size());
  }
  list.push_back(event.agent);
}

void RecordingBuilder::add(const DoorEvent& event) {
  advance(event.time);
  stray_doors_ += doors_.take(event) ? 0 : 1;
}

void RecordingBuilder::add(Note& note) {
  advance(note.time);
  if (note.text.empty()) return;
  notes_.push_back(std::move(note));
  if (notes_.size() > most_notes) notes_.pop_front();
}

void RecordingBuilder::add(const LostEvent& event) {
  if (event.count > 0) {
    Note note{now_, "The recorder dropped " + counted(static_cast<std::size_t>(event.count), "event")};
    add(note);
  }
  for (auto cast = open_.lower_bound(now_ - 1e-6); cast != open_.end(); ++cast)
    cast_doubt(cast->second, Doubt::lost_events);
  lost_ = true;
  lost_events_ += std::max<std::int64_t>(event.count, 0);
}

void RecordingBuilder::add(const SyncedEvent& event) {
  advance(event.time);
  if (std::exchange(lost_, false)) synced_at_ = event.time;
}

void RecordingBuilder::add(const TornHitEvent& /*event*/) {
  for (const std::optional<Id>& id : last_named_) {
    const auto named = id ? open_by_id_.find(*id) : open_by_id_.end();
    if (named != open_by_id_.end() && !is_before(named->second->lands_at() + settle_, now_))
      cast_doubt(*named->second, Doubt::unfinished);
  }
}

Recording RecordingBuilder::lend(std::span<const RecordedCast> casts) {
  const EncounterFiles& files = options_.files;
  Recording recording{
      {.rewind = files.rewind, .casts_file = options_.path, .walls = files.walls, .lines = files.lines},
      Answers(casts.size())};
  Encounter& encounter = recording.encounter;
  std::vector<const RecordedCast*> sorted;
  double end = now_;
  for (const RecordedCast& cast : casts) {
    sorted.push_back(&cast);
    end = std::max(end, cast.lands_at());
    // In a whole recording, such an agent would only stretch the time that it spans.
    for (const Id agent : history_ ? cast.hits : std::span<const Id>()) tracks_.add_absent(agent);
  }
  std::ranges::sort(sorted, {}, [](const RecordedCast* cast) { return std::pair(cast->record.id, cast); });
  tracks_.lend(encounter, end);
  const auto slots_of = [&](const std::vector<Id>& ids) {
    std::vector<Slot> slots(ids.size());
    std::ranges::transform(ids, slots.begin(), [&](Id id) { return encounter.slot_of(id); });
    std::erase(slots, no_slot);
    return slots;
  };
  for (const RecordedCast* cast : sorted) {
    recording.answers.set(encounter.casts.size(), slots_of(cast->hits));
    recording.answers.set_spared(encounter.casts.size(), slots_of(cast->spared));
    encounter.casts.emplace_back(cast->record).open_doors = doors_.walls_while(cast->doors);
  }
  Notices ignored;
  link_casts(encounter, ignored);
  return recording;
}

void RecordingBuilder::add_events(Recording& recording) const {
  recording.kept_from = forgotten_;
  recording.notes.assign(notes_.begin(), notes_.end());
  recording.doors = doors_.changes();
  // A line without a time may come before the first that has one.
  const double first = std::isfinite(start_) ? start_ : 0;
  for (Note& note : recording.notes) note.time = std::max(note.time, first);
  for (DoorHistory::Change& change : recording.doors) change.time = std::max(change.time, first);
  std::ranges::sort(recording.notes, {}, [](const Note& note) { return std::tie(note.time, note.text); });
}

void RecordingBuilder::forget_the_past(double keep_time, std::size_t keep_order) {
  double time = std::min(keep_time, now_ - history_.value_or(unbounded) - settle_);
  std::size_t order = keep_order;
  for (const auto& [closes, cast] : open_) {
    if (cast.doubt != Doubt::none) continue;
    time = std::min(time, cast.record.timing.time_met(cast.record.time, options_.files.rewind));
    if (cast.record.timing.lands_after == 0) order = std::min(order, *cast.record.timing.order);
  }
  forgotten_ = std::max(forgotten_, time);
  tracks_.forget_before(time - 1e-3, order);
  doors_.forget_before(time - 1e-3);
  std::erase_if(notes_, [&](const Note& note) { return note.time < time; });
}

void RecordingBuilder::note_counts(Notices& notices) const {
  const auto note = [&](std::size_t count, std::string_view what) {
    if (count > 0) notices.push_back(fmt::format("{}: {} ({})", to_text(Place{options_.path}), what, count));
  };
  note(lost_events_, "the recorder had to drop events");
  note(stray_hits_,
       history_ ? "hits whose cast was not seen, or had been judged after --settle seconds, are passed over"
                : "hits whose cast was not seen are passed over");
  note(stray_doors_, options_.files.walls ? "doors whose id is not among the walls are passed over"
                                          : "doors have no effect without --walls");
}

Recording read_recording(RecordingOptions options, Notices& notices) {
  ByteSource source(options.path);
  options.is_stream = source.is_stream();
  return read_whole(options, notices, [&](RecordingReader& reader) {
    while (reader.read_from(source) != ByteSource::Status::ended) {
    }
  });
}

Recording read_recording(std::string_view bytes, const RecordingOptions& options, Notices& notices) {
  return read_whole(options, notices, [&](RecordingReader& reader) {
    Decompressor(compression_of(bytes)).feed(bytes, [&](std::string_view plain) { reader.feed(plain); });
    reader.end_file();
  });
}

}  // namespace hitgrid::io
