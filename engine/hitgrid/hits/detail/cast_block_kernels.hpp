#pragma once

#include <hitgrid/hits/detail/buckets.hpp>
#include <hitgrid/hits/detail/hit_kernels.hpp>

/// What `Footprint` and `RowClipper` do for one cast, done for a vector of casts at once.
namespace hitgrid::detail {

/// A grid that does not wrap.
struct BlockGrid {
  const GridLayout* layout;
  const Buckets* buckets;
  const Entries* entries;
  const HitKernels* kernels;
};

/// Casts as they come, with lengths in units and angles in 2^32 to the turn.
struct CastColumns {
  static constexpr std::int32_t left_out = -1;

  PerCast<std::int32_t> kind;  ///< That of its footprint, or `left_out`.
  PerCast<double> x, y;
  PerCast<float> outer;            ///< The radius, or a rect's or a cross's length.
  PerCast<float> inner;            ///< The inner radius, or a rect's back. Without either, anything.
  PerCast<std::uint32_t> breadth;  ///< A fan's half angle, or the bits of a width as a float.
  PerCast<std::uint32_t> facing;
  PerCast<Slot> caster;  ///< At most `max_count`.
};

/// Where the casts' vectors of agents begin, in all grids.
struct VectorStarts {
  /// Casts with more rows or vectors are left out: their planning is a small part of their cost.
  static constexpr std::size_t most_rows = 16;
  static constexpr std::size_t max_per_cast = 256;

  PerCast<std::uint32_t> vectors, cells, agents;  ///< Sums over the grids.
  std::uint32_t used;
  std::array<std::uint32_t, casts_per_block * max_per_cast + max_lanes> all;
};

/// What the casts do in one grid.
struct BlockPlan {
  /// No cast that is planned reaches this many steps. So an origin that lies farther outside a grid may be
  /// moved to this distance, where no sum overflows.
  static constexpr std::int32_t most_reach = 1 << 29;

  KernelShapes shapes;
  PerCast<float> left, right, bottom, top;  ///< A box around the hits, in steps from the origin.
  PerCast<std::uint32_t> first, count;      ///< Among the `VectorStarts`.
};

/// Fills `plan` and adds to `places`. It may leave out more casts; whether it
/// does depends on no other cast.
void plan_block(const BlockGrid& grid, CastColumns& casts, BlockPlan& plan, VectorStarts& places);

}  // namespace hitgrid::detail
