#include "io/recording/recording_writer.hpp"

#include <algorithm>

#include "io/encounter/agent_columns.hpp"
#include "io/encounter/casts.hpp"
#include "io/recording/recorded_tracks.hpp"
#include "io/recording/recording.hpp"

namespace hitgrid::io {
namespace {

/// Each row of a table that we wrote, as an event. That way no column is written twice.
std::string events_of(std::string_view type, std::string_view csv) {
  CsvRows rows(csv, ',', 1);
  rows.next();
  std::vector<std::string> keys;
  for (const CsvField& field : rows.fields()) keys.emplace_back(field.text);
  TreeWriter json;
  while (rows.next()) {
    json.begin_record().key("type").text(type);
    for (std::size_t column = 0; column < rows.fields().size(); ++column) {
      const std::string_view value = without_formula_guard(rows.fields()[column].text);
      if (value.empty() && keys[column] != "map") continue;  // A map that is left out would be kept.
      const std::optional<double> number = clean_number(value);
      const bool plain =
          (number && number_text(*number) == value) || (keys[column] == "open" && value == "true");
      plain ? json.key(keys[column]).plain(value) : json.key(keys[column]).text(value);
    }
    json.end_record().code("\n");
  }
  return json.take();
}

struct AgentLine {
  Slot slot = 0;
  TrackSample sample;
};

std::string agent_events(const Encounter& log, std::span<const AgentLine> lines, AgentRowWriter writer,
                         std::vector<bool>& named) {
  std::vector<std::string> names = writer.names();
  names.insert(names.begin(), "time");
  names.insert(names.end(), {"name", "team", "mark"});
  TableWriter table(std::move(names));
  for (const auto& [slot, sample] : lines) {
    const Labels labels = named[slot] ? Labels() : log.labels_of(slot);
    named[slot] = true;
    writer.write(table.number(sample.time), log.ids[slot], sample.agent, sample.map);
    table.text(labels.name.text())
        .text(labels.team.text())
        .text(sample.gone   ? "gone"
              : sample.jump ? "jump"
                            : "");
  }
  return events_of("agent", table.finish());
}

/// The samples that say where the agent was between the two times.
void add_lines(const Encounter& log, const CastRecord& cast, Slot slot, double from, double to,
               std::vector<AgentLine>& lines) {
  const Track& track = log.tracks[slot];
  auto first = std::ranges::upper_bound(track.samples, from, {}, &TrackSample::time);
  if (first != track.samples.begin()) --first;
  const std::size_t start = lines.size();
  for (auto sample = first; sample != track.samples.end() && !is_filled_in(*sample); ++sample) {
    lines.push_back({slot, *sample});
    // A table's track ends with its last sample, but a recording's agent would stay.
    if (!cast.timing.order && sample + 1 == track.samples.end()) lines.back().sample.gone = true;
    if (sample->time >= to) break;
  }
  const TrackSample* const seen =
      log.meets_by_order(cast) ? track.as_left_before(*cast.timing.order) : nullptr;
  if (seen != nullptr &&
      std::ranges::count(lines.begin() + start, lines.end(), *seen, &AgentLine::sample) == 0)
    lines.push_back({slot, *seen});
}

std::string header_line(const Conventions& conventions) {
  TreeWriter json;
  json.begin_record().key("type").text("header").key("format").whole(1);
  if (conventions.radians) json.key("angles").text("rad");
  if (conventions.zero != Axis::x) json.key("zero").text(name_of(conventions.zero));
  if (conventions.clockwise) json.key("clockwise").plain("true");
  if (conventions.steps) json.key("motion").text("steps");
  return json.end_record().finish();
}

}  // namespace

std::string write_recording(const Encounter& log, const Answers& answers, std::size_t cast,
                            std::span<const Slot> slots, double seconds, Conventions conventions) {
  conventions.columns.clear();
  conventions.ticks_a_second = 1;
  conventions.plane = Plane::unstated;
  CastRecord record = log.casts[cast];
  const double from = std::min(log.time_met(record), record.time) - seconds;
  std::vector<AgentLine> lines;
  for (const Slot slot : slots)
    add_lines(log, record, slot, from, RecordedCast{record}.lands_at() + seconds, lines);
  std::erase_if(lines, [&](const AgentLine& line) { return line.sample.gone && line.sample.time < from; });
  std::ranges::sort(lines, {}, [](const AgentLine& line) {
    return std::tuple(line.sample.order, line.sample.time, line.slot);
  });
  auto after = std::ranges::partition_point(lines, [&](const AgentLine& line) {
    return record.timing.order ? line.sample.order < *record.timing.order : line.sample.time < record.time;
  });
  if (log.rewind != 0) record.timing.rewind = record.timing.rewind.value_or(log.rewind);
  if (!record.timing.order && log.time_met(record) == record.time) {
    // A table's cast meets the agents between their samples, which here takes a line of their own.
    for (const Slot slot : slots) {
      if (const std::optional<Agent> agent = log.tracks[slot].at(record.time))
        after = lines.insert(after, {slot, {record.time, *agent, log.map_met(record, slot)}}) + 1;
    }
  }

  AgentRowWriter writer;
  for (const AgentLine& line : lines) writer.include(line.sample.agent, line.sample.map);
  TableWriter start({"time"});
  TableWriter doors({"time", "id", "map", "open"});
  for (const auto& [id, map] : record.open_doors ? record.open_doors->doors : std::vector<Door>())
    doors.number(from).id(id).text(map.text()).text("true");
  TableWriter hits({"cast", "agent", "spared"});
  for (const Slot slot : answers[cast]) hits.id(record.id).id(log.ids[slot]).blank();
  for (const Slot slot : answers.spared(cast)) hits.id(record.id).id(log.ids[slot]).text("spared");

  // `synced` says that an agent without a line does not exist, and that nothing is missing from this time on.
  std::string text = header_line(conventions) + events_of("synced", start.number(from).finish()) +
                     events_of("wall", doors.finish());
  std::vector<bool> named(log.ids.size());
  text += agent_events(log, {lines.begin(), after}, writer, named);
  text += events_of("cast", write_casts({&record, 1}, conventions, true)) + events_of("hit", hits.finish());
  return text + agent_events(log, {after, lines.end()}, writer, named);
}

}  // namespace hitgrid::io
