#pragma once

#include <hitgrid/hits/agent_index.hpp>
#include <optional>
#include <vector>

/// Shots in flight. An index answers a `shot` cast as if it took no time; these follow one among moving
/// agents.
namespace hitgrid {

/// The first moment at which a shot's disc and an agent's body meet.
struct Touch {
  Slot slot = no_slot;
  double time = 0;      ///< Seconds since the shot left; 0 for a shot without a speed.
  double distance = 0;  ///< How far the shot had flown.
  Vec2 centre{};        ///< Of the disc.
  Agent agent{};        ///< As it then stood.

  /// Where the two meet.
  Vec2 point(double shot_radius) const;
};

/// In the order in which `limit` keeps them: by distance flown, then by key, then by slot.
void sort_touches(std::span<Touch> touches, const Strided<std::uint64_t>& tie_keys = {});

/// The straight way of one shot: from where its cast stands, for its length or up to the first wall.
class Flight {
 public:
  /// Throws InputError unless the cast is a valid `shot`. The walls are not owned.
  explicit Flight(const Cast& cast, const Walls* walls = nullptr);

  /// False for a throw out of range, and for a shot whose offset crosses a wall.
  bool starts() const { return starts_; }
  Vec2 centre_at(double distance) const { return start_ + forward_ * distance; }
  double length() const { return length_; }
  /// 0 without a speed.
  double duration() const { return cast_.speed > 0 ? length_ / cast_.speed : 0; }
  const std::optional<WallHit>& stopped_by() const { return stopped_by_; }
  const Cast& cast() const { return cast_; }

  /// With an agent that stands still.
  std::optional<Touch> touch(Slot slot, const Agent& agent) const;
  /// With an agent that goes straight from `before` to `after` between two times, counted from when the shot
  /// left. It keeps the body, layers and height of `before`. The times may be equal, and may reach outside
  /// the flight. The shot must have a speed.
  std::optional<Touch> touch(Slot slot, const Agent& before, double begin, const Agent& after,
                             double end) const;

  /// Whether the agent passes the filters at that touch, with sight taken from the disc's centre.
  Ruling ruling(const Touch& touch) const;

  /// Looks for the first wall again, from this far on, after doors have changed.
  void look_ahead(double distance);

 private:
  Cast cast_;
  const Walls* walls_;
  bool starts_ = false;
  Vec2 start_;
  Vec2 forward_;
  double length_ = 0;
  std::optional<WallHit> stopped_by_;
};

/// One tick's moves, for any number of shots. Agents go straight from where they were to where the index has
/// them. Neither is owned.
class AgentMoves {
 public:
  /// Of `before` it reads the positions, the elevations and `present`. An agent who was not present appears
  /// at the end of the tick, so mark a teleport that way.
  AgentMoves(const AgentArrays& before, const AgentIndex& now, double seconds);

 private:
  friend class Shot;
  std::optional<Agent> before(Slot slot, Agent now) const;

  AgentArrays before_;
  const AgentIndex& now_;
  double seconds_;
  double longest_step_ = 0;
};

/// A shot that a server advances tick by tick. Nothing tunnels, however fast it or the agents are.
class Shot {
 public:
  /// Throws InputError unless the cast is a valid `shot` with a speed. The walls are not owned, and their
  /// doors may change between ticks.
  explicit Shot(const Cast& cast, const Walls* walls = nullptr);

  /// Flies for one tick, and appends its hits in the order in which they were touched. Of the options it uses
  /// `accept` and `tie_keys`.
  void advance(const AgentMoves& moves, std::vector<Touch>& hits, const QueryOptions& options = {});

  /// It has flown its length, met a wall or reached its `limit`.
  bool done() const { return done_; }
  Vec2 centre() const { return flight_.centre_at(flown_); }
  const Flight& flight() const { return flight_; }

 private:
  Flight flight_;
  double time_ = 0;
  double flown_ = 0;
  bool done_;
  std::uint32_t hit_count_ = 0;
  std::vector<Slot> touched_;  // Sorted. Only an agent's first touch counts.
  std::vector<Slot> nearby_;
};

}  // namespace hitgrid
