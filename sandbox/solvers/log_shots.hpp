#pragma once

#include <hitgrid/hits/shot.hpp>

#include "io/encounter/encounter.hpp"

namespace hitgrid::sandbox {

/// A shot with a speed among the tracks of a log, whose agents move on while it flies.
class LogShot {
 public:
  /// It leaves at the log's time `start`. The walls may be null, and are not owned.
  LogShot(const Cast& shot, double start, io::MapName map, const Walls* walls)
      : flight_(shot, walls), start_(start), map_(map) {}
  /// One of the log's casts that is `in_flight`.
  LogShot(const io::Encounter& log, const io::CastRecord& shot)
      : LogShot(shot.cast, log.time_met(shot), shot.map, log.walls_met(shot)) {}

  const Flight& flight() const { return flight_; }
  /// The log's time of a touch.
  double time_of(const Touch& touch) const { return start_ + touch.time; }

  /// Whom it hits among `candidates`, in the order of their touches and up to its `limit`. `tracks` are by
  /// slot.
  std::vector<Touch> hits(std::span<const io::Track> tracks, std::span<const Slot> candidates) const;
  /// The only touch that counts, before the filters: `flight().ruling` applies those.
  std::optional<Touch> first_touch(Slot slot, const io::Track& track) const;
  /// How near the disc comes to the agent's body on its whole way, or if negative, how deep it would go in.
  /// Nothing if the agent is never on its map while it flies.
  std::optional<double> gap(const io::Track& track) const;

  struct Approach {
    double gap = 0;
    Touch touch;  ///< Where the two then are, whether or not they touch. It has no slot.
  };
  /// The same with its moment.
  std::optional<Approach> closest(const io::Track& track) const;

 private:
  struct Leg;
  template <class Visit>
  void each_leg(const io::Track& track, const Visit& visit) const;

  Flight flight_;
  double start_;
  io::MapName map_;
};

}  // namespace hitgrid::sandbox
