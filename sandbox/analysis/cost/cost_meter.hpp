#pragma once

#include <deque>

#include "analysis/cost/agent_sweep.hpp"
#include "analysis/cost/cost_verdict.hpp"
#include "simulation/world.hpp"

namespace hitgrid::sandbox {

/// One routine on the live casts.
struct RoutineCost {
  TickTimer timer;
  std::string algorithm;  ///< Its name without any tile line.
  std::deque<HitCounts> recent_counts;
  double tested_per_cast = 0;
  bool sampled = false;  ///< It ran only some of the tick's casts.
  std::string problem;   ///< Why it has no readings.

  const std::string& name() const { return timer.routine().name; }
  bool measured() const { return !timer.samples.empty(); }
  Cost cost() const { return median_cost(timer.samples); }
  /// Against the hit rule, over the last few readings.
  HitCounts counts() const;
};

/// Times A and B in turns on the live casts, and on request the other algorithms. Every figure of cost in the
/// window comes from here. Readings belong to a routine and not to a side, so a swap changes none.
class CostMeter {
 public:
  /// Takes the readings that are due. While the world changes it rests in between, and uses a tenth of the
  /// time.
  void update(const World& world);
  /// Takes one round now: A and B, and one of the others if they are wanted.
  void measure_round(const World& world);
  /// True once there are enough readings of the world as it is.
  bool up_to_date(const World& world) const;
  /// Has the next update measure every algorithm. Call it in each frame that shows them.
  void want_all() { all_wanted_ = true; }

  /// Every algorithm, the plugin, and A and B.
  const std::vector<RoutineCost>& costs() const { return costs_; }
  /// Null if that routine has no readings.
  const RoutineCost* find(std::string_view name) const;
  /// The same for side A or B, and also null where there is too little to time.
  const RoutineCost* timed(const Scene& scene, std::string Scene::* side) const;
  CostVerdict verdict(const Scene& scene) const;
  /// The verdict on B against A, or why there is none.
  std::string sentence(const World& world) const;

  /// The last sweep that was started. `update` carries it on.
  std::optional<AgentSweep> sweep;

 private:
  void follow(const World& world);
  void list_routines(const World& world);
  void read(RoutineCost& cost, const World& world, const TickWork& work, bool count);
  bool pair_is_settled(const Scene& scene) const;

  std::vector<RoutineCost> costs_;
  std::shared_ptr<const Scene> scene_;
  std::uint64_t plugin_loads_ = 0;
  AgentIndex truth_;
  HitLists true_hits_;
  std::size_t round_ = 0;
  std::size_t next_other_ = 0;
  bool all_wanted_ = false;

  // Since the world last changed.
  std::uint64_t revision_ = 0;
  std::size_t fresh_rounds_ = 0;
  std::size_t fresh_others_ = 0;
  double fresh_ms_ = 0;

  Stopwatch rested_;
  double last_ms_ = 0;
};

}  // namespace hitgrid::sandbox
