#include "document/saving/wall_fields.hpp"

#include <fmt/format.h>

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

void describe(Archive& archive, WallSetup& setup) {
  archive.choice_since(2, "lines_a", setup.lines_a, tile_line_names());
  archive.choice_since(2, "lines_b", setup.lines_b, tile_line_names());
  std::vector<io::WallRecord> records(setup.records().begin(), setup.records().end());
  archive.list("wall", records, [&](io::WallRecord& record) { describe_wall(archive, record); });
  if (archive.reading()) setup.replace(std::move(records));
  archive.list("picture", setup.pictures, [&](MapPicture& picture) { describe(archive, picture); });
}

}  // namespace hitgrid::sandbox
