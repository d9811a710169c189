#include "bench/tick/wall_maps.hpp"

#include <hitgrid/geometry/random.hpp>

namespace hitgrid::bench {
namespace {

template <class IsSolid>
TileGrid map_where(int side, const IsSolid& is_solid) {
  TileGrid map(side, side, {20, 20});
  for (Cell tile; tile.y < side; ++tile.y) {
    for (tile.x = 0; tile.x < side; ++tile.x) map.set(tile, is_solid(tile));
  }
  return map;
}

}  // namespace

TileGrid city_map() {
  constexpr int block = 16;
  return map_where(24 * block, [](Cell tile) {
    Random random(static_cast<std::uint64_t>(tile.y / block * 1000 + tile.x / block));
    if (random.chance(0.05)) return false;
    bool solid = false;
    for (int house = 0; house < 3; ++house) {
      const Cell corner{random.whole(2, 8), random.whole(2, 8)};
      const Cell end = corner + Cell{random.whole(5, 7), random.whole(5, 7)};
      const Cell place{tile.x % block, tile.y % block};
      solid |= place.x >= corner.x && place.x < end.x && place.y >= corner.y && place.y < end.y;
    }
    return solid;
  });
}

TileGrid cave_map() {
  constexpr int side = 400;
  Random random(1);
  TileGrid map = map_where(side, [&](Cell /*tile*/) { return random.chance(0.47); });
  for (int round = 0; round < 8; ++round) {
    map = map_where(side, [&](Cell tile) {
      int solid = 0;
      for (int place = 0; place < 9; ++place)
        solid += map.solid(tile + Cell{place % 3 - 1, place / 3 - 1}) ? 1 : 0;
      return solid >= 5;
    });
  }
  return map;
}

}  // namespace hitgrid::bench
