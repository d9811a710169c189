#pragma once

#include <compare>
#include <cstdint>
#include <hitgrid/geometry/vec2.hpp>

namespace hitgrid {

/// Cells need be neither square nor whole.
struct CellSize {
  double width = 20;
  double height = 20;

  friend constexpr bool operator==(CellSize, CellSize) = default;
};

/// A column and a row, or the difference of two.
struct Cell {
  std::int64_t x = 0;
  std::int64_t y = 0;

  friend constexpr auto operator<=>(Cell, Cell) = default;
};

/// Below this, the cells of far coordinates have numbers that a double cannot tell apart.
inline constexpr double min_cell_side = 1e-8;

constexpr Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
constexpr Cell operator-(Cell a, Cell b) { return {a.x - b.x, a.y - b.y}; }

/// Rounds down, so x = -0.5 is in column -1.
inline Cell cell_of(Vec2 point, CellSize size) {
  return {static_cast<std::int64_t>(std::floor(point.x / size.width)),
          static_cast<std::int64_t>(std::floor(point.y / size.height))};
}

constexpr Vec2 centre_of(Cell cell, CellSize size) {
  return {(static_cast<double>(cell.x) + 0.5) * size.width,
          (static_cast<double>(cell.y) + 0.5) * size.height};
}

constexpr Box box_of(Cell cell, CellSize size) {
  return {{static_cast<double>(cell.x) * size.width, static_cast<double>(cell.y) * size.height},
          {static_cast<double>(cell.x + 1) * size.width, static_cast<double>(cell.y + 1) * size.height}};
}

/// Throws InputError unless both sides are within the limits.
void validate(CellSize size);

}  // namespace hitgrid
