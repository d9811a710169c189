#pragma once

#include <hitgrid/hits/detail/exact_search.hpp>
#include <hitgrid/hits/detail/grid_layout.hpp>
#include <hitgrid/hits/detail/targets.hpp>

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

/// A kernel writes whole vectors, at both ends.
inline constexpr std::size_t sift_slack = 2 * max_lanes;

/// Between the two ends of `out` there must be room for the agents of the runs, `max_lanes` more for each
/// run, and `sift_slack`.
using Sift = Sifted (*)(const ExactSearch& search, const Entries& entries, std::span<const Run> runs,
                        Sifted out);

inline constexpr std::size_t volley_size = 32;
template <class Value>
using EachCast = std::array<Value, volley_size>;

/// The shapes of a volley, measured in a grid's steps.
struct Figures {
  EachCast<std::int32_t> origin_x, origin_y;
  EachCast<float> forward_x, forward_y, edge_x, edge_y;
  EachCast<float> radius, inner, middle, half_length, half_width, error;
  EachCast<Slot> caster;
};

/// Tests a whole vector of true entries from each of `places`. In `out` there must be room for them all and
/// `sift_slack`.
using SiftPlaces = Sifted (*)(const Figures& figures, std::size_t lane, const Entries& entries,
                              std::span<const std::uint32_t> places, Sifted out);

struct Sieve {
  Sift careful;
  /// A third fewer instructions, but only for a search of any reach that stands within the grid's bounds,
  /// where the runs ascend and no entry is erased. It reads on past the end of a run, so `max_lanes` of true
  /// entries must follow the last.
  Sift lean;
  SiftPlaces planned;
};

/// By the kind of an outline, in the widest instructions that the processor has.
const Sieve* sieves_for(bool bodies);

/// Closes up slots over the erased ones and the caster, and returns their new end. There must be `max_lanes`
/// to spare after them.
Slot* drop_erased(std::span<Slot> slots, Slot caster);

}  // namespace hitgrid::detail
