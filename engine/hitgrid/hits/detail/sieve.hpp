#pragma once

#include <hitgrid/hits/detail/exact_search.hpp>
#include <hitgrid/hits/detail/grid_layout.hpp>

/// The vector kernels of `exact`. They work in floats, and pass on whatever floats cannot decide.
namespace hitgrid::detail {

/// A grid's agents in the order of their cells, each array with `max_lanes` to spare.
struct Entries {
  const std::uint32_t* x = nullptr;
  const std::uint32_t* y = nullptr;
  const float* body = nullptr;
  const Slot* slots = nullptr;
  Vec2 corner;
  double scale = 1;
  double max_body = 0;
};

struct Run {
  std::uint32_t begin;
  std::uint32_t end;
};

/// Sure hits grow upwards from `sure`, and agents too near the border to tell grow downwards from `unsure`.
struct Sifted {
  Slot* sure;
  Slot* unsure;
};

/// How far ahead of its hits a kernel prefetches.
inline constexpr std::size_t sift_slack = 256;

/// Between the two ends of `out` there must be room for the agents of the runs, `max_lanes` more for each
/// run, and `sift_slack`.
using Sift = Sifted (*)(const ExactSearch& search, const Entries& entries, std::span<const Run> runs,
                        Sifted out);

struct Sieve {
  Sift careful;
  /// A third fewer instructions, but only for a search of any reach that stands within the grid's bounds,
  /// where the runs ascend and no entry is erased. It reads on past the end of a run, so `max_lanes` of true
  /// entries must follow the last.
  Sift lean;
};

/// By the kind of an outline, in the widest instructions that the processor has.
const Sieve* sieves_for(bool bodies);

/// Closes up slots over the erased ones and the caster, and returns their new end. There must be `max_lanes`
/// to spare after them.
Slot* drop_erased(std::span<Slot> slots, Slot caster);

}  // namespace hitgrid::detail
