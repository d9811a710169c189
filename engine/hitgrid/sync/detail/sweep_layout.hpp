#pragma once

#include <bit>
#include <hitgrid/sync/detail/agent_positions.hpp>

namespace hitgrid::detail {

/// Two positions, each as the low 16 bits of its x and y in steps. The difference of two such numbers is
/// right when it is below 2^15 steps. Agents farther apart may seem close, which costs only an exact test.
struct PackedMove {
  std::uint32_t before;
  std::uint32_t now;
};

struct SweepPlace {
  PackedMove move;
  std::uint32_t x;  ///< Halfway through the move, in steps that wrap around.
  std::uint32_t y;
};

/// The one of some values that has this share of them below it, which is less than 1. It reorders them.
double quantile(std::span<double> values, double share);

/// What a sample says of the whole crowd. It affects only speed.
struct CrowdSample {
  Box bounds;
  Vec2 median;
  double long_move = 0;  ///< Along an axis. Few move farther in this tick.
};

CrowdSample sample_crowd(const AgentPositions& positions);

/// How a sweep measures the ground in whole steps, and cuts it into cells. Rows and columns wrap around, so
/// any world fits, and distant places may share a cell.
struct SweepLayout {
  static constexpr int row_shift = 12;
  /// Rounding moves a coordinate by at most 1/2 step, and the doubles by 1e7 * scale * 2^-53 < 0.012 more. So
  /// a distance is off by less than 2 * 0.512 * sqrt(2) < 1.45.
  static constexpr double distance_error = 1.5;
  static constexpr double body_error = 0.5;
  /// A halfway point is rounded down by up to 1/2 more: 2 * (0.512 + 0.5) along an axis.
  static constexpr double middle_error = 3;

  double scale = 1;         ///< Steps in a unit of length.
  double longest_walk = 0;  ///< Along an axis. It is at most half a row.
  int column_shift = row_shift;
  int column_bits = 0;
  std::uint32_t rows = 1;  ///< A power of two.
  /// Ground that is two rows smaller than the grid. Two agents on it are as close as their cells are.
  Box unwrapped;

  /// Two walkers who are within `reach` at either end of the tick are at most a row's height apart halfway.
  /// There are at least 4 rows, and each is at least 8 times as long as it is high.
  static SweepLayout plan(const CrowdSample& crowd, std::size_t agents, double reach);

  std::uint32_t columns() const { return 1U << column_bits; }
  std::uint32_t cell_count() const { return rows << column_bits; }

  /// False for an empty slot.
  bool walks(Vec2 before, Vec2 now) const {
    return (int{std::abs(now.x - before.x) <= longest_walk} &
            int{std::abs(now.y - before.y) <= longest_walk}) != 0;
  }

  bool is_unwrapped(Vec2 point) const {
    return (int{point.x >= unwrapped.min.x} & int{point.x <= unwrapped.max.x} &
            int{point.y >= unwrapped.min.y} & int{point.y <= unwrapped.max.y}) != 0;
  }

  std::uint32_t steps_of(double coordinate) const {
    // The sum has no bits left for a fraction, so its low bits are the nearest whole number.
    return static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(coordinate * scale + 0x1.8p52));
  }

  SweepPlace place_of(Vec2 before, Vec2 now) const {
    const std::uint32_t x0 = steps_of(before.x);
    const std::uint32_t y0 = steps_of(before.y);
    const std::uint32_t x1 = steps_of(now.x);
    const std::uint32_t y1 = steps_of(now.y);
    return {{(x0 & 0xFFFF) | y0 << 16, (x1 & 0xFFFF) | y1 << 16},
            x0 + static_cast<std::uint32_t>(static_cast<std::int32_t>(x1 - x0) >> 1),
            y0 + static_cast<std::uint32_t>(static_cast<std::int32_t>(y1 - y0) >> 1)};
  }

  std::uint32_t cell_of(const SweepPlace& place) const {
    return (place.y >> row_shift & (rows - 1)) << column_bits | (place.x >> column_shift & (columns() - 1));
  }
};

}  // namespace hitgrid::detail
