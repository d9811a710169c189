#pragma once

#include "world/frame.hpp"
#include "world/routines/routine.hpp"
#include "world/scene.hpp"

namespace hitgrid::sandbox {

struct ExpectedCast {
  io::Id id;
  Cast cast;  ///< Where it stood. Its `caster` and `target` are slots of the scene.
  std::string stencil;
  std::vector<io::Id> hits;  ///< Sorted.
};

/// One frame's casts, the agents in and around them, and whom the hit rule says they hit.
struct Expectation {
  std::shared_ptr<const Roster> agents;
  std::vector<ExpectedCast> casts;
};

/// The agents that the cast hits or comes near, sorted: all that any routine could plausibly get wrong.
std::vector<Slot> agents_around(const Cast& cast, const Frame& frame, CellSize cell);

Expectation expectation_of(const Scene& scene, const Frame& frame);

struct Difference {
  io::Id cast;
  io::Id agent;
  bool missed = false;  ///< Expected and not hit; otherwise hit and not expected.
};

/// Casts the stored casts among the stored agents, with no simulation.
std::vector<Difference> replay(const Scene& scene, const Expectation& expected, const Routine& routine);

}  // namespace hitgrid::sandbox
