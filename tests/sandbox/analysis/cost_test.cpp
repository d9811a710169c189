// All time here is made up: solvers add their cost to a counter, which is the clock.
#include <gtest/gtest.h>

#include <hitgrid/geometry/random.hpp>

#include "analysis/cost/agent_sweep.hpp"
#include "analysis/cost/cost_meter.hpp"
#include "analysis/cost/encounter_timing.hpp"
#include "support/running_world.hpp"

namespace hitgrid::sandbox {
namespace {

/// Its speed drifts, it is interrupted, and whoever follows another solver finds the caches cold.
struct FakeMachine {
  explicit FakeMachine(std::uint64_t seed, double given_noise = 0.15) : random(seed), noise(given_noise) {}

  void spend(const void* solver, double ns) {
    if (std::exchange(last_solver, solver) != solver) ns *= 3;
    if (noise > 0) {
      ns *= (1.3 + 0.3 * std::sin(now / 2e7)) * random.between(1, 1 + noise);
      if (random.chance(0.02)) ns += 3e6;
    }
    now += ns;
  }

  Random random;
  double noise;
  double now = 0;
  const void* last_solver = nullptr;
};

struct FakeCosts {
  double agent_ns = 10;
  double cast_ns = 200;
  bool lazy = false;  ///< Builds its index in the first cast, as a plugin does.
};

struct FakeSolver final : Solver {
  FakeSolver(FakeMachine& on, FakeCosts given) : machine(on), costs(given) {
    // Where its memory lies.
    luck = machine.random.between(1, 1 + machine.noise / 3);
  }
  void assign(const AgentArrays& agents, Executor* /*executor*/) override {
    owed_ns = costs.agent_ns * static_cast<double>(agents.count);
    if (!costs.lazy) machine.spend(this, luck * std::exchange(owed_ns, 0));
  }
  void query(std::span<const Cast> casts, const QueryOptions& /*options*/, Executor* /*executor*/) override {
    machine.spend(this,
                  luck * (std::exchange(owed_ns, 0) + costs.cast_ns * static_cast<double>(casts.size())));
  }
  std::span<const Slot> hits(std::size_t /*cast*/) const override { return {}; }

  FakeMachine& machine;
  FakeCosts costs;
  double luck = 1;
  double owed_ns = 0;
};

Readings time_fakes(FakeMachine& machine, const std::vector<FakeCosts>& fakes, std::size_t agents = 10'000,
                    bool upkeep = true) {
  io::Encounter encounter{.agents = std::vector<Agent>(agents)};
  encounter.casts.resize(agents / 100);
  std::vector<TimedMethod> methods;
  methods.reserve(fakes.size());
  for (const FakeCosts costs : fakes) {
    const auto start = [&machine, costs](const BakeOptions&) {
      return std::make_unique<FakeSolver>(machine, costs);
    };
    methods.push_back({{.start = start}, {}});
  }
  const CastGroup all = all_casts(encounter);
  return time_encounter(encounter, methods, {&all, 1},
                        {0, enough_pairs, upkeep, [&] { return machine.now; }})[0];
}

int runs_judged(CostRank rank, FakeCosts a, FakeCosts b) {
  int count = 0;
  for (std::uint64_t seed = 1; seed <= 100; ++seed) {
    FakeMachine machine(seed);
    const Readings readings = time_fakes(machine, {a, b});
    count += judge_cost(readings[0], readings[1]).rank == rank ? 1 : 0;
  }
  return count;
}

TEST(CostVerdicts, CallOneAlgorithmTheSameAndAFifthMoreDearerInEitherOrder) {
  const FakeCosts slower{12, 240};
  EXPECT_GE(runs_judged(CostRank::same, {}, {}), 99);
  EXPECT_GE(runs_judged(CostRank::dearer, {}, slower), 97);
  EXPECT_GE(runs_judged(CostRank::cheaper, slower, {}), 97);
}

TEST(CostVerdicts, GoByTheWholeTickAndNotByTheCasts) {
  EXPECT_GE(runs_judged(CostRank::cheaper, {10, 180}, {7, 220}), 97);
}

std::vector<TickSample> ticks_of(std::size_t count, const std::function<double(std::size_t)>& ns) {
  std::vector<TickSample> samples;
  samples.reserve(count);
  for (std::size_t round = 0; round < count; ++round) samples.push_back({ns(round), 0, 10, 1000});
  return samples;
}

TEST(CostVerdicts, AreMirroredByASwapWhateverTheReadings) {
  Random random(3);
  for (int run = 0; run < 500; ++run) {
    const std::size_t count = random.whole(1, 50);
    const double factor = random.between(0.7, 1.4);
    const auto a = ticks_of(count, [&](std::size_t) { return random.between(1e5, 1.3e5); });
    const auto b = ticks_of(count, [&](std::size_t) { return factor * random.between(1e5, 1.3e5); });
    const CostVerdict there = judge_cost(a, b);
    const CostVerdict back = judge_cost(b, a);
    EXPECT_NEAR(there.ratio * back.ratio, 1, 1e-12);
    EXPECT_NEAR(there.low * back.high, 1, 1e-12);
    EXPECT_EQ(there.rank == CostRank::dearer, back.rank == CostRank::cheaper);
    EXPECT_EQ(there.rank == CostRank::same, back.rank == CostRank::same);
  }
}

TEST(CostVerdicts, AreWithheldForNoiseForFewReadingsAndForTinyTicks) {
  const auto steady = [](double ns, std::size_t count = 20) {
    return ticks_of(count, [=](std::size_t) { return ns; });
  };
  const auto wild = ticks_of(20, [](std::size_t round) { return round % 2 == 0 ? 5e4 : 2e5; });
  EXPECT_EQ(judge_cost(steady(1e5), wild).rank, CostRank::unsure);
  EXPECT_EQ(judge_cost(steady(1e5, 4), steady(3e5, 4)).rank, CostRank::unsure);
  EXPECT_EQ(judge_cost(steady(100), steady(300)).rank, CostRank::too_little);
  const std::vector<TickSample> few_agents(20, {1e5, 100, 1, 6});
  EXPECT_EQ(judge_cost(few_agents, few_agents).rank, CostRank::too_little);
}

TEST(CostVerdicts, ReadAsOneSentence) {
  const JudgedRoutine exact{"exact", {100, 0, 0}};
  const JudgedRoutine stencil{"stencil", {103, 14, 17}};
  EXPECT_EQ(verdict_sentence(exact, stencil, {CostRank::same}),
            "stencil costs about the same a tick as exact, misses 14% and adds 17%.");
  EXPECT_EQ(verdict_sentence(stencil, exact, {CostRank::dearer, 1.22}),
            "exact costs about 20% more a tick than stencil, and makes no mistakes; stencil misses 14% and "
            "adds 17%.");
  EXPECT_EQ(verdict_sentence(exact, {"dot", {}}, {CostRank::dearer, 31.2}),
            "dot costs about 31 times as much a tick as exact, and makes no mistakes.");
  EXPECT_EQ(verdict_sentence(exact, {"plugin", {999, 1, 0}}, {CostRank::too_little}),
            "plugin misses under 1% and adds none; there is too little here to time.");
}

TEST(TickTimers, TellUpkeepFromCastsWhenWarmEvenForALazyIndexOrASampledScan) {
  for (const bool upkeep : {true, false}) {
    FakeMachine machine(1, 0);
    const Readings readings = time_fakes(machine, {{10, 200}, {10, 200, true}, {2, 1e5}}, 50'000, upkeep);
    for (const std::size_t method : {0, 1}) {
      const Cost cost = median_cost(readings[method]);
      EXPECT_NEAR(cost.ns_per_cast, 200, 0.01);
      EXPECT_NEAR(cost.index_ns, 5e5, 1);
      EXPECT_NEAR(cost.tick_ns(), 6e5, 1);
    }
    EXPECT_NEAR(median_cost(readings[2]).tick_ns(), 1e5 + 500 * 1e5, 1);
  }
}

TEST(CostMeter, KeepsItsReadingsAcrossASwapAndDropsThemForOtherCells) {
  test::RunningWorld running(test::small_crowd(300));
  CostMeter meter;
  while (!meter.up_to_date(running.world)) meter.measure_round(running.world);
  const double ratio = meter.verdict(running.world.scene()).ratio;
  EXPECT_NE(meter.sentence(running.world).find("misses"), std::string::npos);
  EXPECT_EQ(meter.find("polar"), nullptr) << "the others are measured only on request";

  running.edit([](Scene& scene) { std::swap(scene.a, scene.b); });
  meter.update(running.world);
  EXPECT_TRUE(meter.up_to_date(running.world));
  EXPECT_NEAR(meter.verdict(running.world.scene()).ratio * ratio, 1, 1e-12);

  running.edit([](Scene& scene) { scene.grid.cell = {0.01, 0.01}; });
  meter.measure_round(running.world);
  EXPECT_EQ(meter.find("exact")->timer.samples.size(), 1);
  EXPECT_TRUE(meter.sentence(running.world).starts_with("stencil gives no answer"));
}

TEST(AgentSweeps, TimeEveryAlgorithmAtEachSizeWithTheScenesShareOfCasts) {
  const test::RunningWorld running(test::small_crowd(300));
  double now = 0;
  AgentSweep sweep(running.world, {100, 400}, [&] { return now += 1e6; });
  while (!sweep.done()) sweep.step();
  ASSERT_EQ(sweep.points().size(), 2);
  EXPECT_EQ(sweep.points()[1].casts, 3 + 4);
  ASSERT_EQ(sweep.points()[1].readings.size(), algorithms().size());
  for (const auto& samples : sweep.points()[1].readings) EXPECT_EQ(samples.at(2).agents, 400);
  EXPECT_EQ(sweep.sentence("stencil", "exact"), "Against stencil, exact is the same from 100 to 400 agents.");
  EXPECT_EQ(sweep.sentence("exact", "dot"), "A or B has changed since this sweep.");

  const std::vector<std::pair<std::size_t, CostRank>> ranks{
      {100, CostRank::cheaper}, {300, CostRank::cheaper},   {1000, CostRank::unsure},
      {3000, CostRank::same},   {10'000, CostRank::dearer}, {100'000, CostRank::dearer}};
  EXPECT_EQ(break_even_sentence("exact", "dot", ranks),
            "Against exact, dot is cheaper from 100 to 300 agents, the same at 3,000 and dearer from 10,000 "
            "to 100,000.");
}

}  // namespace
}  // namespace hitgrid::sandbox
