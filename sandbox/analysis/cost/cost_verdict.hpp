#pragma once

#include "analysis/cost/hit_counts.hpp"
#include "analysis/cost/tick_timer.hpp"

namespace hitgrid::sandbox {

/// The medians of some readings.
struct Cost {
  double ns_per_cast = 0;
  double index_ns = 0;  ///< The upkeep: to take in all agents once.
  double casts_ns = 0;

  double tick_ns() const { return index_ns + casts_ns; }
};

/// All 0 without readings.
Cost median_cost(std::span<const TickSample> samples);

/// Two costs whose ratio is no more than this are about the same.
inline constexpr double same_cost_ratio = 1.1;
/// Fewer pairs of readings say too little of their noise.
inline constexpr std::size_t least_pairs = 9;
inline constexpr std::size_t enough_pairs = 45;

enum class CostRank { too_little, unsure, cheaper, same, dearer };

/// "too little to time", "too noisy to tell", "cheaper", "the same", "dearer"
std::string_view name_of(CostRank rank);

/// How B's tick compares with A's.
struct CostVerdict {
  CostRank rank = CostRank::unsure;
  double ratio = 1;  ///< The median of B over A, and the interval that holds it 99 times in 100.
  double low = 1;
  double high = 1;
};

/// The two lists end with readings of the same rounds. Swapping them inverts the ratio and nothing else.
CostVerdict judge_cost(std::span<const TickSample> a, std::span<const TickSample> b);

/// One side of a comparison, and its answers against the hit rule.
struct JudgedRoutine {
  std::string_view name;
  HitCounts counts;
};

/// "stencil costs about the same a tick as exact, misses 14% and adds 17%."
std::string verdict_sentence(const JudgedRoutine& a, const JudgedRoutine& b, const CostVerdict& verdict);

}  // namespace hitgrid::sandbox
