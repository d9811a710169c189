#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "io/encounter/agent_columns.hpp"
#include "io/encounter/tracks.hpp"

namespace hitgrid::io {
namespace {

const TableLayout& track_layout() {
  static const TableLayout layout{{"time", "id", "x", "y"}, {"body", "layers"}};
  return layout;
}

/// Reads the file again to find both lines, so that no sample has to carry its own.
[[noreturn]] void refuse_clash(const TextFile& file, const Conventions& conventions, Id id, double time) {
  Notices repeated;
  TableReader table(file, track_layout(), conventions, repeated);
  const AgentColumns columns(table);
  const Column time_column = table.column("time");
  std::optional<Agent> first;
  std::size_t first_line = 0;
  while (table.next()) {
    if (table.id(columns.id) != id || table.number(time_column) != time) continue;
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
  TableReader table(file, track_layout(), conventions, repeated);
  const Column id = table.column("id");
  std::vector<std::uint64_t> ids;
  ids.reserve(table.rows_at_most());
  while (table.next()) ids.push_back(table.id(id).value);
  if (!std::ranges::is_sorted(ids)) std::ranges::sort(ids);
  if (ids.size() - std::ranges::unique(ids).size() > max_count) {
    fail({file.path}, "there are more agents than the limit of 16 million");
  }
}

}  // namespace

std::optional<Agent> Track::at(double time) const {
  const auto after = std::ranges::upper_bound(samples, time, {}, &TrackSample::time);
  if (after == samples.begin()) return std::nullopt;
  const TrackSample& before = after[-1];
  if (before.time == time) return before.agent;
  if (after == samples.end()) return std::nullopt;
  // Halving is exact, and keeps the difference of any two finite times finite.
  const double share = (time / 2 - before.time / 2) / (after->time / 2 - before.time / 2);
  if (!(share > 0)) return before.agent;
  Agent agent = before.agent;
  const Vec2 point = agent.position + (after->agent.position - agent.position) * share;
  agent.position = {std::clamp(point.x, -max_coordinate, max_coordinate),
                    std::clamp(point.y, -max_coordinate, max_coordinate)};
  return agent;
}

std::vector<Track> read_tracks(const TextFile& file, const Conventions& conventions, Notices& notices) {
  TableReader table(file, track_layout(), conventions, notices);
  const AgentColumns columns(table);
  const Column time = table.column("time");
  if (table.rows_at_most() > max_count) check_agent_count(file, conventions);
  std::vector<Track> tracks;
  std::unordered_map<std::uint64_t, std::size_t> track_of;
  while (table.next()) {
    const Id id = table.id(columns.id);
    const auto [entry, added] = track_of.try_emplace(id.value, tracks.size());
    if (added) tracks.push_back({id});
    tracks[entry->second].samples.push_back({table.number(time), columns.read(table)});
  }
  std::ranges::sort(tracks, {}, &Track::id);
  std::size_t repeats = 0;
  for (Track& track : tracks) {
    std::vector<TrackSample>& samples = track.samples;
    if (!std::ranges::is_sorted(samples, {}, &TrackSample::time))
      std::ranges::sort(samples, {}, &TrackSample::time);
    const auto spare = std::ranges::unique(samples);
    repeats += spare.size();
    samples.erase(spare.begin(), spare.end());
    const auto clash = std::ranges::adjacent_find(samples, {}, &TrackSample::time);
    if (clash != samples.end()) refuse_clash(file, conventions, track.id, clash->time);
  }
  if (repeats > 0) {
    notices.push_back(fmt::format("{}: rows that repeat another exactly are left out ({})",
                                  to_text(Place{file.path}), repeats));
  }
  return tracks;
}

std::string write_tracks(std::span<const Track> tracks, const Conventions& conventions) {
  std::vector<std::pair<const TrackSample*, Id>> rows;
  for (const Track& track : tracks) {
    for (const TrackSample& sample : track.samples) rows.emplace_back(&sample, track.id);
  }
  std::ranges::sort(rows, {}, [](const auto& row) { return std::pair(row.first->time, row.second.value); });
  std::vector<std::string> names = AgentColumns::names(conventions);
  names.insert(names.begin(), their_column("time", conventions));
  TableWriter table(std::move(names));
  for (const auto& [sample, id] : rows) AgentColumns::write(table.number(sample->time), id, sample->agent);
  return table.finish();
}

}  // namespace hitgrid::io
