#pragma once

#include <array>
#include <hitgrid/geometry/detail/edge.hpp>
#include <hitgrid/hits/detail/agent_store.hpp>
#include <hitgrid/hits/detail/eye_offsets.hpp>
#include <hitgrid/walls/tile_grid.hpp>
#include <span>

/// The vector kernels of sight. They work in floats, and pass on whatever floats cannot decide.
namespace hitgrid::detail {

/// The ground behind each edge: where three linear functions of the offset are all positive. Each is scaled
/// by its error, so a point is surely hidden if the least is above 1, and surely not if it is below -1.
struct Shadows {
  /// Past this many edges, walking each line is faster.
  static constexpr std::size_t most = 256;
  using Each = std::array<float, most + max_lanes>;

  Each right_x, right_y;
  Each left_x, left_y;
  Each behind_x, behind_y, behind;
  std::size_t count = 0;
};

/// Where some hits stand, measured from the eye.
struct HitExtent {
  Box box;       ///< Around them and the eye, with room for the errors.
  double reach;  ///< No offset has a greater |x| + |y|.
  double error;  ///< Floats lose less than this times |a| + |b| of a function a x + b y + c of an offset.

  explicit HitExtent(const EyeOffsets& offsets) {
    const Box& bounds = offsets.bounds;
    reach = std::max(-bounds.min.x, bounds.max.x) + std::max(-bounds.min.y, bounds.max.y) + 2 * offsets.step +
            tolerance;
    // In roundings of 2^-24: at most 3 for the offset, 7 for a coefficient, and 3 for the products and sums.
    error = 0x1p-20 * reach + 1.5 * offsets.step;
    box = bounds.grown(error + 2 * safe_distance);
  }
};

/// There must be 1 to `EyeOffsets::most` slots.
void find_eye_offsets(const AgentStore& agents, std::span<const Slot> slots, Vec2 eye, EyeOffsets& offsets);

/// Adds the shadows of the grid's faces, a vector of rows or columns at a time. It fails, and adds none, if
/// there are too many, or unless the eye stands in an open tile and clear of its borders.
bool add_face_shadows(const TileGrid& grid, Vec2 eye, const HitExtent& extent, Shadows& shadows);

struct SortedBySight {
  Slot* seen;
  Slot* unsure;
};

/// Appends each slot that no shadow surely hides to one of the two lists. `out.seen` may be where `slots`
/// starts, or before. All three need `max_lanes` to spare.
SortedBySight sort_by_sight(std::span<const Slot> slots, const EyeOffsets& offsets, const Shadows& shadows,
                            SortedBySight out);

}  // namespace hitgrid::detail
