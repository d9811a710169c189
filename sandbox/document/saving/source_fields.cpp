#include "document/saving/source_fields.hpp"

#include <algorithm>

namespace hitgrid::sandbox {
namespace {

std::vector<double> row_of(Archive& archive, const Agent& agent) {
  std::vector<double> row{agent.position.x, agent.position.y, agent.body, static_cast<double>(agent.layers)};
  if (agent.elevation == 0 && agent.height == 0) return row;
  archive.require_format(2);
  row.insert(row.end(), {agent.elevation, agent.height});
  return row;
}

Agent agent_from(Archive& archive, std::string_view name, std::span<const double> row) {
  if ((row.size() != 4 && row.size() != 6) || row[3] != std::floor(row[3]) || row[3] < 0 ||
      row[3] > all_layers) {
    archive.fail(name,
                 "must end each row with x, y, body and 32 bits of layers, and perhaps elevation and height");
  }
  Agent agent{{row[0], row[1]}, row[2], static_cast<std::uint32_t>(row[3])};
  if (row.size() == 6) {
    agent.elevation = row[4];
    agent.height = row[5];
  }
  validate(agent);
  return agent;
}

// One `map` where all rows have the same, else `maps` with one for each. Empty if there is neither.
void describe_maps(Archive& archive, std::vector<io::MapName>& maps, std::size_t rows) {
  const bool same = std::ranges::adjacent_find(maps, std::not_equal_to()) == maps.end();
  io::MapName only = same && !maps.empty() ? maps.front() : io::MapName();
  std::vector<std::string> names;
  for (std::size_t row = 0; !same && row < rows; ++row) names.push_back(maps[row].text());
  describe_map(archive, only);
  archive.field_since(2, "maps", names);
  if (!archive.reading()) return;
  if (!names.empty() && (names.size() != rows || !only.blank()))
    archive.fail("maps", "must have a name for each row, and takes the place of map");
  if (!only.blank()) maps.assign(rows, only);
  for (const std::string& name : names) maps.emplace_back(name);
}

/// The rows, counted from 0, of the samples that have a mark.
void describe_marks(Archive& archive, std::string_view name, bool io::TrackSample::* mark,
                    std::vector<io::TrackSample>& samples) {
  std::vector<io::Id> rows;
  for (std::size_t row = 0; row < samples.size(); ++row) {
    if (samples[row].*mark) rows.push_back({row});
  }
  archive.field_since(2, name, rows);
  for (const io::Id row : rows) {
    if (!row.is_number() || row.value >= samples.size())
      archive.fail(name, "must list rows of samples, counted from 0");
    samples[row.value].*mark = true;
  }
}

void describe_orders(Archive& archive, std::vector<io::TrackSample>& samples) {
  std::vector<io::Id> orders;
  if (std::ranges::any_of(samples, &io::TrackSample::order)) {
    for (const io::TrackSample& sample : samples) orders.push_back({sample.order});
  }
  archive.field_since(2, "orders", orders);
  if (!orders.empty() &&
      (orders.size() != samples.size() || !std::ranges::is_sorted(orders, {}, &io::Id::value)))
    archive.fail("orders", "must rise, with one for each sample");
  for (std::size_t row = 0; row < orders.size(); ++row) samples[row].order = orders[row].value;
}

void describe_label(Archive& archive, std::string_view name, io::InternedText& label) {
  std::string text = label.text();
  archive.field_since(2, name, text);
  label = io::checked_name(text);
}

void describe_labels(Archive& archive, std::string_view name, io::InternedText io::Labels::* label,
                     io::Encounter& table) {
  std::vector<std::string> texts;
  if (!std::ranges::all_of(table.labels, &io::InternedText::blank, label)) {
    for (const io::Labels& labels : table.labels) texts.push_back((labels.*label).text());
  }
  archive.field_since(2, name, texts);
  if (texts.empty()) return;
  if (texts.size() != table.ids.size()) archive.fail(name, "must have a text for each of the ids");
  table.labels.resize(texts.size());
  for (std::size_t row = 0; row < texts.size(); ++row)
    table.labels[row].*label = io::checked_name(texts[row]);
}

/// Only a recording's replaced lines may share a time.
void describe_samples(Archive& archive, std::vector<io::TrackSample>& samples, bool replaced) {
  Archive::Rows rows;
  std::vector<io::MapName> maps;
  for (const io::TrackSample& sample : samples) {
    maps.push_back(sample.map);
    rows.push_back(row_of(archive, sample.agent));
    rows.back().insert(rows.back().begin(), sample.time);
  }
  archive.field("samples", rows);
  describe_maps(archive, maps, rows.size());
  if (rows.empty()) archive.fail("samples", "must have a row");
  for (const std::vector<double>& row : std::span(rows).first(archive.reading() ? rows.size() : 0)) {
    if (row.empty() || (!replaced && !samples.empty() && row[0] <= samples.back().time)) {
      archive.fail("samples", "must begin each row with a time, later than the one before");
    }
    samples.push_back({row[0], agent_from(archive, "samples", std::span(row).subspan(1))});
  }
  for (std::size_t row = 0; row < maps.size(); ++row) samples[row].map = maps[row];
  describe_marks(archive, "jumps", &io::TrackSample::jump, samples);
  describe_marks(archive, "gone", &io::TrackSample::gone, samples);
  describe_orders(archive, samples);
}

void describe_track(Archive& archive, io::Track& track) {
  archive.field("id", track.id);
  describe_label(archive, "name", track.labels.name);
  describe_label(archive, "team", track.labels.team);
  describe_samples(archive, track.samples, false);
  if (archive.reading() || !track.replaced.empty())
    archive.table("replaced", [&] { describe_samples(archive, track.replaced, true); });
}

void describe_table(Archive& archive, io::Encounter& table) {
  archive.field("ids", table.ids);
  Archive::Rows rows;
  for (const Agent& agent : table.agents) rows.push_back(row_of(archive, agent));
  archive.field("rows", rows);
  describe_maps(archive, table.maps, rows.size());
  describe_labels(archive, "names", &io::Labels::name, table);
  describe_labels(archive, "teams", &io::Labels::team, table);
  if (!archive.reading()) return;
  if (rows.size() != table.ids.size()) archive.fail("rows", "must have one row for each of the ids");
  for (const std::vector<double>& row : rows) table.agents.push_back(agent_from(archive, "rows", row));
}

}  // namespace

void describe_map(Archive& archive, io::MapName& map) {
  std::string name = map.text();
  archive.field_since(2, "map", name);
  map = io::MapName(name);
}

void describe_source(Archive& archive, std::string_view name, std::shared_ptr<const AgentSource>& source) {
  if (!archive.reading() && !source) return;
  archive.table(name, [&] {
    io::Encounter copy = source ? source->encounter() : io::Encounter{};
    archive.list("track", copy.tracks, [&](io::Track& track) { describe_track(archive, track); });
    if (copy.tracks.empty()) describe_table(archive, copy);
    if (!archive.reading()) return;
    for (const io::Track& track : copy.tracks) copy.ids.push_back(track.id);
    if (std::adjacent_find(copy.ids.begin(), copy.ids.end(), std::greater_equal<>()) != copy.ids.end()) {
      archive.fail("ids", "must rise, with none repeated");
    }
    source = make_source(std::move(copy));
  });
}

}  // namespace hitgrid::sandbox
