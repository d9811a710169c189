#include "analysis/cost/cost_verdict.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/profiler.hpp"

namespace hitgrid::sandbox {
namespace {

// Below either of these, a tick is mostly the fixed cost of two calls.
constexpr double least_agents_and_casts = 100;
constexpr double least_tick_ns = 500;

template <class Part>
double median_of(std::span<const TickSample> samples, Part part) {
  std::vector<double> values(samples.size());
  std::ranges::transform(samples, values.begin(), std::identity{}, part);
  return std::max(0.0, percentile(std::move(values), 0.5));
}

std::string cost_words(const CostVerdict& verdict, std::string_view other) {
  // To the nearest 5%, since the readings support no more.
  const double percent = 5 * std::round(20 * std::abs(verdict.ratio - 1));
  if (verdict.rank == CostRank::same) return fmt::format("about the same a tick as {}", other);
  if (verdict.ratio >= 2) {
    return fmt::format("about {:.{}f} times as much a tick as {}", verdict.ratio, verdict.ratio < 10 ? 1 : 0,
                       other);
  }
  if (verdict.ratio < 0.1)
    return fmt::format("about 1/{:.0f} as much a tick as {}", 1 / verdict.ratio, other);
  return fmt::format("about {}% {} a tick than {}", percent, verdict.ratio > 1 ? "more" : "less", other);
}

std::string error_words(const HitCounts& counts) {
  const auto share = [&](std::uint64_t wrong) -> std::string {
    if (wrong == 0) return "none";
    if (counts.true_hits() == 0) return "some";
    const double percent = 100 * static_cast<double>(wrong) / static_cast<double>(counts.true_hits());
    return percent < 1 ? "under 1%" : fmt::format("{:.0f}%", percent);
  };
  if (counts.right()) return "makes no mistakes";
  return fmt::format("misses {} and adds {}", share(counts.missed), share(counts.extra));
}

}  // namespace

Cost median_cost(std::span<const TickSample> samples) {
  Cost cost{median_of(samples, &TickSample::ns_per_cast), median_of(samples, &TickSample::upkeep_ns),
            median_of(samples, &TickSample::casts_ns)};
  // Medians do not add up, so the larger part makes up the difference to that of the whole tick.
  double& larger = cost.index_ns > cost.casts_ns ? cost.index_ns : cost.casts_ns;
  larger = std::max(0.0, larger + median_of(samples, &TickSample::tick_ns) - cost.tick_ns());
  return cost;
}

std::string_view name_of(CostRank rank) {
  constexpr std::array names{"too little to time", "too noisy to tell", "cheaper", "the same", "dearer"};
  return names.at(static_cast<std::size_t>(rank));
}

CostVerdict judge_cost(std::span<const TickSample> a, std::span<const TickSample> b) {
  const std::size_t count = std::min(a.size(), b.size());
  if (count == 0) return {};
  a = a.last(count);
  b = b.last(count);
  if (a.back().casts == 0 || a.back().agents + a.back().casts < least_agents_and_casts ||
      std::max(median_of(a, &TickSample::tick_ns), median_of(b, &TickSample::tick_ns)) < least_tick_ns) {
    return {CostRank::too_little};
  }
  // A ratio within one round cancels whatever slowed both, such as a lower clock speed.
  std::vector<double> logs(count);
  for (std::size_t round = 0; round < count; ++round) {
    logs[round] = std::log(std::max(b[round].tick_ns(), 1.0)) - std::log(std::max(a[round].tick_ns(), 1.0));
  }
  std::ranges::sort(logs);
  // Of n readings, the number below the true median is binomial with a deviation of sqrt(n) / 2. So 99 times
  // in 100 it lies within 2.58 sqrt(n) / 2 ranks of the middle, whatever the noise looks like.
  const auto size = static_cast<double>(count);
  const auto outside = static_cast<std::size_t>(std::max(0.0, (size - 1) / 2 - 1.29 * std::sqrt(size)));
  const double middle = (logs[(count - 1) / 2] + logs[count / 2]) / 2;
  const double low = logs[outside];
  const double high = logs[count - 1 - outside];
  CostVerdict verdict{CostRank::unsure, std::exp(middle), std::exp(low), std::exp(high)};
  if (count < least_pairs) return verdict;
  const double margin = std::log(same_cost_ratio);
  if (middle > margin && low > 0) verdict.rank = CostRank::dearer;
  if (middle < -margin && high < 0) verdict.rank = CostRank::cheaper;
  if (std::abs(middle) <= margin && std::max(-low, high) <= 2 * margin) verdict.rank = CostRank::same;
  return verdict;
}

std::string verdict_sentence(const JudgedRoutine& a, const JudgedRoutine& b, const CostVerdict& verdict) {
  const std::string errors = error_words(b.counts);
  std::string words;
  if (verdict.rank == CostRank::too_little || verdict.rank == CostRank::unsure) {
    words = fmt::format("{} {}; {}", b.name, errors,
                        verdict.rank == CostRank::unsure ? "the timings are too noisy to compare"
                                                         : "there is too little here to time");
  } else {
    words = fmt::format("{} costs {}, {}{}", b.name, cost_words(verdict, a.name),
                        b.counts.right() ? "and " : "", errors);
  }
  if (!a.counts.right() && a.name != b.name) words += fmt::format("; {} {}", a.name, error_words(a.counts));
  return words + ".";
}

}  // namespace hitgrid::sandbox
