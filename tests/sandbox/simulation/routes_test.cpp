#include <gtest/gtest.h>

#include <hitgrid/geometry/random.hpp>
#include <map>

#include "simulation/areas/walk.hpp"
#include "simulation/step/crowd_source.hpp"
#include "support/random_walls.hpp"
#include "support/running_world.hpp"

namespace hitgrid::sandbox {
namespace {

Walls walls_of(const std::vector<Wall>& list) {
  Walls walls;
  for (const Wall& wall : list) walls.add(wall);
  return walls;
}

/// Those that exist.
std::vector<Agent> crowd_at(const CrowdSource& source, std::int64_t step) {
  std::vector<Agent> agents(source.size());
  std::vector<std::uint8_t> present(source.size(), 1);
  source.place({.step = step, .agents = agents, .present = present});
  agents.resize(static_cast<std::size_t>(std::ranges::count(present, 1)));
  return agents;
}

bool is_legal_step(const Walls& walls, Vec2 from, Vec2 to, double elevation = 0) {
  const LineOptions line{.elevation = elevation, .walking = true};
  return walls.in_sight(from, to, line) && walls.solid_at(to, line) == no_wall;
}

Wall between(Wall wall, double min_z, double max_z) {
  wall.min_z = min_z;
  wall.max_z = max_z;
  return wall;
}

TEST(Routes, NoStepOfACrowdCrossesAWall) {
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    Random random(seed);
    const Vec2 corner = seed % 2 == 0 ? Vec2{} : Vec2{9'000'000, -9'000'000};
    const Walls walls = walls_of(test::lattice_walls(random, corner));
    const Crowd crowd{.count = 12,
                      .seed = seed,
                      .layout = seed % 3 == 0 ? CrowdLayout::siege : CrowdLayout::wander,
                      .speed = seed % 5 == 0 ? 300.0 : 8.0,
                      .body = seed % 4 == 0 ? 0 : 3.0,
                      .ground = Box{corner, corner + Vec2{20, 20}}};
    const CrowdSource source(crowd, &walls);
    std::vector<Agent> before = crowd_at(source, 0);
    ASSERT_EQ(before.size(), 12U);
    double walked = 0;
    for (int step = 1; step < 600; ++step) {
      const std::vector<Agent> now = crowd_at(source, step);
      for (std::size_t slot = 0; slot < now.size(); ++slot) {
        const double stride = distance(before[slot].position, now[slot].position);
        ASSERT_TRUE(is_legal_step(walls, before[slot].position, now[slot].position)) << seed << " " << step;
        ASSERT_LE(stride, 1.21 * crowd.speed / steps_per_second) << seed << " " << step;
        ASSERT_TRUE(crowd.ground->grown(1e-3).contains(now[slot].position));
        walked += stride;
      }
      before = now;
    }
    EXPECT_GT(walked, 12 * 8.0 * 2) << seed;
    EXPECT_EQ(crowd_at(source, 77), crowd_at(CrowdSource(crowd, &walls), 77));
  }
}

TEST(Routes, ACrowdIsEvenOverRoomsAndCorridors) {
  const Walls walls = walls_of({test::grid_from_rows({"....####", "........", "....####", "....#..#"})});
  const CrowdSource source({.count = 2200, .speed = 1.2, .body = 0, .ground = Box{{0, 0}, {8, 4}}}, &walls);
  std::map<Cell, int> counts;
  for (const Agent& agent : crowd_at(source, 100'000))
    ++counts[cell_of(agent.position * 0.9999 + Vec2{1e-4, 1e-4}, {1, 1})];
  EXPECT_EQ(counts.size(), 22U);
  for (const auto& [tile, count] : counts) EXPECT_NEAR(count, 100, 45) << tile.x << " " << tile.y;
}

TEST(Routes, EachFloorHasItsOwnWallsAndGround) {
  const Walls walls = walls_of({between(test::grid_from_rows({"..##....", "........"}), 0, 3),
                                between(test::grid_from_rows({"#...", "#..."}), 4, 7)});
  const CrowdSource source({.count = 400, .speed = 1, .ground = Box{{0, 0}, {8, 2}}}, &walls);
  int upstairs = 0;
  for (const Agent& agent : crowd_at(source, 5000)) {
    EXPECT_TRUE(is_legal_step(walls, agent.position, agent.position, agent.elevation));
    EXPECT_TRUE(agent.elevation == 0 || (agent.elevation == 4 && agent.position.x < 4.001));
    upstairs += agent.elevation == 4 ? 1 : 0;
  }
  EXPECT_NEAR(upstairs, 120, 40);
}

TEST(Routes, SmokeLeavesTheOpenGroundsFormulasAndSolidGroundHoldsNobody) {
  const Crowd crowd{.count = 5, .ground = Box{{0, 0}, {9, 9}}};
  Wall wall = Wall::polygon({{-1, -1}, {10, -1}, {10, 10}, {-1, 10}});
  const Walls solid = walls_of({wall});
  EXPECT_TRUE(crowd_at(CrowdSource(crowd, &solid), 9).empty());
  wall.blocks = Blocks::shots;
  const Walls smoke = walls_of({wall});
  EXPECT_EQ(crowd_at(CrowdSource(crowd, &smoke), 9), crowd_at(CrowdSource(crowd), 9));
}

TEST(Routes, TheWalkerSlidesAlongAWallAndPastItsEnd) {
  const Walls walls = walls_of({Wall::segment({10, -20}, {10, 20})});
  const WalkingGround ground(&walls, 0, 1);
  Walker walker{.speed = steps_per_second};
  give_order(walker, {0, {30, 12}});
  EXPECT_NEAR(distance(Walk().place(walker, 500, ground).at, {9, 12}), 0, 1e-9);
  give_order(walker, {0, {30, 40}});
  EXPECT_EQ(Walk().place(walker, 500, ground).at, (Vec2{30, 40}));
}

TEST(Routes, NoStepOfTheWalkerCrossesAWall) {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    Random random(seed);
    const Vec2 corner = seed % 2 == 0 ? Vec2{} : Vec2{-9'000'000, 9'000'000};
    const Walls walls = walls_of(test::lattice_walls(random, corner));
    const WalkingGround ground(&walls, 0, seed % 3 == 0 ? 0 : 0.2);
    const auto somewhere = [&] { return test::lattice_point(random, corner); };
    Walker walker{corner + Vec2{-1, -1}, random.between(20, 200), {somewhere(), somewhere()}};
    Walk walk;
    Vec2 before = walker.start;
    Vec2 keys;
    for (int step = 1; step < 200; ++step) {
      if (step > 100 && step % 25 == 0) give_order(walker, {step, somewhere()});
      if (step % 10 == 0) keys = {random.whole(-1, 1) * 1.0, random.whole(-1, 1) * 1.0};
      if (step > 160) walk.steer(walker, step, keys, ground);
      const Vec2 now = walk.place(walker, step, ground).at;
      ASSERT_TRUE(is_legal_step(walls, before, now)) << seed << " " << step;
      before = now;
    }
  }
}

Scene scene_among(const std::vector<Wall>& walls) {
  std::vector<io::WallRecord> records;
  records.reserve(walls.size());
  for (const Wall& wall : walls) records.push_back({wall});
  Scene scene;
  scene.walls.replace(records);
  return scene;
}

TEST(Routes, AWorldKeepsCrowdSquadAndWalkerOffItsWallsAndRewindsExactly) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    Random random(seed);
    Scene scene = scene_among(test::lattice_walls(random, {}));
    scene.crowd = {.count = 10, .speed = 6, .body = 0.2, .ground = Box{{0, 0}, {20, 20}}};
    scene.areas.walker = Walker{{-1, -1}, 30, {{22, 22}}};
    SquadPlan& squad = scene.movement.squads.emplace_back();
    squad.size = 6;
    squad.speed = 30;
    squad.body = 0.2;
    for (const int step : {0, 10, 80}) {
      SquadOrder& order = squad.orders.emplace_back();
      order.step = step;
      order.at = step == 0 ? Vec2{-1, 10} : random.inside({{0, 0}, {20, 20}});
      order.formation.spacing = 1;
    }
    test::RunningWorld run(scene);
    std::vector<std::vector<Agent>> frames{run.world.frame().agents};
    ASSERT_EQ(frames[0].size(), 17U);
    for (int step = 1; step < 150; ++step) {
      run.run(1);
      frames.push_back(run.world.frame().agents);
      for (std::size_t slot = 0; slot < 17; ++slot) {
        ASSERT_TRUE(
            is_legal_step(*scene.walls_on({}), frames[step - 1][slot].position, frames[step][slot].position))
            << seed << " " << step << " " << slot;
      }
    }
    run.world.seek(40);
    EXPECT_EQ(run.world.frame().agents, frames[40]);
  }
}

TEST(Routes, ANewWallChangesOnlyTheRoutesThatComeNearIt) {
  Scene scene = scene_among({Wall::segment({0, 0}, {0, 50})});
  scene.crowd = {.count = 200, .speed = 2, .ground = Box{{0, 0}, {2000, 2000}}};
  test::RunningWorld run(scene);
  const std::vector<Agent> before = run.world.frame().agents;
  run.edit([](Scene& edited) {
    edited.walls = scene_among({Wall::polygon({{0, 0}, {600, 0}, {600, 600}, {0, 600}})}).walls;
  });
  for (std::size_t slot = 0; slot < before.size(); ++slot) {
    const Vec2 now = run.world.frame().agents[slot].position;
    EXPECT_GT(std::max(now.x, now.y), 600);
    EXPECT_TRUE(now == before[slot].position ||
                std::max(before[slot].position.x, before[slot].position.y) < 900);
  }
}

}  // namespace
}  // namespace hitgrid::sandbox
