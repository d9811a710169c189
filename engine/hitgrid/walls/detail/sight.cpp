#include <array>
#include <hitgrid/walls/detail/sight.hpp>
#include <tuple>

namespace hitgrid::detail {
namespace {

bool same_spot(Vec2 a, Vec2 b) { return dot(a - b, a - b) <= tolerance * tolerance; }

// Whether an edge blocks a line whose ends are apart.
//
// The signs below are safe. Coordinates differ by at most 2e7, so a cross product errs by under 2e-8 times
// the length of its first vector. A sign can be wrong only for a point that near the other's line; but the
// tests before it have dealt with every point within 1e-6 of the other segment, which leaves four points
// nearly on one line with the segments apart, and the last test finds those.
bool blocks(const Edge& line, const Edge& edge) {
  for (const Vec2 corner : {edge.from, edge.to}) {
    if (line.touches(corner) && !same_spot(corner, line.from) && !same_spot(corner, line.to)) return true;
  }
  const bool starts_on = edge.touches(line.from);
  const bool ends_on = edge.touches(line.to);
  if (starts_on || ends_on) return starts_on && ends_on;
  return line.crossing(edge) && line.bounds().overlaps(edge.bounds());
}

// For an edge that blocks the line: where along the line they first meet, from 0 to 1.
double first_contact(const Edge& line, const Edge& edge) {
  if (edge.touches(line.from)) return 0;
  double first = 1;
  bool at_corner = false;
  for (const Vec2 corner : {edge.from, edge.to}) {
    if (!line.touches(corner)) continue;
    first = std::min(first, line.nearest(corner));
    at_corner = true;
  }
  return at_corner ? first : line.crossing(edge).value_or(first);
}

// Rounding must not depend on who looks at whom.
Edge in_fixed_order(const Edge& line) {
  return std::tie(line.from.x, line.from.y) <= std::tie(line.to.x, line.to.y) ? line
                                                                              : Edge{line.to, line.from};
}

Vec2 middle_of(const Edge& line) { return (line.from + line.to) * 0.5; }

// Separating axes: those of the box, and the line's normal.
bool passes_near(const Edge& line, const Box& box) {
  const Box grown = box.grown(safe_distance);
  if (!grown.overlaps(line.bounds())) return false;
  const Vec2 run = line.to - line.from;
  const Vec2 half = grown.size() * 0.5;
  return std::abs(cross(run, grown.centre() - line.from)) <=
         std::abs(run.x) * half.y + std::abs(run.y) * half.x;
}

// Calls `visit(face, tile)` for each face that blocks the line. Faces between two solid tiles are no part of
// the border.
template <class Visit>
bool for_each_blocking_face(const TileGrid& grid, const Edge& line, const Visit& visit) {
  constexpr std::array<Cell, 4> neighbours{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
  const Edge ordered = in_fixed_order(line);
  return for_each_tile_near(grid, line, [&](Cell tile) {
    if (!grid.solid(tile)) return true;
    const Box box = grid.box_of(tile);
    const std::array<Vec2, 4> corners{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
    for (std::size_t side = 0; side < 4; ++side) {
      const Edge face{corners[side], corners[(side + 1) % 4]};
      if (!grid.solid(tile + neighbours[side]) && blocks(ordered, face) && !visit(face, tile)) return false;
    }
    return true;
  });
}

// A line that no edge blocks is wholly inside a solid or wholly outside, so its middle decides.
bool grid_blocks(const TileGrid& grid, const Edge& given, TileLine rule) {
  if (is_stepped(rule))
    return !for_each_step(grid, given, rule, [&](Cell tile) { return !grid.solid(tile); });
  const Edge line = line_under(rule, grid, given);
  if (same_spot(line.from, line.to)) return false;
  return !for_each_blocking_face(grid, line, [](const Edge& /*face*/, Cell /*tile*/) { return false; }) ||
         grid.solid(grid.tile_at(middle_of(line)));
}

struct Contact {
  double along = unbounded;
  WallId wall = no_wall;
  std::optional<Cell> tile;

  void keep_earlier(const Contact& other) {
    if (std::tie(other.along, other.wall) < std::tie(along, wall)) *this = other;
  }
};

Contact first_in_grid(WallId id, const TileGrid& grid, const Edge& given, TileLine rule) {
  Contact first;
  if (is_stepped(rule)) {
    for_each_step(grid, given, rule, [&](Cell tile) {
      if (grid.solid(tile)) first.keep_earlier({given.nearest(grid.box_of(tile).centre()), id, tile});
      return true;
    });
    return first;
  }
  if (!grid_blocks(grid, given, rule)) return first;
  const Edge line = line_under(rule, grid, given);
  // Tiles come strip by strip, so a contact this much later than the first ends the search.
  const double a_strip_later = 2 * (grid.tile().width + grid.tile().height) / distance(line.from, line.to);
  for_each_blocking_face(grid, line, [&](const Edge& face, Cell tile) {
    const double along = first_contact(line, face);
    first.keep_earlier({along, id, tile});
    return along < first.along + a_strip_later;
  });
  if (first.wall == no_wall || grid.solid(grid.tile_at(line.at(first.along / 2)))) {
    const Cell start =
        grid.tile_at(line.at(std::min(first.along / 2, safe_distance / distance(line.from, line.to))));
    first = {0, id, grid.solid(start) ? start : first.tile.value_or(grid.tile_at(middle_of(line)))};
  }
  if (rule != TileLine::exact) first.along = given.nearest(line.at(first.along));
  return first;
}

}  // namespace

bool is_blocked(const WallSet& walls, const Edge& line, const LineOptions& options) {
  if (same_spot(line.from, line.to)) return false;
  const Edge ordered = in_fixed_order(line);
  return !walls.for_each_grid(
             line.bounds().grown(safe_distance), options,
             [&](WallId /*id*/, const TileGrid& grid) { return !grid_blocks(grid, line, options.lines); }) ||
         !walls.for_each_segment([&](const Box& box) { return passes_near(ordered, box); }, options,
                                 [&](WallId /*id*/, const Edge& edge) { return !blocks(ordered, edge); }) ||
         walls.polygon_at(middle_of(line), options) != no_wall;
}

std::optional<WallHit> first_hit(const WallSet& walls, const Edge& line, const LineOptions& options) {
  if (same_spot(line.from, line.to)) return std::nullopt;
  const Edge ordered = in_fixed_order(line);
  Contact first;
  const auto comes_in_time = [&](const Box& box) {
    return passes_near(first.along < 1 ? Edge{line.from, line.at(first.along)} : ordered, box);
  };
  walls.for_each_segment(comes_in_time, options, [&](WallId id, const Edge& edge) {
    if (blocks(ordered, edge)) first.keep_earlier({first_contact(line, edge), id});
    return true;
  });
  // Up to its first edge, the line may have been inside a polygon all along.
  const Vec2 before = first.wall == no_wall ? middle_of(line) : line.at(first.along / 2);
  if (const WallId inside = walls.polygon_at(before, options); inside != no_wall) first = {0, inside};
  walls.for_each_grid(line.bounds().grown(safe_distance), options, [&](WallId id, const TileGrid& grid) {
    first.keep_earlier(first_in_grid(id, grid, line, options.lines));
    return true;
  });
  if (first.wall == no_wall) return std::nullopt;
  return WallHit{first.wall, line.at(first.along), first.tile};
}

}  // namespace hitgrid::detail
