#pragma once

#include <hitgrid/hits/reason.hpp>
#include <vector>

#include "solvers/routine.hpp"

namespace hitgrid::sandbox {

/// One cast among a few agents. An agent's slot is its place in the list.
struct HitCase {
  Cast cast;
  std::vector<Agent> agents;
  const Walls* walls = nullptr;  ///< Not owned.
  TileLine lines = TileLine::exact;

  RuleOptions rules(CellSize cell = {}) const { return {cell, walls, lines}; }
};

/// The cast with its `caster` and `target` as places in `slots`, which must rise.
Cast renumbered(Cast cast, std::span<const Slot> slots);

/// The cast among only those agents. `slots` must rise.
HitCase excerpt(const Cast& cast, std::span<const Agent> agents, std::span<const Slot> slots);

using Accept = decltype(QueryOptions::accept);

/// The solver's hits in rising order, valid until its next query. It forgets the agents that it had.
std::span<const Slot> answer(Solver& solver, const HitCase& hit_case, const Accept& accept = {});

/// Where the cast stands; for a throw out of range, where it would.
Pose landing_of(const Cast& cast);

/// The cast standing where its shape does, without aim, range or offsets. A throw out of range is kept.
Cast settled(Cast cast);

/// What spares the agent whether or not the shape covers it: the range or a filter.
inline Ruling ruling_apart_from_shape(const Cast& cast, Slot slot, const Agent& agent,
                                      const RuleOptions& rules) {
  const Ruling found = ruling(cast, slot, agent, rules);
  return found.reason == Reason::outside ? filter_ruling(cast, slot, agent, rules) : found;
}

/// Whether a `--tolerance` forgives a wrong answer at that gap. One of 0 forgives nothing.
inline bool is_forgiven(std::optional<double> gap, double forgiven) {
  return forgiven > 0 && gap && std::abs(*gap) <= forgiven;
}

}  // namespace hitgrid::sandbox
