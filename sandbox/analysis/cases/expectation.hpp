#pragma once

#include "document/saving/scene_file.hpp"
#include "simulation/step/frame.hpp"
#include "solvers/routine.hpp"

namespace hitgrid::sandbox {

/// The agents that the cast hits or comes near, sorted: all that any routine could plausibly get wrong.
std::vector<Slot> agents_around(const LiveCast& live, const Frame& frame, CellSize cell);

Expectation expectation_of(const Scene& scene, const Frame& frame);

struct Difference {
  io::Id cast;
  io::Id agent;
  bool missed = false;  ///< Expected and not hit; otherwise hit and not expected.
};

/// Casts the stored casts among the stored agents, with no simulation.
std::vector<Difference> replay(const Scene& scene, const Expectation& expected, const Routine& routine);

}  // namespace hitgrid::sandbox
