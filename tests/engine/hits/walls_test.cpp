#include <gtest/gtest.h>

#include "engine/hits/worlds.hpp"
#include "support/random_walls.hpp"

namespace hitgrid::testing {
namespace {

// The filters go agent by agent, by taking those whom they spare out of the world.
Slots expected_among_walls(const World& world, const Cast& cast, const Method& method,
                           const QueryOptions& options) {
  std::vector<std::optional<Agent>> agents(world.agents.begin(), world.agents.end());
  Cast unlimited_cast = cast;
  unlimited_cast.limit = 0;
  for (const Slot slot : expected_hits(agents, unlimited_cast, method)) {
    const RuleOptions rules{method.grid.cell, options.walls, options.lines};
    if (!filter_ruling(cast, slot, world.agents[slot], rules).hit()) agents[slot].reset();
  }
  return expected_hits(agents, cast, method);
}

std::size_t expect_sight(const World& world, const Method& method, const QueryOptions& options) {
  std::vector<Slots> expected;
  expected.reserve(world.casts.size());
  for (const Cast& cast : world.casts) expected.push_back(expected_among_walls(world, cast, method, options));
  HitLists lists;
  const auto check = [&](const std::string& instructions) {
    const AgentIndex index = index_of(world.agents, method);
    index.query(world.casts, lists, options);
    Slots single;
    for (std::size_t cast = 0; cast < expected.size(); ++cast) {
      ASSERT_EQ(Slots(lists[cast].begin(), lists[cast].end()), expected[cast])
          << info_of(method.algorithm).name << " " << instructions << ", cast " << cast;
      index.query(world.casts[cast], single, options);
      ASSERT_EQ(single, expected[cast]);
    }
  };
  method.algorithm == Algorithm::exact ? for_each_instruction_set(check) : check("");
  return lists.total_hits();
}

// Half stand on the lattice, and the others a hair off it.
World lattice_crowd(Random& random, Vec2 corner, int agents, int casts) {
  const auto spot = [&] {
    const double off = random.chance(0.5) ? 0 : std::pow(10, random.between(-7, 0));
    return test::lattice_point(random, corner) + random.scatter(off);
  };
  World world;
  for (int number = 0; number < agents; ++number) world.agents.push_back({spot()});
  for (int number = 0; number < casts; ++number) world.casts.push_back(random_cast(random, spot(), 12));
  return world;
}

TEST(WallsInAnIndex, SpareWhomTheRuleOfSightSpares) {
  Random random(1);
  std::size_t hits = 0;
  for (int round = 0; round < 8; ++round) {
    const Vec2 corner = round % 2 == 0 ? Vec2{} : Vec2{9'999'900, -9'999'950};
    Walls walls;
    for (const Wall& wall : test::lattice_walls(random, corner)) walls.add(wall);
    World world = lattice_crowd(random, corner, 900, 24);
    world.casts.front().shape = Shape::circle(40);  // More hits than one block of them.
    hits += expect_sight(world, {}, {.sorted = true, .walls = &walls});
  }
  EXPECT_GT(hits, 3000);
}

TEST(WallsInAnIndex, ComeWithHeightBeforeTheLimitInEveryAlgorithm) {
  Random random(2);
  for (const AlgorithmInfo& info : algorithms()) {
    Walls walls;
    for (Wall& wall : test::lattice_walls(random, {})) {
      if (random.chance(0.3)) wall.max_z = 0;
      walls.add(wall);
    }
    World world = lattice_crowd(random, {}, 400, 60);
    add_filters(random, world, 8);
    for (Agent& agent : world.agents) {
      agent.elevation = random.whole(-2, 2);
      agent.height = random.whole(0, 2);
    }
    for (Cast& cast : world.casts) {
      cast.sight = static_cast<Sight>(random.below(sight_names().size()));
      cast.elevation = random.whole(-1, 1);
      if (random.chance(0.4)) cast.above = random.whole(0, 1);
      if (random.chance(0.4)) cast.below = random.whole(0, 1);
    }
    const auto lines =
        static_cast<TileLine>(static_cast<std::size_t>(info.algorithm) % tile_line_names().size());
    EXPECT_GT(
        expect_sight(world, {info.algorithm, {{1, 1}}}, {.sorted = true, .walls = &walls, .lines = lines}),
        50);
  }
}

// Many of the agents stand just beside the line from a caster through a tile's corner, or beside a face.
World crowd_among_tiles(Random& random, const TileGrid& grid, double size) {
  const Box ground = grid.bounds().grown(size / 2);
  World world;
  for (int number = 0; number < 500; ++number) world.agents.push_back({random.inside(ground)});
  for (int number = 0; number < 32; ++number) {
    const Vec2 eye = random.inside(ground);
    world.casts.push_back(random_cast(random, eye, size));
    for (int probe = 0; probe < 8; ++probe) {
      const Vec2 corner = grid.box_of(grid.tile_at(eye + random.scatter(size / 4))).min;
      const Vec2 exact =
          probe < 6 ? eye + (corner - eye) * random.between(1, 2) : corner + Vec2{random.unit(), 0};
      world.agents.push_back({exact + random.scatter(std::pow(10, random.between(-7, -2)))});
    }
  }
  return world;
}

TEST(WallsInAnIndex, AreExactAmongTilesOfAnySizeAndPlace) {
  Random random(3);
  std::size_t hits = 0;
  for (int round = 0; round < 8; ++round) {
    const double side = std::array{0.3, 20.0, 1000.0, 7.7}[round % 4];
    const Vec2 corner = round % 3 == 0 ? Vec2{} : Vec2{-9'800'000.1, 9'700'000};
    TileGrid grid(random.whole(20, 70), random.whole(20, 70), {side, side * (round < 4 ? 1 : 1.3)}, corner);
    for (std::int64_t count = grid.columns() * grid.rows() / 20; count > 0; --count)
      grid.set({random.below(grid.columns()), random.below(grid.rows())}, true);
    Walls walls;
    walls.add(Wall::grid(grid));
    World world = crowd_among_tiles(random, grid, side * (round % 2 == 0 ? 8 : 25));
    if (round >= 4) world.agents.push_back({{5e6, -5e6}, 10});
    if (round == 5) world.agents.push_back({grid.bounds().centre(), 100 * side});
    for (Cast& cast : world.casts) cast.sight = random.chance(0.1) ? Sight::none : Sight::centre;
    hits += expect_sight(world, {}, {.sorted = true, .walls = &walls});
  }
  EXPECT_GT(hits, 2000);
}

TEST(WallsInAnIndex, BlockALineThatGrazesTheNearEndOfAWallSeenEndOn) {
  Walls walls;
  walls.add(Wall::segment({0.001, 0}, {90, 0}));
  // These lines pass the wall's near end at 0.5e-6 and at 5e-6.
  const std::vector<Agent> agents{{{100, 0.05}}, {{100, -0.05}}, {{100, 0.5}}, {{100, -0.5}}};
  Slots hits;
  index_of(agents).query({.shape = Shape::circle(200)}, hits, {.sorted = true, .walls = &walls});
  EXPECT_EQ(hits, (Slots{2, 3}));
}

TEST(WallsInAnIndex, AreExactForLongLinesPastNearCorners) {
  Walls walls;
  walls.add(Wall::segment({1, 0}, {1, 1e7}));
  // The line to (1e7, -y) passes the wall's end at about y / 1e7.
  const std::vector<Agent> agents{{{1e7, -9}}, {{1e7, -11}}, {{1, 5e6}}, {{1 + 2e-6, 5e6}}};
  Slots hits;
  index_of(agents).query({.shape = Shape::rect(1e7, 1e7)}, hits, {.sorted = true, .walls = &walls});
  EXPECT_EQ(hits, (Slots{1, 2}));
}

TEST(Reasons, NameEachStepOfTheRules) {
  Walls walls;
  const WallId wall = walls.add(Wall::segment({-2, -1}, {-2, 1}));
  const std::vector<Agent> agents{{{0, 0}},
                                  {{1, 0}, 0, 2},
                                  {{9, 0}},
                                  {{1, 0}, 0, 1, 2.5},
                                  {{1, 0}, 0, 1, -3, 1.5},
                                  {{-3, 0}},
                                  {{1, 1}, 0, 1, -3, 2},
                                  {{4, 0}, 0, 1, 2},
                                  {{0, 1}}};
  const AgentIndex index = index_of(agents);
  Cast cast{.shape = Shape::circle(5), .caster = 0, .mask = 1, .limit = 1, .above = 2, .below = 1};
  const QueryOptions options{.accept = [](std::size_t /*cast*/, Slot slot) { return slot != 8; },
                             .walls = &walls};
  const std::vector expected{Reason::caster,   Reason::mask,    Reason::outside,
                             Reason::too_high, Reason::too_low, Reason::wall,
                             Reason::none,     Reason::limit,   Reason::not_accepted};
  for (Slot slot = 0; slot < agents.size(); ++slot)
    EXPECT_EQ(index.ruling(cast, slot, options).reason, expected[slot]) << slot;
  EXPECT_EQ(index.ruling(cast, 5, options).blocker, (WallHit{wall, {-2, 0}}));

  cast.aim = Vec2{-4, 0};
  cast.range = 4;
  EXPECT_EQ(index.ruling(cast, 5, options).reason, Reason::none) << "a lob";
  cast.sight = Sight::caster;
  EXPECT_EQ(index.ruling(cast, 5, options).reason, Reason::wall);
  cast.sight = Sight::path;
  EXPECT_EQ(index.ruling(cast, 5, options).reason, Reason::path_blocked);
  cast.range = 3;
  EXPECT_EQ(index.ruling(cast, 5, options).reason, Reason::out_of_range);
}

TEST(Heights, AreKeptThroughEditsAndCostNothingUnused) {
  AgentIndex index = index_of(std::vector<Agent>(100));
  const std::size_t flat = index.memory_bytes();
  index.set(3, {.elevation = 4, .height = 0.1});
  EXPECT_GT(index.memory_bytes(), flat);
  index.move(3, {1, 0});
  EXPECT_EQ(index.find(3), (Agent{{1, 0}, 0, 1, 4, 0.1}));
  EXPECT_EQ(sorted_hits(index, {.shape = Shape::circle(2), .elevation = 5, .below = 0.9}), Slots{3});
  EXPECT_THROW(index.assign(std::vector<Agent>{{.height = -1}}), InputError);
  EXPECT_THROW(sorted_hits(index, {.above = -1}), InputError);
}

}  // namespace
}  // namespace hitgrid::testing
