#pragma once

#include <cstdint>
#include <hitgrid/geometry/limits.hpp>
#include <hitgrid/geometry/shape.hpp>
#include <span>

namespace hitgrid::detail {

/// A shape in floats, measured in a grid's steps.
struct Sieve {
  ShapeKind kind;
  /// An agent's offset is its whole steps less the origin's, which is exact, less the rest.
  std::int32_t origin_x, origin_y;
  float rest_x, rest_y;
  float forward_x, forward_y;
  float edge_x, edge_y;
  float radius, inner;
  /// A rect, or one arm of a cross: how far ahead its middle is, and half its sides.
  float middle, half_length, half_width;
  /// No distance near the border is wrong by this much, the tolerance included.
  float error;
  /// Where it is above 0, agents that stand farther away may be dropped.
  float clip;
  Slot caster;
};

/// A grid's agents in the order of their cells, each array with `max_lanes` to spare.
struct Entries {
  const std::uint32_t* x;
  const std::uint32_t* y;
  const float* body;  ///< Null where all are points.
  const Slot* slots;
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

/// Tests the runs in the widest instructions that the processor has. Between the two ends of `out` there must
/// be room for every agent in them, and `max_lanes` more.
Sifted sift(const Sieve& sieve, const Entries& entries, std::span<const Run> runs, Sifted out);

/// Closes up slots over the erased ones and the caster, and returns their new end. There must be `max_lanes`
/// to spare after them.
Slot* drop_erased(std::span<Slot> slots, Slot caster);

}  // namespace hitgrid::detail
