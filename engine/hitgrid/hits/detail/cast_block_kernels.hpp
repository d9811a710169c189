#pragma once

#include <hitgrid/hits/detail/buckets.hpp>
#include <hitgrid/hits/detail/hit_kernels.hpp>

/// What `Footprint` and `RowClipper` do for one cast, done for a vector of casts at once.
namespace hitgrid::detail {

/// A grid that holds every agent, does not wrap and has had no entry erased.
struct SingleGrid {
  const GridLayout* layout;
  const Buckets* buckets;
  const Entries* entries;
  const HitKernels* kernels;
};

/// Casts as they come, with lengths in units and angles in 2^32 to the turn.
struct CastColumns {
  static constexpr std::int32_t left_out = -1;

  PerCast<std::int32_t> kind;  ///< That of its footprint, or `left_out`.
  PerCast<std::uint32_t> facing, half_angle;
  PerCast<float> radius, inner, length, back, width;
};

/// Where each cast's vectors of agents begin.
struct VectorStarts {
  /// Casts with more rows or vectors are left out: their planning is a small part of their cost.
  static constexpr std::size_t most_rows = 16;
  static constexpr std::size_t max_per_cast = 256;

  PerCast<std::uint32_t> first, count, cells, agents;
  std::array<std::uint32_t, casts_per_block * max_per_cast + max_lanes> all;
};

/// Completes `shapes`, whose origins must be set, and fills `places`. It may leave out more casts; whether
/// it does depends on no other cast.
void plan_block(const SingleGrid& grid, CastColumns& casts, KernelShapes& shapes, VectorStarts& places);

}  // namespace hitgrid::detail
