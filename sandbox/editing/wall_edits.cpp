#include "editing/wall_edits.hpp"

#include <algorithm>
#include <charconv>
#include <hitgrid/geometry/angle.hpp>
#include <hitgrid/geometry/checks.hpp>
#include <utility>

namespace hitgrid::sandbox {
namespace {

std::vector<io::WallRecord> copy_of_walls(const WallSetup& setup) {
  return {setup.records().begin(), setup.records().end()};
}

std::string unused_wall_id(const WallSetup& setup) {
  std::uint64_t last = 0;
  for (const io::WallRecord& record : setup.records()) {
    std::uint64_t number = 0;
    std::from_chars(record.id.data(), record.id.data() + record.id.size(), number);
    if (number < UINT32_MAX) last = std::max(last, number);
  }
  return std::to_string(last + 1);
}

std::optional<std::size_t> place_of_grid(const WallSetup& setup, const io::WallRecord& style) {
  for (std::size_t place = 0; place < setup.records().size(); ++place) {
    const io::WallRecord& record = setup.records()[place];
    const Wall& wall = record.wall;
    if (wall.kind == WallKind::tiles && wall.blocks == style.wall.blocks && wall.min_z == style.wall.min_z &&
        wall.max_z == style.wall.max_z && !record.door && io::maps_match(record.map, style.map))
      return place;
  }
  return std::nullopt;
}

TileGrid new_grid(const WallSetup& setup, const io::WallRecord& style, CellSize cell) {
  for (const io::WallRecord& record : setup.records()) {
    if (record.wall.kind == WallKind::tiles && io::maps_match(record.map, style.map))
      return {1, 1, record.wall.tiles.tile(), record.wall.tiles.origin()};
  }
  return {1, 1, {std::max(cell.width, min_tile_side), std::max(cell.height, min_tile_side)}};
}

// The same solid tiles, in a grid that also holds those from `low` to `high`. Returns how far their numbers
// rose.
Cell grow_grid(TileGrid& grid, Cell low, Cell high) {
  if (grid.holds(low) && grid.holds(high)) return {};
  const Cell first{std::min<std::int64_t>(low.x, 0), std::min<std::int64_t>(low.y, 0)};
  const Cell size = Cell{std::max(high.x + 1, grid.columns()), std::max(high.y + 1, grid.rows())} - first;
  TileGrid grown(size.x, size.y, grid.tile(), grid.box_of(first).min);
  for (std::int64_t y = 0; y < grid.rows(); ++y) {
    for (std::int64_t x = 0; x < grid.columns(); ++x) {
      if (grid.solid({x, y})) grown.set(Cell{x, y} - first, true);
    }
  }
  grid = std::move(grown);
  return Cell{} - first;
}

double distance_to_wall_edges(const Wall& wall, Vec2 point) {
  double least = unbounded;
  const std::size_t count = wall.points.size();
  for (std::size_t corner = wall.kind == WallKind::solid ? 0 : 1; corner < count; ++corner) {
    const Vec2 from = wall.points[(corner + count - 1) % count];
    const Vec2 along = wall.points[corner] - from;
    const double share =
        along == Vec2{} ? 0 : std::clamp(dot(point - from, along) / dot(along, along), 0.0, 1.0);
    least = std::min(least, distance(point, from + along * share));
  }
  return least;
}

bool is_solid_at(const Wall& wall, Vec2 point) {
  if (wall.kind == WallKind::tiles) return wall.tiles.solid(wall.tiles.tile_at(point));
  if (wall.kind == WallKind::segments) return false;
  Walls alone;
  alone.add(Wall::polygon(wall.points));
  return alone.solid_at(point) != no_wall;
}

}  // namespace

std::size_t add_wall(WallSetup& setup, io::WallRecord record) {
  record.id = unused_wall_id(setup);
  add_walls(setup, {std::move(record)});
  return setup.records().size() - 1;
}

void add_walls(WallSetup& setup, std::vector<io::WallRecord> records) {
  records.insert(records.begin(), setup.records().begin(), setup.records().end());
  setup.replace(std::move(records));
}

void put_wall(WallSetup& setup, std::size_t place, io::WallRecord record) {
  std::vector<io::WallRecord> records = copy_of_walls(setup);
  records.at(place) = std::move(record);
  setup.replace(std::move(records));
}

void remove_wall(WallSetup& setup, std::size_t place) {
  std::vector<io::WallRecord> records = copy_of_walls(setup);
  if (place < records.size()) records.erase(records.begin() + static_cast<std::ptrdiff_t>(place));
  setup.replace(std::move(records));
}

void set_door_open(WallSetup& setup, std::size_t place, bool open) {
  std::vector<io::WallRecord> records = copy_of_walls(setup);
  const io::WallRecord& door = records.at(place);
  for (io::WallRecord& record : records) {
    if (record.id != door.id || record.map != door.map) continue;
    record.door = true;
    record.wall.open = open;
  }
  setup.replace(std::move(records));
}

void shift_wall(Wall& wall, Vec2 offset) {
  if (wall.kind == WallKind::tiles) wall.tiles.move_to(wall.tiles.origin() + offset);
  for (Vec2& point : wall.points) point = point + offset;
}

std::vector<Vec2> pillar_corners(Vec2 centre, double radius, int sides) {
  const double half_turn = 180.0 / sides;
  // Rounded, so that the sides of a square one lie exactly along the axes.
  const auto rounded = [](double value) { return std::round(value * 1e6) / 1e6; };
  std::vector<Vec2> corners;
  for (int corner = 0; corner < sides; ++corner) {
    const Vec2 out = direction_of(half_turn * (2 * corner + 1)) * (radius / direction_of(half_turn).x);
    corners.push_back(centre + Vec2{rounded(out.x), rounded(out.y)});
  }
  return corners;
}

PaintedTile tile_to_paint(const WallSetup& setup, const io::WallRecord& style, CellSize cell, Vec2 point) {
  const auto tile_of = [&](const TileGrid& grid) {
    return PaintedTile{grid.box_of(grid.tile_at(point)), grid.solid(grid.tile_at(point))};
  };
  const std::optional<std::size_t> place = place_of_grid(setup, style);
  return place ? tile_of(setup.records()[*place].wall.tiles) : tile_of(new_grid(setup, style, cell));
}

void paint_tiles(WallSetup& setup, const io::WallRecord& style, CellSize cell, Vec2 from, Vec2 to,
                 bool solid) {
  for (const Vec2 end : {from, to}) check_point("the brush", end);
  const std::optional<std::size_t> place = place_of_grid(setup, style);
  if (!place && !solid) return;
  TileGrid grid = place ? setup.records()[*place].wall.tiles : new_grid(setup, style, cell);
  if (!place) grid.move_to(grid.box_of(grid.tile_at(from)).min);
  Cell first = grid.tile_at(from);
  const Cell way = grid.tile_at(to) - first;
  if (solid) {
    const Cell low = first + Cell{std::min<std::int64_t>(way.x, 0), std::min<std::int64_t>(way.y, 0)};
    first = first + grow_grid(grid, low, low + Cell{std::abs(way.x), std::abs(way.y)});
  }
  const std::int64_t steps =
      std::clamp<std::int64_t>(std::max(std::abs(way.x), std::abs(way.y)), 1, 4 * max_tile_grid_side);
  for (std::int64_t step = 0; step <= steps; ++step) {
    const double share = static_cast<double>(step) / static_cast<double>(steps);
    const Cell tile = first + Cell{std::llround(static_cast<double>(way.x) * share),
                                   std::llround(static_cast<double>(way.y) * share)};
    if (grid.holds(tile)) grid.set(tile, solid);
  }
  io::WallRecord record = place ? setup.records()[*place] : style;
  record.wall.kind = WallKind::tiles;
  record.wall.tiles = std::move(grid);
  if (place) {
    put_wall(setup, *place, std::move(record));
  } else {
    add_wall(setup, std::move(record));
  }
}

std::optional<std::size_t> wall_at(const WallSetup& setup, Vec2 point, double reach,
                                   const WallFilter& wanted) {
  std::optional<std::size_t> nearest;
  std::optional<std::size_t> holding;
  for (std::size_t place = 0; place < setup.records().size(); ++place) {
    const Wall& wall = setup.records()[place].wall;
    const Box bounds = bounds_of(wall);
    if (!bounds.grown(reach).contains(point) || !wanted(setup.records()[place])) continue;
    if (const double gap = distance_to_wall_edges(wall, point); gap <= reach) {
      reach = gap;
      nearest = place;
    }
    if (bounds.contains(point) && is_solid_at(wall, point)) holding = place;
  }
  return nearest ? nearest : holding;
}

std::optional<Vec2> nearest_wall_corner(const WallSetup& setup, Vec2 point, double reach,
                                        const WallFilter& wanted) {
  std::optional<Vec2> nearest;
  for (const io::WallRecord& record : setup.records()) {
    for (const Vec2 corner : record.wall.points) {
      if (distance(corner, point) > reach || !wanted(record)) continue;
      reach = distance(corner, point);
      nearest = corner;
    }
  }
  return nearest;
}

}  // namespace hitgrid::sandbox
