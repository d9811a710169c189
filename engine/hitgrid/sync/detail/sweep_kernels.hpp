#pragma once

#include <functional>
#include <hitgrid/sync/detail/sweep_layout.hpp>
#include <hitgrid/sync/detail/tag.hpp>

/// Each kernel finds the pairs whose sight may have changed: those that are neither surely within the inner
/// edge of the view at both ends of the tick, nor surely beyond its outer edge at both. Unless both walk, it
/// finds all that may be within the outer edge. No pair is found twice with the same tags.
namespace hitgrid::detail {

/// Agents in the order of their cells. Each array has `max_lanes` to spare.
struct SweepTable {
  SweepLayout layout;
  const std::uint32_t* starts = nullptr;  ///< By cell, and one more.
  const std::uint32_t* before = nullptr;
  const std::uint32_t* now = nullptr;
  const Tag* tags = nullptr;
  const std::uint32_t* bodies = nullptr;  ///< In steps. Null if all are 0.
};

/// One observer's search, in steps, with the rounding allowed for.
struct SweepSearch {
  /// A packed distance holds up to 2^15, less two walks of half a row and a body of a whole one.
  static constexpr std::int32_t most_outer = 23'000;

  SweepPlace place;
  std::int32_t inner;
  std::int32_t outer;   ///< If above `most_outer`, all in the cells are found.
  std::uint32_t reach;  ///< From `place` to the farthest cell that matters.
  Tag tag;
};

/// Takes the pairs, some hundreds at a time.
using PairSink = std::function<void(std::span<const TagPair>)>;

/// Among the agents of the table. `outer` is at most the reach for which it was laid out.
void sweep_mutual(const SweepTable& table, double inner, double outer, const PairSink& sink);
/// Between each search, which comes first in its pairs, and the agents of the table.
void sweep_searches(const SweepTable& table, std::span<const SweepSearch> searches, const PairSink& sink);

}  // namespace hitgrid::detail
