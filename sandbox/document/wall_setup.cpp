#include "document/wall_setup.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "document/saving/source_fields.hpp"
#include "io/toml/archive.hpp"

namespace hitgrid::sandbox {
namespace {

std::vector<std::string> rows_of_tiles(const TileGrid& grid) {
  std::vector<std::string> rows(static_cast<std::size_t>(grid.rows()));
  for (std::int64_t y = 0; y < grid.rows(); ++y) {
    std::string& row = rows[static_cast<std::size_t>(y)];
    for (std::int64_t x = 0; x < grid.columns(); ++x) row += grid.solid({x, y}) ? '#' : '.';
  }
  return rows;
}

void describe_tiles(Archive& archive, TileGrid& grid) {
  Vec2 origin = grid.origin();
  Vec2 tile{grid.tile().width, grid.tile().height};
  std::vector<std::string> rows = rows_of_tiles(grid);
  archive.field("origin", origin);
  archive.field("tile", tile);
  archive.field("rows", rows);
  if (!archive.reading()) return;
  if (rows.empty()) archive.fail("rows", "must have a row");
  // Before the grid is made, so that its size is no more than the file's.
  for (std::size_t y = 0; y < rows.size(); ++y) {
    if (rows[y].size() != rows[0].size() || rows[y].find_first_not_of("#.") != std::string::npos)
      archive.fail("rows", fmt::format("must be equally long and hold only # and . but row {} differs", y));
  }
  grid = TileGrid(std::ssize(rows[0]), std::ssize(rows), {tile.x, tile.y}, origin);
  for (std::int64_t y = 0; y < grid.rows(); ++y) {
    const std::string& row = rows[static_cast<std::size_t>(y)];
    for (std::int64_t x = 0; x < grid.columns(); ++x)
      grid.set({x, y}, row[static_cast<std::size_t>(x)] == '#');
  }
}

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

void describe_wall(Archive& archive, io::WallRecord& record) {
  Wall& wall = record.wall;
  archive.require_format(2);
  archive.field("id", record.id);
  archive.choice("kind", wall.kind, {"segments", "solid", "tiles"});
  archive.choice_since(2, "blocks", wall.blocks, blocks_names());
  describe_z_range(archive, wall.min_z, wall.max_z);
  describe_map(archive, record.map);
  archive.field_unless_default("door", record.door);
  archive.field_unless_default("open", wall.open);
  if (wall.kind == WallKind::tiles) {
    describe_tiles(archive, wall.tiles);
  } else {
    archive.field("points", wall.points);
  }
  validate(wall);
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

void describe_z_range(Archive& archive, double& min_z, double& max_z) {
  archive.field_since(2, "min_z", min_z, -unbounded);
  archive.field_since(2, "max_z", max_z, unbounded);
}

void describe(Archive& archive, WallSetup& setup) {
  archive.choice_since(2, "lines_a", setup.lines_a, tile_line_names());
  archive.choice_since(2, "lines_b", setup.lines_b, tile_line_names());
  std::vector<io::WallRecord> records(setup.records().begin(), setup.records().end());
  archive.list("wall", records, [&](io::WallRecord& record) { describe_wall(archive, record); });
  if (archive.reading()) setup.replace(std::move(records));
  archive.list("picture", setup.pictures, [&](MapPicture& picture) { describe(archive, picture); });
}

}  // namespace hitgrid::sandbox
