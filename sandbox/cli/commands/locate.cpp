#include <fmt/format.h>

#include <algorithm>
#include <hitgrid/areas/scanline.hpp>

#include "base/progress.hpp"
#include "cli/area_input.hpp"
#include "cli/commands.hpp"

namespace hitgrid::cli {
namespace {

struct Point {
  io::Id id;
  Vec2 position;
  std::uint32_t map = 0;
  std::uint32_t line = 0;
  std::optional<double> elevation;
};

/// Sorted by id. As with areas, maps are separate worlds, so an id may come again on another.
std::vector<Point> read_points(Call& call, AreaInput& input) {
  const io::TextFile file = call.file("--points");
  io::TableReader table(file, {{"id", "x", "y"}, input.point_columns()}, call.conventions(), call.notices);
  const io::Column id = table.column("id");
  const io::Column x = table.column("x");
  const io::Column y = table.column("y");
  const io::Column map = table.column("map");
  const io::Column elevation = table.column("elevation");
  std::vector<Point> points;
  points.reserve(table.expect_rows("points"));
  while (table.next()) {
    points.push_back({table.id(id), table.point(x, y), static_cast<std::uint32_t>(input.map_of(table, map)),
                      static_cast<std::uint32_t>(table.line()), input.elevation_of(table, elevation)});
  }
  const auto key = [](const Point& point) { return std::pair(point.id, point.map); };
  std::ranges::sort(points, {}, [&](const Point& point) { return std::pair(key(point), point.line); });
  if (const auto twin = std::ranges::adjacent_find(points, {}, key); twin != points.end()) {
    io::fail({file.path, twin[1].line, table.place(id).column},
             fmt::format("the id {} is also on line {}", io::to_text(twin->id), twin->line));
  }
  return points;
}

Outcome run_locate(Call& call) {
  const bool scanline = call.choice("--algorithm", {"exact", "scanline"}) == 1;
  const bool innermost = call.has("--innermost");
  if (scanline && !innermost) {
    throw InputError("a scanline table stores only the innermost area; add --innermost");
  }
  const CellSize cell = call.cell();
  AreaInput input(call);
  const std::vector<Point> points = read_points(call, input);

  io::TableWriter table = call.table({"point", "area", "name", "map"});
  std::vector<std::optional<ScanlineTable>> scanlines(input.maps().size());
  std::vector<AreaIndex> found;
  Progress progress("locating points", points.size());
  for (const Point& point : points) {
    progress.advance();
    const AreaMap& map = input.maps()[point.map];
    if (scanline && point.elevation) {  // What a table of that floor's areas would hold.
      found = {map.innermost(centre_of(cell_of(point.position, cell), cell), point.elevation)};
    } else if (scanline) {
      if (!scanlines[point.map]) scanlines[point.map].emplace(map, cell);
      found = {scanlines[point.map]->innermost(point.position)};
    } else if (innermost) {
      found = {map.innermost(point.position, point.elevation)};
    } else {
      map.areas_at(point.position, point.elevation, found);
      std::ranges::sort(found, {}, [&](AreaIndex area) { return map.areas()[area].id; });
    }
    for (const AreaIndex area : found) input.write_area(table.id(point.id), point.map, area);
  }
  call.output = table.finish();
  return Outcome::done;
}

}  // namespace

Command locate_command() {
  return {"locate", "Find the areas that hold each point",
          AreaInput::flags({
              {"--points", "FILE", "A table of id,x,y[,map][,elevation]", true},
              {"--innermost", "", "One row a point, with its innermost area"},
              {"--algorithm", "NAME", "exact (default), or scanline, which answers for the cell's centre"},
              {"--cell", "W[xH]", "The cells of the scanline table (default 20)"},
          }),
          run_locate};
}

}  // namespace hitgrid::cli
