#include "scenes/wall_cases.hpp"

namespace hitgrid::sandbox {
namespace {

// Tiles of 20, numbered as the cells are.
Wall solid_tiles(std::initializer_list<Cell> tiles) {
  TileGrid grid(8, 7, {20, 20});
  for (const Cell tile : tiles) grid.set(tile, true);
  return Wall::grid(std::move(grid));
}

WallCase diagonal_gap() {
  return {{.name = "diagonal-gap",
           .caption = "Tiles that share only a corner make a closed wall. Bresenham's line steps diagonally "
                      "between them.",
           .casts = {{.shape = Shape::circle(130), .position = {10, 10}}},
           .agents = {{{90, 90}}, {{110, 50}}, {{30, 50}}, {{130, 10}}},
           .hits = {{2}}},
          {solid_tiles({{0, 5}, {1, 4}, {2, 3}, {3, 2}, {4, 1}, {5, 0}})},
          TileLine::bresenham};
}

WallCase grazed_corner() {
  return {{.name = "grazed-corner",
           .caption = "A line that only touches a corner is blocked. Whoever stands on a face is seen from "
                      "the open side.",
           .casts = {{.shape = Shape::fan(160, 100), .position = {10, 10}, .facing = 35}},
           .agents = {{{150, 30}}, {{70, 110}}, {{130, 18}}, {{40, 40}}, {{130, 90}}},
           .hits = {{2, 3}}},
          {solid_tiles({{2, 1}, {3, 1}, {2, 2}, {3, 2}})},
          TileLine::bresenham};
}

WallCase blast_behind_a_wall() {
  WallCase entry{
      {.name = "blast-behind-wall",
       .caption = "One throw over a wall, with its sight set to centre, caster, both and path in turn.",
       .hits = {{0, 2}, {4, 5}, {8}, {}}},
      {},
      TileLine::exact,
      1};
  for (const Sight sight : {Sight::centre, Sight::caster, Sight::both, Sight::path}) {
    const double x = 170 * static_cast<double>(entry.walls.size());
    entry.walls.push_back(Wall::segment({x - 35, 70}, {x + 35, 70}));
    entry.base.casts.push_back({.shape = Shape::circle(70),
                                .position = {x, -20},
                                .aim = Vec2{x, 110},
                                .range = 135,
                                .sight = sight});
    for (const Vec2 at : {Vec2{15, 150}, {-20, 52}, {58, 95}}) entry.base.agents.push_back({at + Vec2{x, 0}});
  }
  return entry;
}

WallCase one_way_line() {
  return {{.name = "line-not-mutual",
           .caption = "Bresenham's line rounds halves towards its start, so 1 hits 2 and cannot be hit back. "
                      "Exact sight is mutual.",
           .casts = {{.shape = Shape::circle(100), .position = {10, 50}, .caster = 0},
                     {.shape = Shape::circle(100), .position = {90, 70}, .caster = 1}},
           .agents = {{{10, 50}}, {{90, 70}}, {{70, 10}}},
           .hits = {{2}, {2}}},
          {solid_tiles({{2, 3}})},
          TileLine::bresenham,
          1};
}

WallCase bridge() {
  const auto standing = [](double x, double y, double elevation) {
    return Agent{{x, y}, 4, 1, elevation, 18};
  };
  const auto railing = [](double y) {
    return Wall{.points = {{-170, y}, {170, y}}, .blocks = Blocks::walking, .min_z = 50};
  };
  const auto pier = [](double x) {
    return Wall{
        .kind = WallKind::solid, .points = {{x, -25}, {x + 20, -25}, {x + 20, 25}, {x, 25}}, .max_z = 45};
  };
  return {{.name = "bridge",
           .caption = "Cast 1 is on the ground and cast 2 on the bridge. Neither reaches the other floor, "
                      "and the piers stop only the lower.",
           .casts =
               {{.shape = Shape::circle(110), .position = {-10, -50}, .above = 30, .below = 5},
                {.shape = Shape::circle(110), .position = {20, 5}, .elevation = 50, .above = 30, .below = 5}},
           .agents = {standing(-20, 10, 50), standing(90, -5, 50), standing(15, -15, 0), standing(-10, 48, 0),
                      standing(82, -12, 0)},
           .hits = {{2, 3}, {0, 1}}},
          {railing(-25), railing(25), pier(-70), pier(50)}};
}

}  // namespace

std::span<const WallCase> wall_cases() {
  static const std::vector<WallCase> cases{diagonal_gap(), grazed_corner(), blast_behind_a_wall(),
                                           one_way_line(), bridge()};
  return cases;
}

}  // namespace hitgrid::sandbox
