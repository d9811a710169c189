#pragma once

#include <functional>
#include <hitgrid/geometry/cell.hpp>
#include <span>

#include "io/encounter/encounter.hpp"

namespace hitgrid::sandbox {

/// The casts of one time and one map, and agents as those casts meet them.
struct Moment {
  std::vector<Agent> agents;
  std::vector<Slot> slots;                ///< Of those agents in the encounter, rising.
  std::vector<Cast> casts;                ///< Their `caster` and `target` are positions in `agents`.
  std::vector<std::size_t> cast_numbers;  ///< Of those casts in the encounter.
  io::MapName map;
  const Walls* walls = nullptr;  ///< That those casts meet.

  /// `numbers` are casts of one time and map. Of `candidates`, which must rise, it takes those that they
  /// meet.
  void fill(const io::Encounter& log, std::span<const std::size_t> numbers, std::span<const Slot> candidates);
};

/// Visits each time at which there are casts, once for each of their maps. Standing agents have one time.
/// In a recording, casts of one time that saw other agents or other doors are visited apart.
/// Given a cell size, it may leave out agents of a log that no algorithm on such cells could hit, so that
/// time follows the hits and not casts times agents.
void sweep_log(const io::Encounter& log, std::optional<CellSize> nearby_only,
               const std::function<void(const Moment&)>& visit);

/// Visits each shot that is in flight, by its number, with the agents that may come near it, rising.
void sweep_flights(const io::Encounter& log,
                   const std::function<void(std::size_t, std::span<const Slot>)>& visit);

}  // namespace hitgrid::sandbox
