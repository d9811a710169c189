#include <algorithm>
#include <array>
#include <chrono>
#include <numeric>

#include "analysis/answers/log_sweep.hpp"
#include "analysis/cost/scoring.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr std::size_t rounds = 5;
constexpr std::size_t first_sample = 16;
/// How many times of a log are measured.
constexpr std::size_t moments = 24;

template <class Action>
double nanoseconds_of(const Action& action) {
  const auto start = std::chrono::steady_clock::now();
  action();
  return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
}

/// One from each of `count` equal parts. The place in a part varies, lest casts that repeat a pattern of
/// shapes fall in step with it.
template <class Value>
std::vector<Value> even_sample(std::span<const Value> values, std::size_t count) {
  std::vector<Value> sample(std::min(count, values.size()));
  for (std::size_t part = 0; part < sample.size(); ++part) {
    const std::size_t first = part * values.size() / sample.size();
    const std::size_t size = (part + 1) * values.size() / sample.size() - first;
    sample[part] = values[first + ((part * 0x9E37'79B9'7F4A'7C15) >> 32) % size];
  }
  return sample;
}

double time_casts(Solver& solver, std::span<const Cast> casts, double budget_ns) {
  const double round_ns = budget_ns / (2 * rounds);
  std::vector<Cast> sample;
  const auto query = [&] { solver.query(sample, {}, nullptr); };
  double pass_ns = 0;
  for (std::size_t count = first_sample; sample.size() < casts.size() && pass_ns < round_ns; count *= 4) {
    sample = even_sample(casts, count);
    query();  // Bakes stencils and grows buffers, which a running server has behind it.
    pass_ns = nanoseconds_of(query);
  }
  // Short batches are repeated, so that the clock's own cost does not count.
  const auto passes = static_cast<std::size_t>(std::clamp(round_ns / std::max(pass_ns, 1.0), 1.0, 1000.0));
  std::array<double, rounds> times{};
  for (double& time : times) {
    time = nanoseconds_of([&] {
      for (std::size_t pass = 0; pass < passes; ++pass) query();
    });
  }
  std::ranges::sort(times);
  return times[rounds / 2] / static_cast<double>(passes * sample.size());
}

double time_assign(Solver& solver, std::span<const Agent> agents) {
  const auto assign = [&] { solver.assign(arrays_of(agents), nullptr); };
  assign();
  return nanoseconds_of(assign);
}

/// Times a sample of the moments, each among the agents that it meets.
Cost moment_cost(const io::Encounter& log, Solver& solver, const CastGroup& group, double budget_ns) {
  std::vector<Slot> everyone(std::max(log.tracks.size(), log.agents.size()));
  std::iota(everyone.begin(), everyone.end(), Slot{0});
  const auto moment_of = [&](std::size_t cast) {
    return std::pair(log.tracks.empty() ? 0 : log.time_met(log.casts[cast]), log.casts[cast].map);
  };
  std::vector<std::size_t> order = group.casts;
  std::ranges::sort(order, {}, moment_of);
  // Moments are drawn by cast, so a busy one weighs as much as its casts.
  const std::vector<std::size_t> drawn = even_sample<std::size_t>(order, moments);
  const double share = 1 / static_cast<double>(drawn.size());
  Cost cost;
  Moment moment;
  for (const std::size_t cast : drawn) {
    moment.fill(log, std::ranges::equal_range(order, moment_of(cast), {}, moment_of), everyone);
    cost.index_ns += share * time_assign(solver, moment.agents);
    cost.ns_per_cast += share * time_casts(solver, moment.casts, budget_ns * share);
  }
  return cost;
}

}  // namespace

std::vector<Cost> measure_costs(const io::Encounter& encounter, const Routine& routine,
                                const BakeOptions& grid, std::span<const CastGroup> groups, double seconds) {
  const std::unique_ptr<Solver> solver = routine.start(grid);
  const double budget_ns = seconds * 1e9 / static_cast<double>(std::max<std::size_t>(groups.size(), 1));
  const double index_ns = time_assign(*solver, encounter.agents);
  std::vector<Cost> costs;
  for (const CastGroup& group : groups) {
    if (group.casts.empty()) {
      costs.push_back({0, index_ns});
    } else if (!encounter.tracks.empty()) {
      costs.push_back(moment_cost(encounter, *solver, group, budget_ns));
    } else if (!encounter.maps.empty()) {
      costs.push_back({moment_cost(encounter, *solver, group, budget_ns).ns_per_cast, index_ns});
    } else {
      std::vector<Cast> casts(group.casts.size());
      std::ranges::transform(group.casts, casts.begin(),
                             [&](std::size_t cast) { return encounter.casts[cast].cast; });
      costs.push_back({time_casts(*solver, casts, budget_ns), index_ns});
    }
  }
  return costs;
}

}  // namespace hitgrid::sandbox
