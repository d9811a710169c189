#pragma once

#include "base/profiler.hpp"
#include "document/scene.hpp"
#include "simulation/step/frame.hpp"
#include "simulation/step/packed_agents.hpp"
#include "solvers/among_walls.hpp"

namespace hitgrid::sandbox {

/// Runs a frame's casts through the scene's routines A and B, and sorts the hits by who agrees.
class FrameComparison {
 public:
  void run(const Scene& scene, const Routines& routines, Frame& frame, Profiler& profiler);
  /// For when a routine's code has changed under its name.
  void restart() { *this = {}; }

  /// Null for a routine without one.
  const AgentIndex* index_of_a() const { return a_.index(); }
  const AgentIndex* index_of_b() const { return b_.index(); }

 private:
  struct Side {
    std::string name;
    BakeOptions grid;
    std::unique_ptr<Solver> solver;
    HitsAmongWalls hits;

    void choose(const std::string& routine, const Scene& scene, const Routines& routines);
    const AgentIndex* index() const { return solver ? solver->index() : nullptr; }
    std::vector<Slot> sorted_hits(const Scene& scene, const Frame& frame, std::size_t cast) const;
  };

  void compare_true_shapes(const Scene& scene, Frame& frame);

  AgentIndex truth_;  ///< Only for true shapes, while A is not `exact` on the true positions.
  PackedAgents packed_;
  Side a_;
  Side b_;
};

}  // namespace hitgrid::sandbox
