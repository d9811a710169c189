// For tests/bench/cost_verdicts.py: prints, once for each run, the verdict on `exact` with a fifth more work.
#include <fmt/format.h>

#include <cstdio>

#include "analysis/cost/encounter_timing.hpp"
#include "support/running_world.hpp"

namespace {

using namespace hitgrid;
using namespace hitgrid::sandbox;

/// Spins after each call, for a fifth of the processor time that the call took.
class SlowedSolver final : public Solver {
 public:
  explicit SlowedSolver(const BakeOptions& grid) : inner_(routine_of(Algorithm::exact).start(grid)) {}

  void assign(const AgentArrays& agents, Executor* executor) override {
    slowed([&] { inner_->assign(agents, executor); });
  }
  void query(std::span<const Cast> casts, const QueryOptions& options, Executor* executor) override {
    slowed([&] { inner_->query(casts, options, executor); });
  }
  std::span<const Slot> hits(std::size_t cast) const override { return inner_->hits(cast); }

 private:
  template <class Call>
  static void slowed(const Call& call) {
    static const Clock clock = clock_for({});
    const double start = clock();
    call();
    const double end = start + 1.2 * (clock() - start);
    while (clock() < end) {
    }
  }

  std::unique_ptr<Solver> inner_;
};

}  // namespace

int main(int count, char** arguments) try {
  const test::RunningWorld running(test::small_crowd(10'000));
  io::Encounter tick{.agents = running.world.frame().agents};
  for (const Cast& cast : running.world.frame().all_casts()) tick.casts.push_back({.cast = cast});
  const CastGroup all = all_casts(tick);
  const Routine slowed{.indexed = true,
                       .start = [](const BakeOptions& grid) { return std::make_unique<SlowedSolver>(grid); }};
  const std::vector<TimedMethod> methods{{routine_of(Algorithm::exact), {}}, {slowed, {}}};
  for (int run = count > 1 ? std::stoi(arguments[1]) : 10; run > 0; --run) {
    // As few readings as the window takes.
    const Readings readings = time_encounter(tick, methods, {&all, 1}, {0.05, enough_pairs}).front();
    const CostVerdict verdict = judge_cost(readings[0], readings[1]);
    fmt::print("{},{:.3f}\n", name_of(verdict.rank), verdict.ratio);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
