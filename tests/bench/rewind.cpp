#include <benchmark/benchmark.h>

#include <hitgrid/geometry/random.hpp>
#include <hitgrid/hits/agent_index.hpp>
#include <vector>

namespace hitgrid {
namespace {

constexpr double tick_length = 0.05;
constexpr int ticks_kept = 5;

/// 100,000 agents who walk, and 10,000 casts that each rewind by a ping of their own.
struct LaggedWorld {
  explicit LaggedWorld(bool teleports) {
    const Box ground{{0, 0}, {6325, 6325}};
    for (Agent& agent : agents) agent.position = random.inside(ground);
    index.keep_history({ticks_kept * tick_length});
    for (int tick = 0; tick <= ticks_kept; ++tick) {
      for (Agent& agent : agents) agent.position = agent.position + random.scatter(4);
      // Unmarked, so it counts as a dash across the world.
      if (teleports) agents[0].position = random.inside(ground.grown(1e6));
      index.assign(agents);
      index.record(now += tick_length);
    }
    for (int number = 0; number < 10'000; ++number) {
      casts.push_back({.shape = number % 2 == 0 ? Shape::circle(60) : Shape::fan(100, 90),
                       .position = random.inside(ground),
                       .facing = random.between(0, 360)});
      pings.push_back(random.between(0.01, ticks_kept * tick_length));
    }
  }

  Random random{1};
  std::vector<Agent> agents = std::vector<Agent>(100'000);
  std::vector<Cast> casts;
  std::vector<double> pings;
  AgentIndex index;
  double now = 0;
};

void time_casts(benchmark::State& state, bool rewinds, bool teleports) {
  const LaggedWorld world(teleports);
  HitLists hits;
  for ([[maybe_unused]] auto iteration : state)
    world.index.query(world.casts, hits, {.rewinds = rewinds ? Numbers(world.pings.data()) : Numbers()});
  state.counters["hits"] = static_cast<double>(hits.total_hits());
}

void time_upkeep(benchmark::State& state, bool records) {
  LaggedWorld world(false);
  std::vector<Agent> other = world.agents;
  for (Agent& agent : other) agent.position = agent.position + world.random.scatter(4);
  if (!records) world.index.keep_history({});
  for ([[maybe_unused]] auto iteration : state) {
    world.agents.swap(other);
    world.index.assign(world.agents);
    if (records) world.index.record(world.now += tick_length);
  }
  state.counters["bytes"] = static_cast<double>(world.index.memory_bytes());
}

BENCHMARK_CAPTURE(time_casts, now, false, false)
    ->Name("rewind-casts-100k/present")
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(time_casts, past, true, false)
    ->Name("rewind-casts-100k/rewound")
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(time_casts, dash, true, true)
    ->Name("rewind-casts-100k/rewound-with-teleport")
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(time_upkeep, plain, false)
    ->Name("rewind-upkeep-100k/assign")
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(time_upkeep, kept, true)
    ->Name("rewind-upkeep-100k/assign-and-record")
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace hitgrid
