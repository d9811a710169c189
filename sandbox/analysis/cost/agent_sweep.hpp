#pragma once

#include "analysis/cost/cost_verdict.hpp"
#include "simulation/world.hpp"

namespace hitgrid::sandbox {

/// The ticks of the routines among one number of agents.
struct SweepPoint {
  std::size_t agents = 0;
  std::size_t casts = 0;
  /// In the order of `AgentSweep::routines`. Empty for one that cannot answer.
  std::vector<std::vector<TickSample>> readings;
};

/// Times every algorithm, and A and B, on ever larger crowds. These are spread evenly at the scene's density,
/// and cast the shapes of the current step: as many as the scene has, and the same share of the crowd. They
/// have no walls.
class AgentSweep {
 public:
  /// The world must have a cast in this step. Without a clock, it uses that of `clock_for`.
  explicit AgentSweep(const World& world,
                      std::vector<std::size_t> sizes = {100, 300, 1000, 3000, 10'000, 30'000, 100'000},
                      Clock clock = {});

  /// Takes one round of readings.
  void step();
  bool done() const { return points_.size() == sizes_.size(); }
  /// False once another scene is open, or its cells or load have changed.
  bool is_of(const Scene& scene) const;

  std::span<const Routine> routines() const { return routines_; }
  std::span<const std::size_t> sizes() const { return sizes_; }
  /// Those that are finished, the smallest first.
  std::span<const SweepPoint> points() const { return points_; }
  /// "Against exact, stencil is dearer from 100 to 300 agents and the same from 1,000 to 100,000."
  std::string sentence(std::string_view a, std::string_view b) const;

 private:
  void make_crowd(std::size_t size);

  std::shared_ptr<const Scene> scene_;  ///< Keeps alive what the casts point to.
  std::vector<std::size_t> sizes_;
  std::vector<Routine> routines_;
  Clock clock_;
  std::vector<Cast> model_casts_;
  std::vector<Agent> model_agents_;
  double ground_per_agent_ = 400;

  std::vector<Agent> agents_;
  std::vector<Cast> casts_;
  std::vector<TickTimer> timers_;
  std::vector<bool> failed_;
  std::size_t round_ = 0;
  std::vector<SweepPoint> points_;
};

/// The same sentence, from the verdict at each size.
std::string break_even_sentence(std::string_view a, std::string_view b,
                                std::span<const std::pair<std::size_t, CostRank>> ranks);

}  // namespace hitgrid::sandbox
