#include <hitgrid/geometry/checks.hpp>

#include "io/tables/heights.hpp"
#include "io/text/numbers.hpp"
#include "io/walls/formats.hpp"

namespace hitgrid::io::walls {

Blocks parse_blocks(std::string_view text) { return static_cast<Blocks>(choice_among(text, blocks_names())); }

std::vector<WallRecord> read_table(const TextFile& file, const WallOptions& options,
                                   const Conventions& conventions, Notices& notices) {
  TableReader table(file, {{"x1", "y1", "x2", "y2"}, {"id", "blocks", "min_z", "max_z", "map"}}, conventions,
                    notices);
  const Column x1 = table.column("x1");
  const Column y1 = table.column("y1");
  const Column x2 = table.column("x2");
  const Column y2 = table.column("y2");
  const Column id = table.column("id");
  const Column blocks = table.column("blocks");
  const Column min_z = table.column("min_z");
  const Column max_z = table.column("max_z");
  const Column map = table.column("map");
  table.expect_rows("wall segments");
  std::vector<WallRecord> records;
  while (table.next()) {
    Wall wall = Wall::segment(table.point(x1, y1) + options.at, table.point(x2, y2) + options.at);
    if (!table.blank(blocks))
      wall.blocks = table.at_column(blocks, [&] { return parse_blocks(table.text(blocks)); });
    const ZRange range = z_range_of(table, min_z, max_z);
    wall.min_z = range.min_z;
    wall.max_z = range.max_z;
    table.at_column({}, [&] { validate(wall); });
    records.push_back(
        {std::move(wall),
         table.blank(id) ? std::to_string(records.size() + 1) : std::string(trimmed(table.text(id))),
         table.map(map)});
  }
  return records;
}

}  // namespace hitgrid::io::walls
