#pragma once

#include <hitgrid/hits/detail/members.hpp>

namespace hitgrid::detail {

/// A position in whole steps from a grid's corner. Unlike a float it is as fine at one end of the world as at
/// the other, differences are exact, and its cell is a shift away.
struct Steps {
  std::uint32_t x = 0;
  std::uint32_t y = 0;
};

/// How `exact` cuts the ground into cells. Where that would take far more cells than there are agents, the
/// rows and columns wrap around, and distant places share a cell.
struct GridLayout {
  static constexpr double most_steps = 1 << 30;
  static constexpr std::uint32_t unwrapped = 0xFFFF'FFFF;

  Box bounds;
  bool partial = false;  ///< Some members stand outside the bounds, and belong in another grid.
  double scale = 1;      ///< Steps in a unit of length.
  Steps last;            ///< The far corner.
  int shift_x = 0;
  int shift_y = 0;
  std::uint32_t columns = 1;
  std::uint32_t rows = 1;
  std::uint32_t mask_x = unwrapped;
  std::uint32_t mask_y = unwrapped;

  bool wraps() const { return (mask_x & mask_y) != unwrapped; }
  std::uint32_t cell_count() const { return columns * rows; }
  CellSize cell_size() const { return {(1U << shift_x) / scale, (1U << shift_y) / scale}; }

  /// The point must be within the bounds.
  Steps steps_of(Vec2 point) const {
    return {static_cast<std::uint32_t>(static_cast<std::int32_t>((point.x - bounds.min.x) * scale)),
            static_cast<std::uint32_t>(static_cast<std::int32_t>((point.y - bounds.min.y) * scale))};
  }
  std::uint32_t cell_of(Steps steps) const {
    return (steps.y >> shift_y & mask_y) * columns + (steps.x >> shift_x & mask_x);
  }
};

struct GridPlan {
  GridLayout layout;
  /// Larger bodies would widen every query, and so belong in a grid of their own.
  double body_limit = 0;
};

/// Looks at a sample of the members, of which at least one must be in use.
GridPlan plan_grid(const Members& members);

}  // namespace hitgrid::detail
