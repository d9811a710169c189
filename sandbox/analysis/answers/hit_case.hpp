#pragma once

#include <vector>

#include "solvers/routine.hpp"

namespace hitgrid::sandbox {

/// One cast among a few agents. An agent's slot is its place in the list.
struct HitCase {
  Cast cast;
  std::vector<Agent> agents;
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

/// The gap under the hit rule; nothing for a stencil or a throw out of range.
std::optional<double> gap_of(const Cast& cast, const Agent& agent);

/// Whether a `--tolerance` forgives a wrong answer at that gap. One of 0 forgives nothing.
inline bool is_forgiven(std::optional<double> gap, double forgiven) {
  return forgiven > 0 && gap && std::abs(*gap) <= forgiven;
}

}  // namespace hitgrid::sandbox
