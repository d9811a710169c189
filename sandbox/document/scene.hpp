#pragma once

#include <hitgrid/stencil/bake.hpp>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "document/agent_source.hpp"
#include "document/area_setup.hpp"
#include "document/door_walls.hpp"
#include "document/fight_setup.hpp"
#include "document/movement_setup.hpp"
#include "document/stencil_setup.hpp"
#include "document/wall_setup.hpp"

namespace hitgrid::sandbox {

inline constexpr std::int64_t max_crowd = 1'000'000;

enum class CrowdLayout {
  wander,   ///< Evenly over `ground`.
  lattice,  ///< Standing on the centres of a square of cells of 20.
  siege,    ///< Milling around the centre of `ground`.
};

/// Agents made from a seed. Where each stands is a function of the step alone.
struct Crowd {
  std::int64_t count = 0;
  std::uint64_t seed = 1;
  CrowdLayout layout = CrowdLayout::wander;
  double speed = 24;  ///< Roughly, in units a second.
  double body = 3;    ///< The largest.
  /// Without one, a square around the origin with 400 square units for each agent.
  std::optional<Box> ground;

  Box bounds() const;

  friend bool operator==(const Crowd&, const Crowd&) = default;
};

enum class Anchor { ground, mouse, agent };

struct SceneCast {
  io::Id id;
  std::string name;
  Cast cast;  ///< Its `stencil` stays null: `stencil` below names one of the scene's.
  std::string stencil;
  Anchor anchor = Anchor::ground;
  Slot rider = 0;   ///< The agent that carries it.
  double spin = 0;  ///< Degrees a second.
  /// When it was cast, in a log.
  std::optional<double> time;
  /// Whom the user's server said it hit, sorted.
  std::vector<Slot> answers;
  io::MapName map;
  std::optional<std::uint32_t> colour;  ///< 0xRRGGBB, for its outline.
  io::CastTiming timing{};
  std::vector<Slot> spared{};  ///< Whom the server left out for a reason of its own, sorted.
  /// When it is used in a fight. With neither this nor a `time` it is cast in every step.
  std::optional<Schedule> schedule{};
  Slot aim_at = no_slot;      ///< The agent whose position is its aim point.
  bool caster_reach = false;  ///< Its `extra_reach` is its caster's body.
  io::InternedText skill{};
  io::DoorHistory::Open open_doors{};  ///< In a recording, those that are open when it lands.

  friend bool operator==(const SceneCast&, const SceneCast&) = default;
};

struct LogOrigin;

/// The name of the routine that gives each cast's `answers`.
inline constexpr std::string_view recorded_answers = "your answers";

/// How a scene is first shown. It never changes an answer.
struct Opening {
  std::string workspace = "Casts";
  std::optional<Box> view;  ///< Everything, if absent.
  bool y_down = false;
  bool paused = false;
  std::int64_t step = 0;
  std::optional<std::size_t> cast;
  std::optional<Slot> agent;
  Vec2 mouse;
};

/// All that the user can edit and save. It is copied for each edit, so its large parts are shared.
struct Scene {
  std::string name;
  std::string caption;  ///< What to look at.

  Crowd crowd;
  /// Takes the crowd's place unless null. It is outside undo: all versions of a scene share the one.
  std::shared_ptr<const AgentSource> source;
  std::map<Slot, Agent> pinned;  ///< Agents of the crowd or source that the user has put somewhere.
  std::vector<Agent> added;      ///< In the slots after those.
  std::set<Slot> removed;  ///< Of any of those. They keep their slots, so that no other agent's id changes.

  std::vector<std::string>
      layer_names;  ///< By bit, from the lowest. A blank or absent one goes by its number.

  std::vector<SceneCast> casts;
  bool solo = false;  ///< Only the selected cast is cast.
  double load = 0;    ///< The share of the agents that also cast in each step.
  double rewind = 0;  ///< Timed casts meet the agents as they stood this many seconds earlier.
  bool has_answers = false;

  /// Of a recording, by time.
  std::vector<io::Note> notes;
  std::vector<io::DoorHistory::Change> doors;
  std::shared_ptr<DoorWalls> door_walls = std::make_shared<DoorWalls>();
  io::Conventions conventions;  ///< In which the log was written.
  /// The files of a log that is too large to be saved in the scene; else null.
  std::shared_ptr<const LogOrigin> origin;
  /// It is what is kept of a stream, as it came: the stream's own audit holds, and a later part may replace
  /// it.
  bool followed = false;

  std::string a = "exact";
  std::string b = "stencil";
  bool b_off = false;  ///< Only A answers.
  BakeOptions grid;

  AreaSetup areas;
  StencilSetup stencils;
  MovementSetup movement;
  WallSetup walls;
  FightSetup fight;

  Opening opening;

  /// The slots of the crowd or source.
  std::size_t base_count() const;
  /// Those and the added agents. Squads and the walker follow them in a frame.
  std::size_t agent_count() const { return base_count() + added.size(); }
  /// Empty while B is off.
  std::string_view running_b() const { return b_off ? std::string_view() : b; }
  bool has_crowd() const { return !source; }
  bool is_log() const { return source && source->times(); }
  io::Id id_of(Slot slot) const;
  std::optional<Slot> slot_of(io::Id id) const;

  /// The time at which a timed cast meets the agents.
  std::optional<double> moment_of(const SceneCast& cast) const {
    return cast.time ? std::optional(cast.timing.time_met(*cast.time, rewind)) : std::nullopt;
  }

  /// For a recording's cast that takes no time: the count of lines of agents that it has seen.
  std::optional<std::size_t> order_of(const SceneCast& cast) const {
    const bool at_once = cast.time && cast.cast.speed == 0 && cast.timing.lands_after == 0 &&
                         cast.timing.rewind.value_or(rewind) == 0;
    return at_once ? cast.timing.order : std::nullopt;
  }

  /// The map whose walls something on `map` meets. A made crowd and its casts are on the areas' current map.
  io::MapName wall_map(io::MapName map) const {
    return map.blank() && has_crowd() ? io::MapName(areas.current_map()) : map;
  }
  /// The algorithm of side A or B, with its tile line unless that is exact.
  std::string side_name(std::string Scene::* side) const {
    return name_with_line(this->*side, lines_of(side));
  }
  TileLine lines_of(std::string Scene::* side) const {
    return side == &Scene::a ? walls.lines_a : b == recorded_answers ? TileLine::exact : walls.lines_b;
  }
  /// Null if there are none.
  const Walls* walls_on(io::MapName map) const {
    return walls.records().empty() ? nullptr : walls.set->on(wall_map(map));
  }

  /// The walls while those doors are open.
  std::shared_ptr<const io::MapWalls> walls_while(const io::DoorHistory::Open& open) const;
  /// Those of one of the casts. They last as long as the scene.
  const io::MapWalls* walls_for(std::size_t cast) const { return walls_while(casts[cast].open_doors).get(); }
  /// `walls_on` for one of the casts.
  const Walls* walls_met(std::size_t cast, io::MapName map) const {
    return walls.records().empty() ? nullptr : walls_for(cast)->on(wall_map(map));
  }

  /// Gives the cast an unused id, and returns its index.
  std::size_t add_cast(SceneCast cast);
  void put_agent(Slot slot, const Agent& agent);
};

/// The same skill, cast by nobody from the origin. It clears a copy, so that a new field is kept.
Cast unplaced(Cast cast);

/// Whether two versions of a scene differ in nothing that an audit of its log reads.
bool has_same_log(const Scene& a, const Scene& b);

/// Throws InputError for anything past a limit.
void validate(const Scene& scene);

}  // namespace hitgrid::sandbox
