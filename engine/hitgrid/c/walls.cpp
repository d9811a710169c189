#include <algorithm>
#include <hitgrid/c/boundary.hpp>
#include <hitgrid/geometry/checks.hpp>

using namespace hitgrid;
using namespace hitgrid::c;

namespace {

Wall wall_of(const hitgrid_wall& wall) {
  Wall ours{.kind = choice_of(wall.kind, WallKind::tiles, "kind"),
            .blocks = choice_of(wall.blocks, Blocks::shots, "blocks")};
  read_z_range(wall, ours);
  if (ours.kind != WallKind::tiles) {
    ours.points = points_of(wall.points, wall.point_count, "a wall's points");
    return ours;
  }
  const CellSize size{wall.tile_width, wall.tile_height != 0 ? wall.tile_height : wall.tile_width};
  ours.tiles = TileGrid(wall.columns, wall.rows, size, {wall.x, wall.y});
  const auto solid = array_of(wall.tiles, std::size_t{wall.columns} * wall.rows, "a wall's tiles");
  for (Cell tile; tile.y < wall.rows; ++tile.y) {
    for (tile.x = 0; tile.x < wall.columns; ++tile.x) {
      if (solid[tile.y * wall.columns + tile.x] != 0) ours.tiles.set(tile, true);
    }
  }
  return ours;
}

LineOptions line_options_of(const hitgrid_line* options) {
  if (options == nullptr) return {};
  const hitgrid_line theirs = read_struct(options, "options");
  check_choice(theirs.reserved, 0, "reserved");
  return {theirs.elevation, choice_of(theirs.lines, TileLine::floor, "lines"), theirs.walking != 0};
}

Walls& walls_of(const hitgrid_walls* walls) { return *required(walls, "walls").walls; }

hitgrid_wall_hit first_wall_of(const Walls& walls, Vec2 from, Vec2 to, const LineOptions& options) {
  const WallHit first = walls.first_wall(from, to, options).value_or(WallHit{no_wall, to});
  const Cell tile = first.tile.value_or(Cell{-1, -1});
  return {.wall = first.wall,
          .x = first.point.x,
          .y = first.point.y,
          .column = static_cast<std::int32_t>(tile.x),
          .row = static_cast<std::int32_t>(tile.y)};
}

template <class Action>
void for_each_line(const double* starts, const double* ends, std::size_t count, const Action& action) {
  const auto froms = array_of(starts, 2 * count, "starts");
  const auto tos = array_of(ends, 2 * count, "ends");
  for_each_element("lines", count,
                   [&](std::size_t index) { action(index, point_at(froms, index), point_at(tos, index)); });
}

}  // namespace

hitgrid_status hitgrid_walls_create(hitgrid_walls** walls, hitgrid_error* error) {
  return guarded(error, [&] {
    required(walls, "walls") = nullptr;
    *walls = new hitgrid_walls;
  });
}

void hitgrid_walls_destroy(hitgrid_walls* walls) { delete walls; }

hitgrid_status hitgrid_walls_add(hitgrid_walls* walls, const hitgrid_wall* wall, uint32_t* number,
                                 hitgrid_error* error) {
  return guarded(error, [&] {
    const WallId added = walls_of(walls).add(wall_of(read_struct(wall, "wall")));
    if (number != nullptr) *number = added;
  });
}

hitgrid_status hitgrid_walls_add_many(hitgrid_walls* walls, const hitgrid_wall* list, uint32_t count,
                                      uint32_t* numbers, hitgrid_error* error) {
  return guarded(error, [&] {
    Walls& ours = walls_of(walls);
    check_count("the number of walls", count);
    std::vector<WallId> added;
    added.reserve(count);
    try {
      for_each_element("list", count, [&](std::size_t index) {
        added.push_back(ours.add(wall_of(read_struct(list, "list", index))));
      });
    } catch (...) {
      for (; !added.empty(); added.pop_back()) ours.remove(added.back());
      throw;
    }
    if (numbers != nullptr) std::ranges::copy(added, numbers);
  });
}

hitgrid_status hitgrid_walls_remove(hitgrid_walls* walls, uint32_t number, hitgrid_error* error) {
  return guarded(error, [&] { walls_of(walls).remove(number); });
}

hitgrid_status hitgrid_walls_set_open(hitgrid_walls* walls, uint32_t number, uint32_t open,
                                      hitgrid_error* error) {
  return guarded(error, [&] { walls_of(walls).set_open(number, open != 0); });
}

hitgrid_status hitgrid_walls_set_tile(hitgrid_walls* walls, uint32_t number, uint32_t column, uint32_t row,
                                      uint32_t solid, hitgrid_error* error) {
  return guarded(error, [&] { walls_of(walls).set_tile(number, {column, row}, solid != 0); });
}

hitgrid_status hitgrid_walls_in_sight(const hitgrid_walls* walls, double from_x, double from_y, double to_x,
                                      double to_y, const hitgrid_line* options, uint32_t* in_sight,
                                      hitgrid_error* error) {
  return guarded(error, [&] {
    required(in_sight, "in_sight") =
        walls_of(walls).in_sight({from_x, from_y}, {to_x, to_y}, line_options_of(options)) ? 1 : 0;
  });
}

hitgrid_status hitgrid_walls_first(const hitgrid_walls* walls, double from_x, double from_y, double to_x,
                                   double to_y, const hitgrid_line* options, hitgrid_wall_hit* hit,
                                   hitgrid_error* error) {
  return guarded(error, [&] {
    write_struct(hit, "hit",
                 first_wall_of(walls_of(walls), {from_x, from_y}, {to_x, to_y}, line_options_of(options)));
  });
}

hitgrid_status hitgrid_walls_in_sight_many(const hitgrid_walls* walls, const double* starts,
                                           const double* ends, uint32_t count, const hitgrid_line* options,
                                           uint8_t* in_sight, hitgrid_error* error) {
  return guarded(error, [&] {
    const Walls& ours = walls_of(walls);
    const LineOptions line = line_options_of(options);
    const auto answers = array_of(in_sight, count, "in_sight");
    for_each_line(starts, ends, count, [&](std::size_t index, Vec2 from, Vec2 to) {
      answers[index] = ours.in_sight(from, to, line) ? 1 : 0;
    });
  });
}

hitgrid_status hitgrid_walls_first_many(const hitgrid_walls* walls, const double* starts, const double* ends,
                                        uint32_t count, const hitgrid_line* options, hitgrid_wall_hit* hits,
                                        hitgrid_error* error) {
  return guarded(error, [&] {
    const Walls& ours = walls_of(walls);
    const LineOptions line = line_options_of(options);
    for_each_line(starts, ends, count, [&](std::size_t index, Vec2 from, Vec2 to) {
      write_struct(hits, "hits", first_wall_of(ours, from, to, line), index);
    });
  });
}

hitgrid_status hitgrid_walls_visible(const hitgrid_walls* walls, double x, double y, double reach,
                                     const hitgrid_line* options, double* points, uint32_t room,
                                     uint32_t* count, hitgrid_error* error) {
  return guarded(error, [&] {
    const auto numbers = array_of(points, 2 * std::size_t{room}, "points");
    const std::vector<Vec2> outline = walls_of(walls).visible_region({x, y}, reach, line_options_of(options));
    required(count, "count") = static_cast<std::uint32_t>(outline.size());
    for (std::size_t index = 0; index < room && index < outline.size(); ++index) {
      numbers[2 * index] = outline[index].x;
      numbers[2 * index + 1] = outline[index].y;
    }
  });
}
