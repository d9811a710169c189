#pragma once

#include <hitgrid/hits/cast.hpp>
#include <optional>
#include <vector>

namespace hitgrid::sandbox {

class Archive;

/// In seconds: the most for any time of a schedule or a waypoint, and for a shot's flight.
inline constexpr double max_fight_time = 3600;
inline constexpr double max_flight_time = 60;

/// When a cast of a fight is used. All are seconds, and `start` counts from the scene's first step.
struct Schedule {
  double start = 0;
  double wind_up = 0;
  double duration = 0;  ///< For how long it goes on hitting once it lands. 0 is one step.
  double repeat = 0;    ///< From one start to the next. 0 is once.
  /// It keeps up with its rider and its aim. Otherwise it stays where it was at its start.
  bool follows = false;

  friend bool operator==(const Schedule&, const Schedule&) = default;
};

/// With a schedule, such a cast flies among the moving agents.
constexpr bool has_flight(const Cast& cast) { return cast.shape.kind == ShapeKind::shot && cast.speed > 0; }

struct Waypoint {
  Vec2 at;
  double wait = 0;  ///< Seconds.

  friend bool operator==(const Waypoint&, const Waypoint&) = default;
};

struct GroupMember {
  Slot slot = no_slot;
  Vec2 offset;  ///< From the group's own position.

  friend bool operator==(const GroupMember&, const GroupMember&) = default;
};

/// Agents who keep their places around a point, which goes straight from waypoint to waypoint.
struct AgentGroup {
  std::vector<GroupMember> members;
  std::vector<Waypoint> waypoints;  ///< At least one. It starts on the first.
  double speed = 60;
  bool loops = true;  ///< From the last waypoint it goes on to the first.

  friend bool operator==(const AgentGroup&, const AgentGroup&) = default;
};

struct GroupPlace {
  Vec2 at;
  Vec2 heading;  ///< A unit vector along its latest leg, or 0 if it never moves.
};

GroupPlace place_of(const AgentGroup& group, double seconds);

struct FightSetup {
  std::vector<AgentGroup> groups;
  double safe_body = 5;  ///< The body for which safe ground is shown.

  /// The agent's group, as a place in `groups`.
  std::optional<std::size_t> group_of(Slot slot) const;
};

void validate(const Schedule& schedule, const Cast& cast);
void validate(const FightSetup& setup, std::size_t agent_count);
void describe(Archive& archive, std::optional<Schedule>& schedule);
/// All but which agents its members are. `members` must have its length already.
void describe(Archive& archive, AgentGroup& group);

}  // namespace hitgrid::sandbox
