#pragma once

#include <hitgrid/geometry/random.hpp>
#include <hitgrid/walls/walls.hpp>

namespace hitgrid::test {

/// Tiles of 1 from the origin, `#` being solid.
inline Wall grid_from_rows(const std::vector<std::string_view>& rows) {
  TileGrid grid(std::ssize(rows.front()), std::ssize(rows), {1, 1});
  for (Cell tile; tile.y < grid.rows(); ++tile.y) {
    for (tile.x = 0; tile.x < grid.columns(); ++tile.x) grid.set(tile, rows[tile.y][tile.x] == '#');
  }
  return Wall::grid(grid);
}

/// Whole numbers, over the ground of `lattice_walls` and a little past it.
inline Vec2 lattice_point(Random& random, Vec2 corner) {
  return corner + Vec2{random.whole(-2, 22) * 1.0, random.whole(-2, 22) * 1.0};
}

/// Walls of every kind with whole coordinates, so that lines often graze them.
inline std::vector<Wall> lattice_walls(Random& random, Vec2 corner) {
  TileGrid grid(10, 20, {2, 1}, corner);
  for (int count = random.whole(0, 40); count > 0; --count)
    grid.set({random.whole(0, 9), random.whole(0, 19)}, true);
  std::vector<Wall> walls{Wall::grid(grid)};
  for (int count = random.whole(0, 8); count > 0; --count) {
    const Vec2 from = lattice_point(random, corner);
    const Vec2 run{random.whole(1, 5) * 1.0, random.whole(-3, 3) * 1.0};
    walls.push_back(count % 3 == 0 ? Wall::polygon({from, from + run, from + left_of(run)})
                                   : Wall::segment(from, from + (count % 2 == 0 ? run : left_of(run))));
  }
  return walls;
}

}  // namespace hitgrid::test
