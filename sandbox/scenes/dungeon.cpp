#include "editing/wall_edits.hpp"
#include "scenes/scenes.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr double dungeon_tile = 20;
constexpr double upper_floor = 60;
constexpr double ground_ceiling = 50;

// # is rock, and ~ is water on the ground floor.
constexpr std::array<std::string_view, 34> dungeon_plan{"##################################################",
                                                        "#####################........#####################",
                                                        "##.........#########..........#######...........##",
                                                        "##.........#########..........#######...........##",
                                                        "##.............######........########..###.###..##",
                                                        "##.............#########..###########...........##",
                                                        "##.........##..#########..###########...........##",
                                                        "##.........##..####............######..###.###..##",
                                                        "##.........##..###..............................##",
                                                        "#####..######...................................##",
                                                        "#####..######.....................###...........##",
                                                        "#####..#########..................#######..#######",
                                                        "#...#..#...#####..................#######..#######",
                                                        "#..........#####..................#######..#######",
                                                        "#...#..#...#####..................#######..#######",
                                                        "#####..#########..................#######..#######",
                                                        "#...#..#...#####........~~........#####.......####",
                                                        "#..........#####.......~~~~.......####.........###",
                                                        "#...#..#...#####.......~~~~.......###...~~~~....##",
                                                        "#####..#########........~~........###..~~~~~~....#",
                                                        "#####..#########..................##...~~~~~~~...#",
                                                        "##...........###.......................~~~#~~~...#",
                                                        "##...........###.......................~~##~~~...#",
                                                        "##..#..#..#.......................##...~~~~~~....#",
                                                        "##................................###...~~~~~...##",
                                                        "##...........####................####.....~~....##",
                                                        "##..#..#..#..#####..............######.........###",
                                                        "##...........######............######.#.......####",
                                                        "##...........###########..##########...##....#####",
                                                        "##..#..#..#..###########..##########....##########",
                                                        "##...........########........######.....##########",
                                                        "##...........########..................###########",
                                                        "#####################........#####################",
                                                        "##################################################"};

Vec2 in_dungeon(double column, double row) { return {column * dungeon_tile, row * dungeon_tile}; }

TileGrid dungeon_tiles(char letter) {
  TileGrid grid(std::ssize(dungeon_plan[0]), std::ssize(dungeon_plan), {dungeon_tile, dungeon_tile});
  for (std::int64_t y = 0; y < grid.rows(); ++y) {
    for (std::int64_t x = 0; x < grid.columns(); ++x)
      grid.set({x, y}, dungeon_plan[static_cast<std::size_t>(y)].at(static_cast<std::size_t>(x)) == letter);
  }
  return grid;
}

std::vector<Vec2> dungeon_box(double left, double top, double right, double bottom) {
  return {in_dungeon(left, top), in_dungeon(right, top), in_dungeon(right, bottom), in_dungeon(left, bottom)};
}

WallSetup dungeon_walls() {
  WallSetup setup;
  add_walls(setup, {{.wall = Wall::grid(dungeon_tiles('#')), .id = "rock"},
                    {.wall = {.kind = WallKind::tiles,
                              .tiles = dungeon_tiles('~'),
                              .blocks = Blocks::walking,
                              .max_z = ground_ceiling},
                     .id = "water"}});
  for (const Vec2 at : {Vec2{19.5, 12.5},
                        {30.5, 12.5},
                        {19.5, 18},
                        {30.5, 18},
                        {19.5, 23.5},
                        {30.5, 23.5},
                        {25, 12.5},
                        {25, 23.5}}) {
    add_wall(setup, {.wall = {.kind = WallKind::solid,
                              .points = pillar_corners(at * dungeon_tile, 13, 8),
                              .max_z = ground_ceiling}});
  }
  const auto door = [&](Vec2 from, Vec2 to, bool open) {
    add_wall(setup,
             {.wall = {.points = {from * dungeon_tile, to * dungeon_tile}, .open = open}, .door = true});
  };
  door({24, 6}, {26, 6}, false);
  door({24, 29}, {26, 29}, false);
  door({14.5, 23}, {14.5, 25}, true);
  door({35, 21}, {35, 23}, true);
  door({35.5, 8}, {35.5, 10}, false);
  door({5, 10}, {7, 10}, false);
  door({41, 13}, {43, 13}, true);

  std::vector<Vec2> railing = dungeon_box(16, 11, 34, 14);
  railing.push_back(railing.front());
  add_walls(setup, {{.wall = {.points = railing, .blocks = Blocks::walking, .min_z = upper_floor},
                     .id = "railing"}});
  for (const double column : {22.0, 28.0}) {
    add_wall(setup, {.wall = {.kind = WallKind::solid,
                              .points = pillar_corners(in_dungeon(column, 12.5), 8, 4),
                              .min_z = upper_floor}});
  }
  return setup;
}

std::vector<Area> dungeon_rooms() {
  return {{.id = 1, .name = "Guardroom", .vertices = dungeon_box(2, 2, 11, 9)},
          {.id = 2, .name = "Library", .vertices = dungeon_box(37, 2, 48, 11)},
          {.id = 4, .name = "Crypt", .vertices = dungeon_box(2, 21, 13, 32)},
          {.id = 5, .name = "Bridge", .vertices = dungeon_box(16, 11, 34, 14), .min_z = upper_floor}};
}

}  // namespace

Scene dungeon_scene(const SceneOptions& /*options*/) {
  Scene scene;
  scene.caption =
      "The green Volley is upstairs, and B tests tiles by Bresenham's line. Drag a cast, or double-click a "
      "door.";
  scene.walls = dungeon_walls();
  scene.walls.lines_b = TileLine::bresenham;
  scene.b = scene.a;
  scene.areas.list = std::make_shared<const std::vector<Area>>(dungeon_rooms());
  scene.crowd = {.count = 750, .speed = 16, .body = 3.5, .ground = scene.walls.bounds({})};
  const auto add = [&](const char* name, Cast cast, double spin, std::uint32_t colour) {
    cast.above = 30;
    cast.below = 10;
    scene.add_cast({.name = name, .cast = cast, .spin = spin, .colour = colour});
  };
  add("Fireball", {.shape = Shape::circle(230), .position = in_dungeon(28.5, 21.5)}, 0, 0xE9DE6A);
  add("Grave light", {.shape = Shape::circle(170), .position = in_dungeon(6.5, 24.5)}, 0, 0xC08CFF);
  add("Breath", {.shape = Shape::fan(190, 100), .position = in_dungeon(42.5, 6), .facing = 160}, 12,
      0xF2605A);
  add("Volley", {.shape = Shape::fan(200, 36), .position = in_dungeon(17, 12.5), .elevation = upper_floor}, 0,
      0x9BDB4D);
  scene.opening = {.view = Box{{-10, -10}, {1010, 750}}, .y_down = true, .cast = 0};
  return scene;
}

}  // namespace hitgrid::sandbox
