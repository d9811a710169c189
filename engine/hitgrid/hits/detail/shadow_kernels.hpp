#pragma once

#include <array>
#include <hitgrid/hits/detail/agent_store.hpp>
#include <hitgrid/hits/detail/targets.hpp>
#include <span>

/// The vector kernels of sight. They work in floats, and pass on whatever floats cannot decide.
namespace hitgrid::detail {

/// Some hits' positions less the eye's. Both arrays are filled up to a whole vector.
struct EyeOffsets {
  static constexpr std::size_t most = 512;

  alignas(64) std::array<float, most + max_lanes> x;
  alignas(64) std::array<float, most + max_lanes> y;
  Box bounds;  ///< Around them and the eye.
};

/// The ground behind one edge: where three linear functions of the offset are all positive. Each is scaled by
/// its error, so a point is surely hidden if the least is above 1, and surely not if it is below -1.
struct Shadow {
  float right_x, right_y;
  float left_x, left_y;
  float behind_x, behind_y, behind;
};

/// There must be 1 to `EyeOffsets::most` slots.
void find_eye_offsets(const AgentStore& agents, std::span<const Slot> slots, Vec2 eye, EyeOffsets& offsets);

struct SortedBySight {
  Slot* seen;
  Slot* unsure;
};

/// Appends each slot that no shadow surely hides to one of the two lists. `out.seen` may be where `slots`
/// starts, or before. All three need `max_lanes` to spare.
SortedBySight sort_by_sight(std::span<const Slot> slots, const EyeOffsets& offsets,
                            std::span<const Shadow> shadows, SortedBySight out);

}  // namespace hitgrid::detail
