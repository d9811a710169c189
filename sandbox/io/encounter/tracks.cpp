#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <hitgrid/sync/policy.hpp>
#include <unordered_map>
#include <utility>

#include "io/encounter/sample_columns.hpp"
#include "io/encounter/tracks.hpp"

namespace hitgrid::io {
namespace {

/// Reads the file again to find both lines, so that no sample has to carry its own.
[[noreturn]] void refuse_clash(const TextFile& file, const Conventions& conventions, Id id, double time) {
  Notices repeated;
  TableReader table(file, track_layout(Heights::ignored), conventions, repeated);
  const AgentColumns columns(table);
  const Column time_column = table.column("time");
  std::optional<Agent> first;
  std::size_t first_line = 0;
  while (table.next()) {
    if (table.id(columns.id) != id || table.time(time_column) != time) continue;
    if (first && *first != columns.read(table)) break;
    first = columns.read(table);
    first_line = table.line();
  }
  table.fail({}, fmt::format("duplicate sample: line {} has another for agent {} at time {}", first_line,
                             to_text(id), number_text(time)));
}

/// Looks at the ids alone, since the tracks of too many agents might not fit in memory.
void check_agent_count(const TextFile& file, const Conventions& conventions) {
  Notices repeated;
  TableReader table(file, track_layout(Heights::ignored), conventions, repeated);
  const Column id = table.column("id");
  std::vector<std::uint64_t> ids;
  ids.reserve(table.rows_at_most());
  while (table.next()) {
    // Two names whose hashes agree count once, which can only let a file through.
    const std::optional<Id> number = clean_id(table.text(id));
    ids.push_back(number ? number->value : std::hash<std::string_view>()(table.text(id)));
  }
  if (!std::ranges::is_sorted(ids)) std::ranges::sort(ids);
  if (ids.size() - std::ranges::unique(ids).size() > max_count) {
    fail({file.path}, "there are more agents than the limit of 16 million");
  }
}

/// Samples of one time keep their order.
void sort_by_time(std::vector<TrackSample>& samples) {
  std::vector<std::pair<double, std::size_t>> order(samples.size());
  for (std::size_t row = 0; row < order.size(); ++row) order[row] = {samples[row].time, row};
  std::ranges::sort(order);
  const std::vector<TrackSample> rows = samples;
  for (std::size_t row = 0; row < order.size(); ++row) samples[row] = rows[order[row].second];
}

/// Whether two rows of one agent are one sample. Of rows that differ only in their map or heights, the later
/// counts, as when a server logs a portal's two ends in one tick.
bool repeats_sample(const TrackSample& a, const TrackSample& b) {
  return a.time == b.time && a.agent.position == b.agent.position && a.agent.body == b.agent.body &&
         a.agent.layers == b.agent.layers;
}

}  // namespace

TableLayout track_layout(Heights heights) {
  return {{"time", "id", "x", "y"}, AgentColumns::names(heights), {"name", "team", "mark"}};
}

TrackSample SampleColumns::read(const TableReader& table, Notices& notices) {
  TrackSample sample{table.time(time), agent.read(table), table.map(agent.map), steps};
  if (!mark || table.blank(mark)) return sample;
  const std::string word = name_key(table.text(mark));
  sample.jump = steps || word == "jump";
  sample.gone = word == "gone";
  if (word != "jump" && word != "gone" && !std::exchange(warned_of_mark, true)) {
    notices.push_back(fmt::format("{}: the mark {} counts as blank; the marks are jump and gone",
                                  to_text(table.place(mark)), in_quotes(table.text(mark))));
  }
  return sample;
}

const TrackSample* Track::latest(double time) const {
  auto after = std::ranges::upper_bound(samples, time, {}, &TrackSample::time);
  if (after != samples.begin() && after[-1].time == time) return &after[-1];
  after = std::partition_point(after, samples.end(),
                               [&](const TrackSample& sample) { return same_moment(sample.time, time); });
  if (after == samples.begin()) return nullptr;
  if ((after == samples.end() || after[-1].gone) && !same_moment(after[-1].time, time)) return nullptr;
  return &after[-1];
}

const TrackSample* Track::as_left_before(std::size_t order) const {
  const TrackSample* last = nullptr;
  for (const std::vector<TrackSample>* lines : {&samples, &replaced}) {
    const auto after = std::ranges::lower_bound(*lines, order, {}, &TrackSample::order);
    if (after != lines->begin() && (last == nullptr || after[-1].order > last->order)) last = &after[-1];
  }
  return last != nullptr && !last->gone ? last : nullptr;
}

bool is_gap(double time, double next, double max_gap) {
  return next > time + max_gap && !same_moment(next, time + max_gap);
}

MapName Track::map_at(double time) const {
  const TrackSample* const sample = latest(time);
  return sample != nullptr ? sample->map : MapName();
}

std::optional<Agent> Track::at(double time) const {
  const TrackSample* const found = latest(time);
  if (found == nullptr) return std::nullopt;
  const TrackSample& before = *found;
  const TrackSample* const after = found + 1;
  if (same_moment(before.time, time) || after->jump || after->map != before.map) return before.agent;
  // Halving is exact, and keeps the difference of any two finite times finite.
  const double share = (time / 2 - before.time / 2) / (after->time / 2 - before.time / 2);
  if (!(share > 0)) return before.agent;
  Agent agent = before.agent;
  const Vec2 point = agent.position + (after->agent.position - agent.position) * share;
  agent.position = {std::clamp(point.x, -max_coordinate, max_coordinate),
                    std::clamp(point.y, -max_coordinate, max_coordinate)};
  agent.elevation = std::lerp(agent.elevation, after->agent.elevation, share);
  return agent;
}

std::vector<Track> read_tracks(const TextFile& file, const Conventions& conventions, Notices& notices,
                               Heights heights) {
  TableReader table(file, track_layout(heights), conventions, notices);
  SampleColumns columns(table, conventions);
  if (table.rows_at_most() > max_count) check_agent_count(file, conventions);
  std::vector<Track> tracks;
  std::unordered_map<Id, std::size_t> track_of;
  while (table.next()) {
    const Id id = table.id(columns.agent.id);
    const auto [entry, added] = track_of.try_emplace(id, tracks.size());
    if (added) tracks.push_back({id});
    tracks[entry->second].samples.push_back(columns.read(table, notices));
    columns.agent.read_labels(table, tracks[entry->second].labels);
  }
  std::ranges::sort(tracks, {}, &Track::id);
  std::size_t repeats = 0;
  for (Track& track : tracks) {
    std::vector<TrackSample>& samples = track.samples;
    if (!std::ranges::is_sorted(samples, {}, &TrackSample::time)) sort_by_time(samples);
    const auto first_kept = std::unique(samples.rbegin(), samples.rend(), repeats_sample).base();
    repeats += first_kept - samples.begin();
    samples.erase(samples.begin(), first_kept);
    const auto clash = std::ranges::adjacent_find(samples, {}, &TrackSample::time);
    if (clash != samples.end()) refuse_clash(file, conventions, track.id, clash->time);
    for (std::size_t next = 1; next < samples.size(); ++next)
      samples[next - 1].gone |= is_gap(samples[next - 1].time, samples[next].time, conventions.max_gap);
  }
  if (repeats > 0) {
    notices.push_back(fmt::format("{}: rows that a later row repeats are left out ({})",
                                  to_text(Place{file.path}), repeats));
  }
  return tracks;
}

std::string write_tracks(std::span<const Track> tracks, const Conventions& conventions) {
  std::vector<std::pair<const TrackSample*, Id>> rows;
  for (const Track& track : tracks) {
    for (const TrackSample& sample : track.samples) rows.emplace_back(&sample, track.id);
  }
  std::ranges::sort(rows, {}, [](const auto& row) { return std::pair(row.first->time, row.second); });
  AgentRowWriter writer;
  for (const auto& [sample, id] : rows) writer.include(sample->agent, sample->map);
  std::vector<std::string> names = writer.names(conventions);
  names.insert(names.begin(), their_column("time", conventions));
  const bool marked =
      std::ranges::any_of(rows, [](const auto& row) { return row.first->jump || row.first->gone; });
  if (marked) names.push_back(their_column("mark", conventions));
  TableWriter table(std::move(names));
  for (const auto& [sample, id] : rows) {
    writer.write(table.number(sample->time * conventions.ticks_a_second), id, sample->agent, sample->map);
    if (marked) table.text(sample->gone ? "gone" : sample->jump ? "jump" : "");
  }
  return table.finish();
}

}  // namespace hitgrid::io
