#include "document/wall_setup.hpp"

#include <algorithm>

#include "io/toml/archive.hpp"

namespace hitgrid::sandbox {
namespace {

// Only where that is exact, so that every point stays in its tile.
void crop_tiles(TileGrid& grid, const Box& box) {
  for (const double value : {grid.origin().x, grid.origin().y, grid.tile().width, grid.tile().height}) {
    if (value * 16 != std::floor(value * 16)) return;
  }
  const auto within = [&](Cell tile) {
    return Cell{std::clamp<std::int64_t>(tile.x, 0, grid.columns() - 1),
                std::clamp<std::int64_t>(tile.y, 0, grid.rows() - 1)};
  };
  const Cell first = within(grid.tile_at(box.min) - Cell{1, 1});
  const Cell size = within(grid.tile_at(box.max) + Cell{1, 1}) - first + Cell{1, 1};
  TileGrid part(size.x, size.y, grid.tile(), grid.box_of(first).min);
  for (std::int64_t y = 0; y < size.y; ++y) {
    for (std::int64_t x = 0; x < size.x; ++x) part.set({x, y}, grid.solid(first + Cell{x, y}));
  }
  grid = std::move(part);
}

}  // namespace

void WallSetup::replace(std::vector<io::WallRecord> walls) {
  for (const io::WallRecord& record : walls) validate(record.wall);
  set = std::make_shared<const io::MapWalls>(std::move(walls));
}

bool WallSetup::has_tiles() const {
  return std::ranges::any_of(
      records(), [](const io::WallRecord& record) { return record.wall.kind == WallKind::tiles; });
}

Box WallSetup::bounds(io::MapName map) const {
  Box all;
  const auto include = [&](io::MapName of, const Box& box) {
    if (!io::maps_match(of, map) || box.empty()) return;
    all.include(box.min);
    all.include(box.max);
  };
  for (const io::WallRecord& record : records()) include(record.map, bounds_of(record.wall));
  for (const MapPicture& picture : pictures) include(picture.map, picture.tiles->bounds);
  return all;
}

WallSetup WallSetup::around(io::MapName map, const Box& box) const {
  std::vector<io::WallRecord> kept;
  for (const io::WallRecord& record : records()) {
    // A tile line may test a tile beside the box.
    const CellSize tile = record.wall.tiles.tile();
    const double margin =
        record.wall.kind == WallKind::tiles ? std::max(tile.width, tile.height) : 2 * tolerance;
    if (!io::maps_match(record.map, map) || !bounds_of(record.wall).grown(margin).overlaps(box)) continue;
    Wall& wall = kept.emplace_back(record).wall;
    if (wall.kind == WallKind::tiles) crop_tiles(wall.tiles, box);
  }
  WallSetup part{.lines_a = lines_a, .lines_b = lines_b};
  part.replace(std::move(kept));
  return part;
}

std::string name_with_line(const std::string& routine, TileLine lines) {
  if (lines == TileLine::exact) return routine;
  return routine + " with " + std::string(tile_line_names()[static_cast<std::size_t>(lines)]);
}

void describe_z_range(Archive& archive, double& min_z, double& max_z) {
  archive.field_since(2, "min_z", min_z, -unbounded);
  archive.field_since(2, "max_z", max_z, unbounded);
}

}  // namespace hitgrid::sandbox
