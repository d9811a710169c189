#include <fmt/format.h>

#include <algorithm>
#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/sync/policy.hpp>
#include <map>
#include <set>
#include <utility>

#include "io/encounter/agents.hpp"
#include "io/encounter/casts.hpp"
#include "io/encounter/encounter.hpp"
#include "io/tables/table_writer.hpp"

namespace hitgrid::io {
namespace {

/// Another unit or epoch in one of the files would otherwise look like a fight without hits.
void note_casts_outside_log(const Encounter& log, Notices& notices) {
  if (log.tracks.empty() || log.casts.empty()) return;
  double first = log.tracks.front().samples.front().time;
  double last = first;
  for (const Track& track : log.tracks) {
    first = std::min(first, track.samples.front().time);
    last = std::max(last, track.samples.back().time);
  }
  const auto is_inside = [&](const CastRecord& cast) {
    return same_moment(log.time_met(cast), std::clamp(log.time_met(cast), first, last));
  };
  if (std::ranges::any_of(log.casts, is_inside)) return;
  const auto [earliest, latest] = std::ranges::minmax_element(log.casts, {}, &CastRecord::time);
  notices.push_back(fmt::format(
      "{}: every cast lies outside the log's time, so nothing is hit: the casts run from {} to {}{}, and the "
      "tracks from {} to {}",
      to_text(Place{log.casts_file}), number_text(earliest->time), number_text(latest->time),
      log.rewind != 0 ? ", less a rewind of " + number_text(log.rewind) : "", number_text(first),
      number_text(last)));
}

/// A few agents on "Town" among many on "town" would be missed without any other sign.
void note_similar_maps(const std::set<MapName>& agent_maps, Notices& notices) {
  std::map<std::string, std::set<std::string_view>> spellings;
  for (const MapName map : agent_maps) spellings[name_key(map.text())].insert(map.text());
  for (const auto& [key, names] : spellings) {
    // Punctuation can part numbers, as in the instances 1-12 and 11-2.
    if (names.size() == 1 || key.find_first_of("0123456789") != std::string::npos) continue;
    notices.push_back(fmt::format("the agents are on both {} and {}, which count as two maps",
                                  in_quotes(*names.begin()), in_quotes(*names.rbegin())));
    return;
  }
}

/// The two files may spell their maps differently, as "Town" and "town" or by name and by number.
void note_maps_without_agents(const Encounter& encounter, Notices& notices) {
  if (std::ranges::all_of(encounter.casts, &MapName::blank, &CastRecord::map)) return;
  std::set<MapName> agent_maps(encounter.maps.begin(), encounter.maps.end());
  for (const Track& track : encounter.tracks) {
    for (const TrackSample& sample : track.samples) agent_maps.insert(sample.map);
  }
  agent_maps.erase(MapName());
  note_similar_maps(agent_maps, notices);
  const auto unmatched = std::ranges::find_if(encounter.casts, [&](const CastRecord& cast) {
    return !cast.map.blank() && !agent_maps.contains(cast.map);
  });
  if (agent_maps.empty() || unmatched == encounter.casts.end()) return;
  std::vector<std::string_view> names;
  names.reserve(agent_maps.size());
  for (const MapName map : agent_maps) names.emplace_back(map.text());
  std::ranges::sort(names);
  notices.push_back(fmt::format("{}: no agent is on the map {}; they are on {}",
                                to_text(Place{encounter.casts_file, unmatched->line}),
                                in_quotes(unmatched->map.text()), listed(names)));
}

void note_walls_without_casts(const Encounter& encounter, Notices& notices) {
  if (!encounter.walls) return;
  std::set<MapName> named;
  for (const CastRecord& cast : encounter.casts) named.insert(cast.map);
  std::vector<std::string_view> unnamed;
  for (const MapName map : encounter.walls->named_maps()) {
    if (!named.contains(map)) unnamed.emplace_back(map.text());
  }
  if (unnamed.empty()) return;
  std::ranges::sort(unnamed);
  notices.push_back(fmt::format("{}: there are walls on the map {}, which no cast names{}",
                                to_text(Place{encounter.casts_file}), listed(unnamed),
                                named.contains(MapName()) ? "; a cast without a map meets them all" : ""));
}

void note_reach_without_casters(const Encounter& encounter, Notices& notices) {
  const auto first = std::ranges::find_if(encounter.casts, &CastRecord::caster_reach);
  const auto has_caster = [](const CastRecord& record) {
    return record.caster_reach && record.cast.caster != no_slot;
  };
  if (first == encounter.casts.end() || std::ranges::any_of(encounter.casts, has_caster)) return;
  notices.push_back(fmt::format(
      "{}: the extra reach is the caster's body, but no such cast has a caster among the agents, so it is 0",
      to_text(Place{encounter.casts_file, first->line})));
}

Heights heights_for(const Encounter& encounter) {
  // A chain's next circle is at the elevation of whoever it hit, which decides the walls that count.
  const auto needs = [&](const Cast& cast) {
    return needs_heights(cast) || (encounter.walls && cast.shape.kind == ShapeKind::chain);
  };
  return std::ranges::any_of(encounter.casts, needs, &CastRecord::cast) ? Heights::read : Heights::ignored;
}

void read_agents_into(Encounter& encounter, const EncounterFiles& files, const Conventions& conventions,
                      Notices& notices) {
  encounter.heights = heights_for(encounter);
  if (files.agents != nullptr) {
    AgentTable table = read_agents(*files.agents, conventions, notices, encounter.heights);
    encounter.ids = std::move(table.ids);
    encounter.agents = std::move(table.agents);
    encounter.maps = std::move(table.maps);
    encounter.labels = std::move(table.labels);
  }
  if (files.tracks != nullptr) {
    encounter.tracks = read_tracks(*files.tracks, conventions, notices, encounter.heights);
    encounter.ids.clear();
    for (const Track& track : encounter.tracks) encounter.ids.push_back(track.id);
  }
}

void read_casts_into(Encounter& encounter, const EncounterFiles& files, const Conventions& conventions,
                     Notices& notices) {
  if (files.casts == nullptr) throw InputError("a file of casts is needed");
  const SkillTable skills =
      files.skills != nullptr ? read_skills(*files.skills, conventions, notices) : SkillTable();
  CastContext context = cast_context(files, skills);
  context.timed = files.tracks != nullptr || !encounter.tracks.empty();
  context.has_agent = [&, asked = false](Id id) mutable {
    if (!std::exchange(asked, true) && encounter.ids.empty())
      read_agents_into(encounter, files, conventions, notices);
    return encounter.slot_of(id) != no_slot;
  };
  std::vector<CastRecord> casts = read_casts(*files.casts, context, conventions, notices);
  // No table says where a cast stood in a recording.
  for (std::size_t number = 0; casts.size() == encounter.casts.size() && number < casts.size(); ++number) {
    casts[number].timing.order = encounter.casts[number].timing.order;
    casts[number].open_doors = encounter.casts[number].open_doors;
  }
  encounter.casts = std::move(casts);
  encounter.casts_file = files.casts->path;
}

}  // namespace

CastContext cast_context(const EncounterFiles& files, const SkillTable& skills) {
  return {.skills = files.skills != nullptr ? &skills : nullptr,
          .stencils = files.stencils,
          .sight = files.walls ? std::optional(files.sight) : std::nullopt};
}

void note_mismatches(const Encounter& encounter, Notices& notices) {
  note_casts_outside_log(encounter, notices);
  note_maps_without_agents(encounter, notices);
  note_walls_without_casts(encounter, notices);
  note_reach_without_casters(encounter, notices);
}

Slot Encounter::slot_of(Id id) const {
  const auto found = std::ranges::lower_bound(ids, id);
  return found != ids.end() && *found == id ? static_cast<Slot>(found - ids.begin()) : no_slot;
}

Labels Encounter::labels_of(Slot slot) const {
  return slot < tracks.size() ? tracks[slot].labels : slot < labels.size() ? labels[slot] : Labels();
}

MapName Encounter::map_met(const CastRecord& cast, Slot slot) const {
  if (slot < tracks.size() && meets_by_order(cast)) {
    const TrackSample* const seen = tracks[slot].as_left_before(*cast.timing.order);
    return seen != nullptr ? seen->map : MapName();
  }
  if (slot < tracks.size()) return tracks[slot].map_at(time_met(cast));
  return slot < maps.size() ? maps[slot] : MapName();
}

std::optional<Agent> Encounter::agent_met(const CastRecord& cast, Slot slot) const {
  if (!cast.map.blank() && on_other_map(cast, slot)) return std::nullopt;
  if (slot < tracks.size() && meets_by_order(cast)) {
    const TrackSample* const seen = tracks[slot].as_left_before(*cast.timing.order);
    return seen != nullptr ? std::optional(seen->agent) : std::nullopt;
  }
  if (slot < tracks.size()) return tracks[slot].at(time_met(cast));
  if (slot < agents.size()) return agents[slot];
  return std::nullopt;
}

double Encounter::caster_body(const CastRecord& cast) const {
  const CastRecord on_any_map{.cast = cast.cast, .time = cast.time, .timing = cast.timing};
  return agent_met(on_any_map, cast.cast.caster).value_or(Agent()).body;
}

void link_casts(Encounter& encounter, Notices& notices) {
  constexpr std::size_t max_warnings = 10;
  std::size_t absent = 0;
  for (CastRecord& record : encounter.casts) {
    record.cast.caster = record.caster_id ? encounter.slot_of(*record.caster_id) : no_slot;
    record.cast.target = record.target_id ? encounter.slot_of(*record.target_id) : no_slot;
    if (record.caster_reach) record.cast.extra_reach = encounter.caster_body(record);
    if (!record.target_id || encounter.agent_met(record, record.cast.target) || ++absent > max_warnings)
      continue;
    const char* const where = record.cast.target == no_slot                        ? ""
                              : encounter.on_other_map(record, record.cast.target) ? " on that map"
                                                                                   : " at that time";
    notices.push_back(fmt::format("{}: the target {} is not among the agents{}, so it is not hit",
                                  to_text(Place{encounter.casts_file, record.line}),
                                  to_text(*record.target_id), where));
  }
  if (absent > max_warnings) {
    notices.push_back(
        fmt::format("{}: {} targets in all are not there", to_text(Place{encounter.casts_file}), absent));
  }
}

void replace_casts(Encounter& encounter, const EncounterFiles& files, const Conventions& conventions,
                   Notices& notices) {
  read_casts_into(encounter, files, conventions, notices);
  if (encounter.ids.empty() || encounter.heights < heights_for(encounter))
    read_agents_into(encounter, files, conventions, notices);
  if (files.agents != nullptr || files.tracks != nullptr || !encounter.ids.empty())
    link_casts(encounter, notices);
}

Encounter read_encounter(const EncounterFiles& files, const Conventions& conventions, Notices& notices) {
  if (files.agents != nullptr && files.tracks != nullptr) throw InputError("give agents or tracks, not both");
  check_finite("the rewind", files.rewind);
  Encounter encounter{.rewind = files.rewind, .walls = files.walls, .lines = files.lines};
  replace_casts(encounter, files, conventions, notices);
  note_mismatches(encounter, notices);
  return encounter;
}

}  // namespace hitgrid::io
