#include <fmt/format.h>

#include <algorithm>
#include <hitgrid/geometry/checks.hpp>

#include "io/encounter/agents.hpp"
#include "io/encounter/casts.hpp"
#include "io/encounter/encounter.hpp"

namespace hitgrid::io {

Slot Encounter::slot_of(Id id) const {
  const auto found = std::ranges::lower_bound(ids, id);
  return found != ids.end() && *found == id ? static_cast<Slot>(found - ids.begin()) : no_slot;
}

std::optional<Agent> Encounter::agent_met(const CastRecord& cast, Slot slot) const {
  if (slot < tracks.size()) return tracks[slot].at(cast.time - rewind);
  if (slot < agents.size()) return agents[slot];
  return std::nullopt;
}

void link_casts(Encounter& encounter, Notices& notices) {
  constexpr std::size_t max_warnings = 10;
  std::size_t absent = 0;
  for (CastRecord& record : encounter.casts) {
    record.cast.caster = record.caster_id ? encounter.slot_of(*record.caster_id) : no_slot;
    record.cast.target = record.target_id ? encounter.slot_of(*record.target_id) : no_slot;
    if (!record.target_id || encounter.agent_met(record, record.cast.target) || ++absent > max_warnings)
      continue;
    notices.push_back(fmt::format("{}: the target {} is not among the agents{}, so it is not hit",
                                  to_text(Place{encounter.casts_file, record.line}),
                                  to_text(*record.target_id),
                                  record.cast.target != no_slot ? " at that time" : ""));
  }
  if (absent > max_warnings) {
    notices.push_back(
        fmt::format("{}: {} targets in all are not there", to_text(Place{encounter.casts_file}), absent));
  }
}

void replace_casts(Encounter& encounter, const EncounterFiles& files, const Conventions& conventions,
                   Notices& notices) {
  if (files.casts == nullptr) throw InputError("a file of casts is needed");
  const SkillTable skills =
      files.skills != nullptr ? read_skills(*files.skills, conventions, notices) : SkillTable();
  const bool timed = files.tracks != nullptr || !encounter.tracks.empty();
  const CastContext context{files.skills != nullptr ? &skills : nullptr, files.stencils, timed};
  encounter.casts = read_casts(*files.casts, context, conventions, notices);
  encounter.casts_file = files.casts->path;
  if (timed || files.agents != nullptr || !encounter.ids.empty()) link_casts(encounter, notices);
}

Encounter read_encounter(const EncounterFiles& files, const Conventions& conventions, Notices& notices) {
  if (files.agents != nullptr && files.tracks != nullptr) throw InputError("give agents or tracks, not both");
  check_finite("the rewind", files.rewind);
  Encounter encounter{.rewind = files.rewind};
  if (files.agents != nullptr) {
    AgentTable table = read_agents(*files.agents, conventions, notices);
    encounter.ids = std::move(table.ids);
    encounter.agents = std::move(table.agents);
  }
  if (files.tracks != nullptr) {
    encounter.tracks = read_tracks(*files.tracks, conventions, notices);
    for (const Track& track : encounter.tracks) encounter.ids.push_back(track.id);
  }
  replace_casts(encounter, files, conventions, notices);
  return encounter;
}

}  // namespace hitgrid::io
