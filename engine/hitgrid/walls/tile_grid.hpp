#pragma once

#include <cstddef>
#include <cstdint>
#include <hitgrid/geometry/cell.hpp>
#include <hitgrid/geometry/limits.hpp>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace hitgrid {

inline constexpr std::int64_t max_tile_grid_side = 16'384;
/// With smaller tiles, a tile line across the world would overflow 64 bits.
inline constexpr double min_tile_side = 0.01;

namespace detail {
struct TileLines;
}

/// A rectangle of tiles, each solid or open. Everything outside it is open.
class TileGrid {
 public:
  TileGrid() = default;
  /// All open. `origin` is the least corner of tile (0, 0). Throws InputError for a value past the limits.
  TileGrid(std::int64_t columns, std::int64_t rows, CellSize tile, Vec2 origin = {});

  /// Throws InputError for a tile outside the grid.
  void set(Cell tile, bool solid);
  bool solid(Cell tile) const { return holds(tile) && (row_bits(tile.y, tile.x) & 1) != 0; }
  bool holds(Cell tile) const { return tile.x >= 0 && tile.y >= 0 && tile.x < columns_ && tile.y < rows_; }

  /// Bit i says whether the tile `first + i` of that row or column is solid. Any row or column may be asked
  /// for, but `first` must lie within the grid.
  std::uint64_t row_bits(std::int64_t row, std::int64_t first) const { return by_row_.window(row, first); }
  std::uint64_t column_bits(std::int64_t column, std::int64_t first) const {
    return by_column_.window(column, first);
  }

  Cell tile_at(Vec2 point) const { return cell_of(point - origin_, tile_); }
  Box box_of(Cell tile) const {
    const Box box = hitgrid::box_of(tile, tile_);
    return {origin_ + box.min, origin_ + box.max};
  }
  Box bounds() const { return {origin_, box_of({columns_, rows_}).min}; }

  std::int64_t columns() const { return columns_; }
  std::int64_t rows() const { return rows_; }
  CellSize tile() const { return tile_; }
  Vec2 origin() const { return origin_; }
  /// Throws InputError if that takes the grid past the limits.
  void move_to(Vec2 origin);
  std::size_t memory_bytes() const;

  friend bool operator==(const TileGrid&, const TileGrid&) = default;

 private:
  friend struct detail::TileLines;

  struct Bitmap {
    std::int64_t lines = 0;
    std::int64_t stride = 0;  // In words, with one to spare for a window that starts in the last.
    std::vector<std::uint64_t> words;

    Bitmap() = default;
    Bitmap(std::int64_t line_count, std::int64_t length);
    void set(std::int64_t line, std::int64_t place, bool solid);
    std::uint64_t window(std::int64_t line, std::int64_t first) const {
      if (line < 0 || line >= lines) return 0;
      const std::uint64_t* word = words.data() + line * stride + (first >> 6);
      return word[0] >> (first & 63) | word[1] << 1 << (63 - (first & 63));
    }
    friend bool operator==(const Bitmap&, const Bitmap&) = default;
  };

  std::int64_t columns_ = 0;
  std::int64_t rows_ = 0;
  CellSize tile_;
  Vec2 origin_;
  // Both ways, so that the faces along a row or along a column come from a few words.
  Bitmap by_row_;
  Bitmap by_column_;
};

/// How a line is tested against a grid. All but `exact` see only the tiles that hold its two ends.
enum class TileLine {
  exact,      ///< The rule of sight.
  centres,    ///< The rule of sight between the two tiles' centres.
  bresenham,  ///< One tile in each step, the nearest. It is not mutual.
  floor,      ///< One tile in each step from the left end, rounded down.
};

/// In the order of `TileLine`.
std::span<const std::string_view> tile_line_names();

/// The grid's tiles that decide the line, in the order in which the rule visits them, for display.
std::vector<Cell> tiles_on_line(const TileGrid& grid, Vec2 from, Vec2 to, TileLine rule);

}  // namespace hitgrid
