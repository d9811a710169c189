#pragma once

#include <hitgrid/hits/reason.hpp>
#include <memory>
#include <string>
#include <vector>

#include "io/encounter/tracks.hpp"
#include "io/text/id.hpp"
#include "io/walls/map_walls.hpp"

namespace hitgrid::io {

/// When a cast of a log meets the agents.
struct CastTiming {
  std::optional<double> rewind{};  ///< Its own, which replaces that of the log.
  double lands_after = 0;
  /// In a recording, how many lines of agents came before the cast.
  std::optional<std::size_t> order{};

  double time_met(double cast_at, double usual_rewind) const {
    return cast_at + lands_after - rewind.value_or(usual_rewind);
  }

  friend bool operator==(const CastTiming&, const CastTiming&) = default;
};

/// The walls of an id, on a map or on any.
using Door = std::pair<Id, MapName>;

/// The walls while some of a recording's doors are open.
struct OpenDoors {
  OpenDoors(std::vector<Door> open, std::vector<WallRecord> records)
      : doors(std::move(open)), walls(std::move(records)) {}

  std::vector<Door> doors;
  MapWalls walls;
};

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
  CastTiming timing{};
  std::shared_ptr<const OpenDoors> open_doors{};  ///< Null if none is.
  bool caster_reach = false;  ///< Its `extra_reach` is its caster's body, which `link_casts` looks up.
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
  std::vector<Labels> labels;       ///< Of `agents`, by slot; may be empty. A track has its own.

  /// `no_slot` if there is no such agent.
  Slot slot_of(Id id) const;
  /// Those that casts on that map meet; null if there are none.
  const Walls* walls_on(MapName map) const { return walls ? walls->on(map) : nullptr; }
  /// Those that the cast meets, with the doors as they then stood. May be null.
  const MapWalls* walls_for(const CastRecord& cast) const {
    return cast.open_doors ? &cast.open_doors->walls : walls.get();
  }
  const Walls* walls_met(const CastRecord& cast) const {
    return walls ? walls_for(cast)->on(cast.map) : nullptr;
  }
  /// For the `ruling` on one of the casts.
  RuleOptions rule_options(const CastRecord& cast, CellSize cell) const {
    return {cell, walls_met(cast), lines};
  }
  /// Whether casts must be answered map by map.
  bool has_maps() const { return !maps.empty() || (walls && !walls->named_maps().empty()); }
  /// The time of the log at which the cast meets the agents.
  double time_met(const CastRecord& cast) const { return cast.timing.time_met(cast.time, rewind); }
  /// True for a recording's cast that takes no time. It meets each agent as its latest earlier line left it.
  bool meets_by_order(const CastRecord& cast) const {
    return cast.timing.order && cast.cast.speed == 0 && cast.timing.lands_after == 0 &&
           cast.timing.rewind.value_or(rewind) == 0;
  }
  /// True for a shot among agents who move on during its flight.
  bool in_flight(const CastRecord& cast) const {
    return cast.cast.speed > 0 && cast.cast.shape.kind == ShapeKind::shot && !tracks.empty();
  }
  /// The body of the cast's caster at the time met; 0 without one.
  double caster_body(const CastRecord& cast) const;
  Labels labels_of(Slot slot) const;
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

/// Warns of casts, agents and walls that seem not to belong together.
void note_mismatches(const Encounter& encounter, Notices& notices);

/// Replaces the casts of an encounter and keeps its agents. They are read again only if the new casts are the
/// first to need their heights.
void replace_casts(Encounter& encounter, const EncounterFiles& files, const Conventions& conventions,
                   Notices& notices);

/// Points each cast's `caster` and `target` at the slots of their ids, gives it its caster's reach, and warns
/// of a target that is not there.
void link_casts(Encounter& encounter, Notices& notices);

}  // namespace hitgrid::io
