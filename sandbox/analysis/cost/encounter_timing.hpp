#pragma once

#include "analysis/cost/cost_verdict.hpp"

namespace hitgrid::sandbox {

struct TimedMethod {
  Routine routine;
  BakeOptions grid;
};

struct TimingPlan {
  double seconds = 0.05;  ///< For each method, as far as `least_rounds` allows.
  std::size_t least_rounds = 3;
  bool upkeep = true;  ///< False if only the casts matter: the upkeep is then read only once.
  Clock clock;         ///< Optional: that of `clock_for`.
};

/// By method: a reading for each round.
using Readings = std::vector<std::vector<TickSample>>;

/// For each group, times the methods in turns. All casts among standing agents are one tick. In a log, or
/// with maps, a tick is the casts of one time and map, and a reading is the mean over a sample of those.
std::vector<Readings> time_encounter(const io::Encounter& encounter, std::span<const TimedMethod> methods,
                                     std::span<const CastGroup> groups, const TimingPlan& plan);

}  // namespace hitgrid::sandbox
