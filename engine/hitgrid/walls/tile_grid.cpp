#include <array>
#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/walls/detail/tile_lines.hpp>
#include <hitgrid/walls/tile_grid.hpp>

namespace hitgrid {

TileGrid::Bitmap::Bitmap(std::int64_t line_count, std::int64_t length)
    : lines(line_count), stride((length + 63) / 64 + 1), words(lines * stride) {}

void TileGrid::Bitmap::set(std::int64_t line, std::int64_t place, bool solid) {
  std::uint64_t& word = words[line * stride + (place >> 6)];
  const std::uint64_t bit = std::uint64_t{1} << (place & 63);
  word = solid ? word | bit : word & ~bit;
}

TileGrid::TileGrid(std::int64_t columns, std::int64_t rows, CellSize tile, Vec2 origin)
    : columns_(columns), rows_(rows), tile_(tile) {
  if (std::min(columns, rows) < 0 || std::max(columns, rows) > max_tile_grid_side) {
    throw InputError("the grid has " + std::to_string(columns) + " by " + std::to_string(rows) +
                     " tiles, but the limit is 16,384 by 16,384");
  }
  for (const double side : {tile.width, tile.height}) {
    check_positive("a tile's side", side);
    if (side < min_tile_side)
      throw InputError("a tile's side is " + to_text(side) + ", but the least is 0.01");
  }
  move_to(origin);
  by_row_ = Bitmap(rows, columns);
  by_column_ = Bitmap(columns, rows);
}

void TileGrid::move_to(Vec2 origin) {
  check_point("the grid's origin", origin);
  check_point("the grid's far corner", origin + hitgrid::box_of({columns_, rows_}, tile_).min);
  origin_ = origin;
}

void TileGrid::set(Cell tile, bool solid) {
  if (!holds(tile)) {
    throw InputError("the tile (" + std::to_string(tile.x) + ", " + std::to_string(tile.y) +
                     ") is outside the grid");
  }
  by_row_.set(tile.y, tile.x, solid);
  by_column_.set(tile.x, tile.y, solid);
}

std::size_t TileGrid::memory_bytes() const {
  return (by_row_.words.capacity() + by_column_.words.capacity()) * sizeof(std::uint64_t);
}

std::span<const std::string_view> tile_line_names() {
  static constexpr std::array<std::string_view, 4> names{"exact", "centres", "bresenham", "floor"};
  return names;
}

std::vector<Cell> tiles_on_line(const TileGrid& grid, Vec2 from, Vec2 to, TileLine rule) {
  check_point("the line's start", from);
  check_point("the line's end", to);
  std::vector<Cell> tiles;
  const auto add = [&](Cell tile) {
    tiles.push_back(tile);
    return true;
  };
  if (detail::is_stepped(rule)) {
    detail::for_each_step(grid, {from, to}, rule, add);
  } else {
    detail::for_each_tile_near(grid, detail::line_under(rule, grid, {from, to}), add);
  }
  return tiles;
}

}  // namespace hitgrid
