#pragma once

#include <hitgrid/hits/detail/buckets.hpp>
#include <hitgrid/hits/detail/hit_kernels.hpp>

/// What `Outline` and `RowClipper` do for one cast, done for a vector of casts at once.
namespace hitgrid::detail {

/// A grid that holds every agent, does not wrap and has had no entry erased.
struct WholeGrid {
  const GridLayout* layout;
  const Buckets* buckets;
  const Entries* entries;
  const Sieve* sieves;
};

/// Casts as they come, with lengths in units and angles in 2^32 to the turn.
struct CastColumns {
  static constexpr std::int32_t left_out = -1;

  EachCast<std::int32_t> kind;  ///< That of its outline, or `left_out`.
  EachCast<std::uint32_t> facing, half_angle;
  EachCast<float> radius, inner, length, back, width;
};

/// Where each cast's vectors of agents begin.
struct Places {
  /// Casts with more rows or vectors are left out: their planning is a small part of their cost.
  static constexpr std::size_t most_rows = 16;
  static constexpr std::size_t most_a_cast = 256;

  EachCast<std::uint32_t> first, count, cells, agents;
  std::array<std::uint32_t, volley_size * most_a_cast + max_lanes> all;
};

/// Completes `figures`, whose origins must be set, and fills `places`. It may leave out more casts; whether
/// it does depends on no other cast.
void plan_volley(const WholeGrid& grid, CastColumns& casts, Figures& figures, Places& places);

}  // namespace hitgrid::detail
