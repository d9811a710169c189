#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <hitgrid/geometry/random.hpp>
#include <hitgrid/hits/agent_index.hpp>

#include "analysis/stencils/error_map.hpp"
#include "analysis/stencils/fairness.hpp"
#include "analysis/stencils/fidelity.hpp"

namespace hitgrid {
namespace {

constexpr std::size_t agent_count = 100'000;
constexpr std::size_t cast_count = 1'000;
constexpr int directions = 32;

struct Workload {
  Shape shape;
  double reach;
  double area_per_agent;
};

// Casts keep clear of the world's rim, so that each meets the full density.
std::vector<Cast> casts_of(const Workload& workload, double side, Random& random) {
  std::vector<Cast> casts(cast_count);
  for (Cast& cast : casts) {
    cast = {.shape = workload.shape,
            .position = random.inside(Box{{}, {side, side}}.grown(-workload.reach)),
            .facing = random.between(0, 360)};
  }
  return casts;
}

// Times one batch of casts, every hit written out. The index is built, and its stencils baked, beforehand.
void answer_casts(benchmark::State& state, const Workload& workload, const Method& method) {
  Random random(1);
  const double side = std::sqrt(agent_count * workload.area_per_agent);
  std::vector<Agent> agents(agent_count);
  for (Agent& agent : agents) agent.position = random.inside({{}, {side, side}});
  const std::vector<Cast> casts = casts_of(workload, side, random);

  AgentIndex index(method);
  index.assign(agents);
  HitLists hits;
  index.query(casts, hits);
  for ([[maybe_unused]] auto step : state) index.query(casts, hits);

  AgentIndex exact;
  exact.assign(agents);
  HitLists truth;
  exact.query(casts, truth);
  std::vector<std::size_t> last_true_cast(agent_count, cast_count);
  std::size_t right = 0;
  for (std::size_t cast = 0; cast < cast_count; ++cast) {
    for (const Slot slot : truth[cast]) last_true_cast[slot] = cast;
    for (const Slot slot : hits[cast]) right += last_true_cast[slot] == cast ? 1 : 0;
  }
  state.counters["hits"] = static_cast<double>(hits.total_hits());
  state.counters["wrong"] = static_cast<double>(hits.total_hits() + truth.total_hits() - 2 * right) /
                            static_cast<double>(truth.total_hits());
  state.counters["per_cast"] = benchmark::Counter(
      cast_count, benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert);
}

template <class Run>
void add(const std::string& name, Run run) {
  benchmark::RegisterBenchmark(name.c_str(), run)->Unit(benchmark::kMicrosecond)->MinTime(0.02);
}

void add_contenders(const Workload& workload, std::string_view crowd) {
  const std::string name =
      fmt::format("stencil-vs-exact/{}-{}-{}/", info_of(workload.shape.kind).name, workload.reach, crowd);
  add(name + "exact", [=](benchmark::State& state) { answer_casts(state, workload, {}); });
  for (const double cell : {4, 8, 16, 32, 64}) {
    const Method method{Algorithm::stencil, {{cell, cell}, directions}};
    add(fmt::format("{}stencil-{}", name, cell),
        [=](benchmark::State& state) { answer_casts(state, workload, method); });
  }
}

// What the studio does after each stroke of the brush.
void add_studio() {
  static constexpr Shape fan = Shape::fan(150, 90);
  add("stencil-studio/fidelity", [](benchmark::State& state) {
    const Stencil stencil = bake(fan);
    for ([[maybe_unused]] auto step : state) {
      benchmark::DoNotOptimize(sandbox::measure_fidelity(stencil, fan, {}));
      benchmark::DoNotOptimize(sandbox::measure_fairness(stencil, {}));
    }
  });
  for (const bool all : {false, true}) {
    add(all ? "stencil-studio/error-map-all-facings" : "stencil-studio/error-map",
        [all](benchmark::State& state) {
          const Stencil stencil = bake(fan);
          for ([[maybe_unused]] auto step : state) {
            benchmark::DoNotOptimize(sandbox::map_errors(stencil, fan, {}, {.all_facings = all}));
          }
        });
  }
}

bool add_all() {
  for (const double reach : {40, 160, 640}) {
    for (const Shape& shape :
         {Shape::circle(reach), Shape::fan(reach, 90), Shape::rect(reach, 0.3 * reach)}) {
      add_contenders({shape, reach, 1600}, "sparse");
      add_contenders({shape, reach, 100}, "dense");
    }
  }
  add_studio();
  return true;
}

[[maybe_unused]] const bool added = add_all();

}  // namespace
}  // namespace hitgrid
