#pragma once

#include <hitgrid/hits/detail/exact_search.hpp>
#include <hitgrid/hits/detail/grid_layout.hpp>
#include <hitgrid/hits/detail/targets.hpp>

/// The vector kernels of `exact`. They work in floats, and pass on whatever floats cannot decide.
namespace hitgrid::detail {

/// A grid's agents in the order of their cells, followed by `max_lanes` erased entries.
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
struct KernelOutput {
  Slot* sure;
  Slot* unsure;
};

/// A kernel writes whole vectors, at both ends.
inline constexpr std::size_t kernel_slack = 2 * max_lanes;

/// Between the two ends of `out` there must be room for the agents of the runs, `max_lanes` more for each
/// run, and `kernel_slack`.
using RunKernel = KernelOutput (*)(const ExactSearch& search, const Entries& entries,
                                   std::span<const Run> runs, KernelOutput out);

inline constexpr std::size_t casts_per_block = 32;
template <class Value>
using PerCast = std::array<Value, casts_per_block>;

/// The shapes of a block, measured in a grid's steps.
struct KernelShapes {
  PerCast<std::int32_t> origin_x, origin_y;
  PerCast<float> forward_x, forward_y, edge_x, edge_y;
  PerCast<float> radius, inner, middle, half_length, half_width, error;
  PerCast<Slot> caster;
};

/// Tests a whole vector of entries from each of `places`. In `out` there must be room for them all and
/// `kernel_slack`.
using PlannedKernel = KernelOutput (*)(const KernelShapes& shapes, std::size_t lane, const Entries& entries,
                                       std::span<const std::uint32_t> places, KernelOutput out);

/// The same, and it writes each sure hit's offset from the cast's origin, in units, from `x` and `y` on.
using OffsetsKernel = KernelOutput (*)(const KernelShapes& shapes, std::size_t lane, const Entries& entries,
                                       std::span<const std::uint32_t> places, KernelOutput out, float* x,
                                       float* y);

/// All slots of a small world, of which there are at least `max_lanes`.
struct FloatAgents {
  const float* positions;  ///< Each slot's x, which in an empty slot is not a number, then its y.
  const float* bodies;
  std::size_t count;
  Vec2 origin;  ///< The cast's, measured as the positions are.
  double max_body;
};

struct HitKernels {
  RunKernel general;
  /// A third fewer instructions, but only for a search of any reach that stands within the grid's bounds,
  /// where the runs ascend. It reads on past the end of a run.
  RunKernel fast;
  PlannedKernel planned;
  OffsetsKernel planned_with_offsets;
  /// In `out` there must be room for the slots in use and `kernel_slack`.
  KernelOutput (*without_grid)(const ExactSearch& search, const FloatAgents& agents, KernelOutput out);
};

/// By the kind of a footprint, in the widest instructions that the processor has.
const HitKernels* hit_kernels_for(bool bodies);

/// Closes up slots over the erased ones and the caster, and returns their new end. There must be `max_lanes`
/// to spare after them.
Slot* drop_erased(std::span<Slot> slots, Slot caster);

}  // namespace hitgrid::detail
