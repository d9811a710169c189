#pragma once

#include <functional>
#include <hitgrid/sync/detail/looks.hpp>
#include <hitgrid/sync/detail/sweep_layout.hpp>
#include <hitgrid/sync/detail/tag.hpp>

/// Each kernel finds the pairs whose sight may have changed: those that are neither surely within the inner
/// edge of the view at both ends of the tick, nor surely beyond its outer edge at both. Unless both walk, it
/// finds all that may be within the outer edge. No pair is found twice with the same tags.
namespace hitgrid::detail {

/// Agents in the order of their cells. Each array has twice `max_lanes` to spare. For one who does not walk,
/// the other end of the tick is 2^15 steps away along x, so that it seems to cross the edge of every view
/// that it is in.
struct SweepTable {
  SweepLayout layout;
  const std::uint32_t* starts = nullptr;  ///< By cell, and one more.
  const std::uint32_t* before = nullptr;
  const std::uint32_t* now = nullptr;
  const Tag* tags = nullptr;
  /// Both are null if all agents look as `Looks{}` does. Bodies are in steps.
  const std::uint32_t* bodies = nullptr;
  const std::uint32_t* layers = nullptr;
};

/// One observer's search, in steps.
struct SweepSearch {
  /// A packed distance holds up to 2^15, less two walks of half a row and a body of a whole one.
  static constexpr float most_outer = 23'000;
  /// Up to here, one who does not walk is surely outside at its other end: 2 * (most_inner + body) + walk <
  /// 2^15.
  static constexpr float most_inner = 11'000;

  PackedMove move;
  std::uint32_t x;  ///< Halfway through the move.
  std::uint32_t y;
  std::uint32_t reach;  ///< From there to the farthest cell that matters.
  float inner;
  float outer;
  /// The same two, as whole numbers and wider by the error. For a table without looks they are squared. Past
  /// `most_outer` they are 0, and all in the cells are found.
  std::int32_t least;
  std::int32_t most;
  Tag tag;
  LayerTest layers;
};

/// Takes the pairs, some hundreds at a time.
using PairSink = std::function<void(const FoundPairs&)>;

/// Among the agents of the table. `outer` is at most the reach for which it was laid out.
void find_mutual_pairs(const SweepTable& table, double inner, double outer, const PairSink& sink);
/// Between each search, which comes first in its pairs, and the agents of the table.
void find_searched_pairs(const SweepTable& table, std::span<const SweepSearch> searches,
                         const PairSink& sink);

}  // namespace hitgrid::detail
