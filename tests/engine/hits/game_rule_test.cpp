#include <gtest/gtest.h>

#include "engine/hits/worlds.hpp"

namespace hitgrid::testing {
namespace {

TEST(GameRule, CountsBodiesInThreeWays) {
  // Past the arc, beside an edge, and in the hole; each with a body that reaches the fan.
  const AgentIndex index = index_of(std::vector<Agent>{{{11, 0}, 2}, {{4, 5}, 2}, {{1, 0}, 2}, {{5, 0}, 2}});
  Cast cast{.shape = Shape::fan(10, 90, 2)};
  EXPECT_EQ(sorted_hits(index, cast), (Slots{0, 1, 2, 3}));
  cast.bodies = Bodies::reach;
  EXPECT_EQ(sorted_hits(index, cast), (Slots{0, 3}));
  EXPECT_EQ(hit_gap(cast, *index.find(0)), -1);
  cast.bodies = Bodies::none;
  EXPECT_EQ(sorted_hits(index, cast), Slots{3});
  cast.extra_reach = 1;
  EXPECT_EQ(sorted_hits(index, cast), (Slots{0, 3}));
}

TEST(GameRule, OffsetsMoveTheShapeButNotTheEye) {
  const AgentIndex index = index_of(std::vector<Agent>{{{-10, 0}}, {{-11, 0}}, {{-9, 0}}});
  Walls walls;
  walls.add(Wall::segment({-10, -5}, {-10, 5}));
  const Cast cast{.shape = Shape::circle(1), .position = {-9, 0}, .facing_offset = 180, .forward_offset = 2};
  EXPECT_EQ(pose_of(cast), (Pose{{-11, 0}, 180}));
  Slots hits;
  index.query(cast, hits, {.walls = &walls});
  EXPECT_EQ(hits, Slots{0});
}

TEST(GameRule, ExactAlgorithmsAgreeWithTheRulingOfEachAgent) {
  Random random(4);
  const Vec2 centre{9'000'000, -40};
  World world = crowds(random, {&centre, 1}, 100, 500, 120, 60);
  for (Agent& agent : world.agents)
    agent = {agent.position, random.whole(0, 3) * 4.0, 1, random.between(-30, 30), 8};
  for (Cast& cast : world.casts) {
    if (random.chance(0.2)) cast.shape = Shape::sphere(random.between(0, 60));
    cast.bodies = static_cast<Bodies>(random.below(bodies_names().size()));
    cast.extra_reach = random.whole(0, 2) * 3.5;
    cast.facing_offset = random.whole(-1, 2) * 70;
    cast.forward_offset = random.whole(-1, 1) * 12;
  }
  std::size_t total = 0;
  for (const AlgorithmInfo& info : algorithms()) {
    const AgentIndex index = index_of(world.agents, {info.algorithm});
    for (const Cast& cast : world.casts) {
      if (!info.follows_hit_rule && info_of(cast.shape.kind).flat) continue;
      Slots expected;
      for (Slot slot = 0; slot < world.agents.size(); ++slot) {
        if (ruling(cast, slot, world.agents[slot]).hit()) expected.push_back(slot);
      }
      ASSERT_EQ(sorted_hits(index, cast), expected) << info.name << ", a " << info_of(cast.shape.kind).name;
      total += expected.size();
    }
  }
  EXPECT_GT(total, 5000);
}

TEST(Sphere, MeasuresToTheAgentsCylinder) {
  const Cast sphere{.shape = Shape::sphere(5), .elevation = 10};
  EXPECT_EQ(hit_gap(sphere, {{4, 0}, 1, 1, 14, 2}), 0) << "3 aside and 4 above";
  EXPECT_EQ(hit_gap(sphere, {{0, 0}, 1, 1, 0, 2}), 3) << "its head is 8 below";
  EXPECT_EQ(hit_gap(sphere, {{4, 0}, 1, 1, 9, 2}), -2);
}

TEST(Chain, HopsToTheNearestThatItHasNotHit) {
  const std::vector<Agent> agents{{{12, 0}}, {{4, 0}},  {{8, 0}, 0, 1, 2},
                                  {{-5, 0}}, {{30, 0}}, {{13, 0}, 0, 1, 9}};
  Walls walls;
  walls.add(Wall::segment({10, -5}, {10, 5}));
  for (const AlgorithmInfo& info : algorithms()) {
    const AgentIndex index = index_of(agents, {info.algorithm});
    const Cast chain{.shape = Shape::chain(5), .limit = 9, .above = 2};
    Slots hits;
    index.query(chain, hits);
    EXPECT_EQ(hits, (Slots{1, 2, 0})) << info.name;
    EXPECT_TRUE(index.ruling(chain, 0).hit());
    EXPECT_EQ(index.ruling(chain, 3).reason, Reason::limit);
    index.query(chain, hits, {.walls = &walls});
    EXPECT_EQ(hits, (Slots{1, 2}));
    EXPECT_THROW(index.query({.shape = Shape::chain(5)}, hits), InputError);
  }
}

}  // namespace
}  // namespace hitgrid::testing
