#pragma once

#include <deque>

#include "simulation/world.hpp"

namespace hitgrid::sandbox {

/// One routine on one frame's casts, counted against the hit rule.
struct CostReading {
  double ns_per_cast = 0;
  double index_ms = 0;
  double tested_per_cast = 0;
  std::size_t true_hits = 0;
  std::size_t missed = 0;
  std::size_t extra = 0;
  std::size_t casts = 0;
  bool sampled = false;  ///< Only the first `casts` of the frame's were run.
};

struct RoutineCost {
  std::string name;
  std::deque<CostReading> history;  ///< Oldest first.
  std::size_t since_edit = 0;       ///< How many of those are of the scene as it is.
  std::string problem;

  /// Over the last few readings since an edit: median times, and summed counts.
  CostReading recent() const;
};

/// Measures every algorithm, the plugin, and A and B on the live casts, one routine at a time.
class CostMeter {
 public:
  static constexpr std::size_t kept_readings = 120;

  /// Takes a reading if one is due. It rests in between, so that it uses about a tenth of the time.
  void update(const World& world);
  /// Takes the next routine's reading now.
  void measure_next(const World& world);
  /// True once every routine has been measured on the world as it is.
  bool up_to_date(const World& world) const;

  const std::vector<RoutineCost>& costs() const { return costs_; }

 private:
  void list_routines(const World& world);
  CostReading read(const World& world, std::size_t place);

  std::vector<RoutineCost> costs_;
  std::vector<std::unique_ptr<Solver>> solvers_;
  std::shared_ptr<const Scene> scene_;
  AgentIndex truth_;
  HitLists true_hits_;
  std::size_t next_ = 0;
  std::uint64_t revision_ = 0;
  std::size_t readings_of_revision_ = 0;
  Stopwatch rested_;
  double rest_ms_ = 0;
};

}  // namespace hitgrid::sandbox
