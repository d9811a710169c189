#include <gtest/gtest.h>

#include <algorithm>
#include <hitgrid/geometry/random.hpp>
#include <hitgrid/walls/walls.hpp>

#include "support/geos_shapes.hpp"
#include "support/random_walls.hpp"

namespace hitgrid::test {
namespace {

Walls walls_of(std::initializer_list<Wall> list) {
  Walls walls;
  for (const Wall& wall : list) walls.add(wall);
  return walls;
}

const Wall unit_square = Wall::polygon({{0, 0}, {1, 0}, {1, 1}, {0, 1}});

TEST(Sight, FacesAndCornersOfASolid) {
  for (const Walls& walls : {walls_of({unit_square}), walls_of({grid_from_rows({"#"})})}) {
    EXPECT_FALSE(walls.in_sight({-1, 0.5}, {2, 0.5}));
    EXPECT_FALSE(walls.in_sight({-1, 1}, {1, -1})) << "grazes a corner";
    EXPECT_FALSE(walls.in_sight({-1, -9e-7}, {2, -9e-7})) << "within the tolerance of two corners";
    EXPECT_TRUE(walls.in_sight({-1, -2e-6}, {2, -2e-6}));
    EXPECT_FALSE(walls.in_sight({0.2, 0}, {0.8, 0})) << "runs along a face";
    EXPECT_TRUE(walls.in_sight({0.5, 9e-7}, {40, -0.1})) << "stands on the face";
    EXPECT_FALSE(walls.in_sight({0.5, 2e-6}, {0.5, -1})) << "stands inside";
    EXPECT_FALSE(walls.in_sight({0.5, 0}, {0.5, 1})) << "from face to face";
    EXPECT_TRUE(walls.in_sight({0, 0}, {-5, 0})) << "from a corner, away from its face";
    EXPECT_FALSE(walls.in_sight({0.2, 0.2}, {0.8, 0.8}));
    EXPECT_TRUE(walls.in_sight({0.5, 0.5}, {0.5, 0.5}));
  }
}

TEST(Sight, NeverLeaksThroughADiagonalGap) {
  const Walls walls = walls_of({grid_from_rows({"#.", ".#"})});
  EXPECT_FALSE(walls.in_sight({1.5, 0.5}, {0.5, 1.5}));
  EXPECT_TRUE(walls.in_sight({1, 1}, {0.5, 1.5}));
  EXPECT_TRUE(walls.in_sight({1.5, 0.5}, {0.5, 1.5}, {.lines = TileLine::bresenham}));
}

TEST(Sight, NamesTheFirstWallAndThePoint) {
  const Walls walls =
      walls_of({Wall::segment({8, -1}, {8, 1}), Wall::segment({6, -1}, {6, 1}), grid_from_rows({"..##"})});
  EXPECT_EQ(walls.first_wall({4.5, 0.5}, {12.5, 0.5}), (WallHit{1, {6, 0.5}}));
  EXPECT_EQ(walls.first_wall({16, 0.5}, {0, 0.5}), (WallHit{0, {8, 0.5}}));
  EXPECT_EQ(walls.first_wall({0, 0.5}, {16, 0.5}), (WallHit{2, {2, 0.5}, Cell{2, 0}}));
  EXPECT_EQ(walls.first_wall({2.5, 0.5}, {16, 0.5}), (WallHit{2, {2.5, 0.5}, Cell{2, 0}}));
  EXPECT_EQ(walls.first_wall({0, 5}, {16, 5}), std::nullopt);
}

TEST(Sight, DependsOnWhatAWallBlocksAndOnItsHeight) {
  Wall wall = Wall::segment({1, -1}, {1, 1});
  const auto clear = [&](LineOptions options) { return walls_of({wall}).in_sight({}, {2, 0}, options); };
  wall.blocks = Blocks::walking;
  EXPECT_TRUE(clear({}));
  EXPECT_FALSE(clear({.walking = true}));
  wall.blocks = Blocks::shots;
  EXPECT_FALSE(clear({}));
  EXPECT_TRUE(clear({.walking = true}));
  wall.min_z = 2;
  wall.max_z = 5;
  EXPECT_TRUE(clear({}));
  EXPECT_FALSE(clear({.elevation = 2}));
  EXPECT_FALSE(clear({.elevation = 5}));
  EXPECT_TRUE(clear({.elevation = 5.5}));
}

TEST(Sight, FollowsDoors) {
  Walls walls;
  const WallId door = walls.add(Wall::segment({1, -1}, {1, 1}));
  const Walls copy = walls;
  walls.set_open(door, true);
  EXPECT_TRUE(walls.in_sight({}, {2, 0}));
  EXPECT_FALSE(copy.in_sight({}, {2, 0}));
  walls.set_open(door, false);
  EXPECT_FALSE(walls.in_sight({}, {2, 0}));
  walls.remove(door);
  EXPECT_TRUE(walls.in_sight({}, {2, 0}));
  EXPECT_THROW(walls.remove(door), InputError);
  EXPECT_EQ(walls.add(grid_from_rows({".."})), door);
  walls.set_tile(door, {1, 0}, true);
  EXPECT_FALSE(walls.in_sight({0, 0.5}, {3, 0.5}));
  EXPECT_THROW(walls.set_tile(door, {2, 0}, true), InputError);
}

TEST(Sight, RefusesBadValuesAndChangesNothing) {
  Walls walls;
  EXPECT_THROW(walls.add(Wall::segment({}, {2e7, 0})), InputError);
  EXPECT_THROW(walls.add(Wall::polygon({{}, {1, 1}})), InputError);
  EXPECT_THROW(walls.add({.points = {{}, {1, 1}}, .min_z = 2, .max_z = 1}), InputError);
  EXPECT_THROW(TileGrid(16'385, 1, {}), InputError);
  EXPECT_THROW(TileGrid(16'384, 1, {1000, 1}), InputError);
  EXPECT_THROW(walls.in_sight({}, {std::nan(""), 0}), InputError);
  EXPECT_EQ(walls.size(), 0);
}

TEST(TileLines, TestTheTilesOfTheirFormulas) {
  const TileGrid grid(8, 8, {1, 1});
  using Tiles = std::vector<Cell>;
  EXPECT_EQ(tiles_on_line(grid, {0.5, 0.5}, {4.5, 2.5}, TileLine::bresenham),
            (Tiles{{1, 0}, {2, 1}, {3, 1}}));
  EXPECT_EQ(tiles_on_line(grid, {4.5, 2.5}, {0.5, 0.5}, TileLine::bresenham),
            (Tiles{{3, 2}, {2, 1}, {1, 1}}));
  EXPECT_EQ(tiles_on_line(grid, {4.5, 0.5}, {0.5, 2.5}, TileLine::floor), (Tiles{{1, 1}, {2, 1}, {3, 0}}));
  EXPECT_EQ(tiles_on_line(grid, {1e7, 3.5}, {-1e7, 3.5}, TileLine::bresenham).size(), 8);
  const Walls walls = walls_of({grid_from_rows({"...", ".#.", "..."})});
  EXPECT_TRUE(walls.in_sight({0.1, 1.1}, {1.1, 0.1}));
  EXPECT_FALSE(walls.in_sight({0.1, 1.1}, {1.1, 0.1}, {.lines = TileLine::centres}));
}

#ifdef HITGRID_HAS_GEOS
class GeosWalls {
 public:
  void add(const Wall& wall) {
    if (wall.kind == WallKind::solid) parts_.push_back(geos_.polygon(wall.points));
    if (wall.kind == WallKind::segments) parts_.push_back(line(wall.points[0], wall.points[1]));
    for (Cell tile; tile.y < wall.tiles.rows(); ++tile.y) {
      for (tile.x = 0; tile.x < wall.tiles.columns(); ++tile.x) {
        const auto [min, max] = wall.tiles.box_of(tile);
        if (wall.tiles.solid(tile))
          parts_.push_back(geos_.polygon({min, {max.x, min.y}, max, {min.x, max.y}}));
      }
    }
  }

  // The inside of the line meets the inside or the border of a wall.
  bool blocks(Vec2 from, Vec2 to) const {
    const Geos::Geometry sight = line(from, to);
    return from != to && std::ranges::any_of(parts_, [&](const Geos::Geometry& part) {
             return GEOSIntersects_r(geos_, sight.get(), part.get()) == 1 &&
                    GEOSRelatePattern_r(geos_, sight.get(), part.get(), "FF*******") == 0;
           });
  }

 private:
  Geos::Geometry line(Vec2 from, Vec2 to) const {
    GEOSCoordSequence* ends = GEOSCoordSeq_create_r(geos_, 2, 2);
    GEOSCoordSeq_setXY_r(geos_, ends, 0, from.x, from.y);
    GEOSCoordSeq_setXY_r(geos_, ends, 1, to.x, to.y);
    return geos_.own(GEOSGeom_createLineString_r(geos_, ends));
  }

  Geos geos_;
  std::vector<Geos::Geometry> parts_;
};

// On a lattice a line touches a wall or misses it by far more than the tolerance, so GEOS has the same rule.
TEST(Sight, AgreesWithGeosOnLatticesAndIsMutual) {
  Random random(1);
  int blocked = 0;
  constexpr int lines = 250;
  for (int round = 0; round < 24; ++round) {
    const Vec2 corner = round % 2 == 0 ? Vec2{} : Vec2{9'999'900, -9'999'950};
    Walls walls;
    GeosWalls oracle;
    const WallId removed = walls.add(Wall::polygon({corner, corner + Vec2{20, 0}, corner + Vec2{0, 20}}));
    for (const Wall& wall : lattice_walls(random, corner)) {
      walls.add(wall);
      oracle.add(wall);
    }
    walls.remove(removed);
    for (int line = 0; line < lines; ++line) {
      const Vec2 from = lattice_point(random, corner);
      const Vec2 to = from + Vec2{random.whole(-5, 5) * 1.0, random.whole(-5, 5) * 1.0};
      const bool expected = oracle.blocks(from, to);
      blocked += expected ? 1 : 0;
      ASSERT_EQ(walls.in_sight(from, to), !expected) << "round " << round << ", line " << line;
      ASSERT_EQ(walls.in_sight(to, from), !expected);
      const std::optional<WallHit> hit = walls.first_wall(from, to);
      ASSERT_EQ(hit.has_value(), expected);
      if (hit && distance(from, hit->point) > 0.01) {
        ASSERT_TRUE(walls.in_sight(from, from + (hit->point - from) * 0.999));
      }
    }
  }
  EXPECT_GT(blocked, 4 * lines);
  EXPECT_LT(blocked, 20 * lines);
}
#endif

TEST(Sight, ManyWallsSurviveEditsInAnyOrder) {
  Random random(2);
  Walls walls;
  std::vector<bool> standing(3000, true);
  for (std::size_t post = 0; post < standing.size(); ++post) {
    walls.add(Wall::segment({static_cast<double>(post), -1}, {static_cast<double>(post), 1}));
  }
  for (int edit = 0; edit < 4000; ++edit) {
    const WallId post = random.below(standing.size());
    if (standing[post]) walls.remove(post);
    standing[post] = false;
  }
  for (WallId post = 0; post < standing.size(); ++post) {
    ASSERT_EQ(walls.in_sight({post - 0.5, 0}, {post + 0.5, 0}), !standing[post]);
  }
  EXPECT_EQ(walls.first_wall({-1, 0}, {4000, 0})->wall, std::ranges::find(standing, true) - standing.begin());
}

TEST(Sight, FillsAPolygonOfManySides) {
  std::vector<Vec2> ring(360);
  for (std::size_t degree = 0; degree < ring.size(); ++degree)
    ring[degree] = direction_of(static_cast<double>(degree)) * 10;
  const Walls walls = walls_of({Wall::segment({5, -5}, {5, 5}), Wall::polygon(ring)});
  EXPECT_EQ(walls.solid_at({}), 1);
  EXPECT_EQ(walls.solid_at({-9, 9}), no_wall);
}

TEST(VisibleRegion, HoldsWhatIsInSight) {
  Random random(3);
  int seen = 0;
  for (int round = 0; round < 120; ++round) {
    const Vec2 corner = round % 3 == 0 ? Vec2{-9'999'000, 9'999'000} : Vec2{};
    Walls walls;
    for (const Wall& wall : lattice_walls(random, corner)) walls.add(wall);
    const Vec2 eye = lattice_point(random, corner) + (round % 2 == 0 ? Vec2{} : random.scatter(1));
    const Area region{.id = 1, .vertices = walls.visible_region(eye, 6)};
    for (int sample = 0; sample < 60; ++sample) {
      const Vec2 point = random.inside(Box{eye, eye}.grown(6));
      const bool expected = walls.in_sight(eye, point);
      seen += expected ? 1 : 0;
      ASSERT_EQ(!region.vertices.empty() && holds(region, point), expected) << "round " << round;
    }
  }
  EXPECT_GT(seen, 1000);
}

}  // namespace
}  // namespace hitgrid::test
