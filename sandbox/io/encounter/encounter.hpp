#pragma once

#include <hitgrid/hits/reason.hpp>
#include <memory>
#include <string>
#include <vector>

#include "io/encounter/tracks.hpp"
#include "io/text/id.hpp"
#include "io/walls/map_walls.hpp"

namespace hitgrid::io {

/// A cast as a file gave it, in our conventions, with its skill's fields filled in.
struct CastRecord {
  Id id;
  /// `caster` and `target` are slots of the encounter, and `stencil` points into `stencil` below.
  Cast cast;
  std::string skill;
  std::string stencil_name;
  std::shared_ptr<const Stencil> stencil;
  double time = 0;
  std::size_t line = 0;
  /// As the file gave them, whether or not there is such an agent.
  std::optional<Id> caster_id;
  std::optional<Id> target_id;
  MapName map;
};

/// Casts, and the agents that they meet: standing still, or moving along tracks.
/// Slots follow the order of ids, so a lower slot is a lower id.
struct Encounter {
  std::vector<Id> ids;            ///< By slot.
  std::vector<Agent> agents;      ///< By slot; empty for a log.
  std::vector<Track> tracks;      ///< By slot; empty unless a log.
  std::vector<CastRecord> casts;  ///< By id.
  double rewind = 0;
  std::string casts_file;                 ///< For messages.
  std::vector<MapName> maps;              ///< Of `agents`, by slot; empty if none has one.
  std::shared_ptr<const MapWalls> walls;  ///< May be null.
  TileLine lines = TileLine::exact;
  Heights heights = Heights::read;  ///< `ignored` if the agents were read for casts that need none.

  /// `no_slot` if there is no such agent.
  Slot slot_of(Id id) const;
  /// Those that casts on that map meet; null if there are none.
  const Walls* walls_on(MapName map) const { return walls ? walls->on(map) : nullptr; }
  /// For the `ruling` on one of the casts.
  RuleOptions rule_options(const CastRecord& cast, CellSize cell) const {
    return {cell, walls_on(cast.map), lines};
  }
  /// Whether casts must be answered map by map.
  bool has_maps() const { return !maps.empty() || (walls && !walls->named_maps().empty()); }
  /// The time of the log at which the cast meets the agents.
  double time_met(const CastRecord& cast) const { return cast.time - rewind; }
  /// The agent's map at that time.
  MapName map_met(const CastRecord& cast, Slot slot) const;
  /// True if the agent exists at that time, but on a map that the cast does not reach.
  bool on_other_map(const CastRecord& cast, Slot slot) const {
    return !maps_match(cast.map, map_met(cast, slot));
  }
  /// The agent as that cast meets it; nothing if it does not exist at the time, or is on another map.
  std::optional<Agent> agent_met(const CastRecord& cast, Slot slot) const;
};

struct StencilLibrary;

/// What an encounter is read from. All but `casts` may be null; with neither `agents` nor `tracks` it has no
/// agents, and the casts keep only the ids of their casters and targets.
struct EncounterFiles {
  const TextFile* agents = nullptr;
  const TextFile* tracks = nullptr;
  const TextFile* casts = nullptr;
  const TextFile* skills = nullptr;
  const StencilLibrary* stencils = nullptr;  ///< Searched before the presets.
  double rewind = 0;
  std::shared_ptr<const MapWalls> walls;
  Sight sight = Sight::centre;  ///< For casts that leave theirs blank.
  TileLine lines = TileLine::exact;
};

Encounter read_encounter(const EncounterFiles& files, const Conventions& conventions, Notices& notices);

/// Replaces the casts of an encounter and keeps its agents. They are read again only if the new casts are the
/// first to need their heights.
void replace_casts(Encounter& encounter, const EncounterFiles& files, const Conventions& conventions,
                   Notices& notices);

/// Points each cast's `caster` and `target` at the slots of their ids, and warns of a target that is not
/// there.
void link_casts(Encounter& encounter, Notices& notices);

}  // namespace hitgrid::io
