#include <gtest/gtest.h>

#include <algorithm>
#include <tuple>

#include "engine/hits/worlds.hpp"
#include "support/refusal.hpp"

namespace hitgrid::testing {
namespace {

// Whole coordinates make many ties.
World world_with_ties(Random& random) {
  const Vec2 centre{-300, 5000};
  World world = crowds(random, {&centre, 1}, 40, 600, 80, 60);
  const auto whole = [](Vec2 point) { return Vec2{std::round(point.x), std::round(point.y)}; };
  for (Agent& agent : world.agents)
    agent = {whole(agent.position), random.whole(0, 1) * 3.0, random.below(16)};
  for (Cast& cast : world.casts) cast.position = whole(cast.position);
  return world;
}

void sort_from(Vec2 origin, const World& world, const std::vector<std::uint64_t>& keys, Slots& slots) {
  std::ranges::sort(slots, {}, [&](Slot slot) {
    const Vec2 offset = world.agents[slot].position - origin;
    return std::tuple(dot(offset, offset), keys[slot], slot);
  });
}

std::vector<std::uint64_t> random_keys(Random& random, std::size_t count) {
  std::vector<std::uint64_t> keys(count);
  for (std::uint64_t& key : keys) key = random.below(4);
  return keys;
}

TEST(Nearest, AgreesWithSortingEveryoneUnderEveryAlgorithm) {
  Random random(5);
  World world = world_with_ties(random);
  world.agents.push_back({allowed.min});
  const std::vector<std::uint64_t> keys = random_keys(random, world.agents.size());
  for (const AlgorithmInfo& info : algorithms()) {
    const AgentIndex index = index_of(world.agents, {info.algorithm});
    for (int number = 0; number < 30; ++number) {
      const Nearest search{.position = number == 0 ? allowed.max : world.casts[number].position,
                           .count = number % 10 == 0 ? 700 : random.below(40),
                           .within = number % 2 == 0 ? unbounded : random.whole(0, 20),
                           .except = random.below(600),
                           .require_mask = number == 0 ? 0 : random.below(2),
                           .exclude_mask = random.below(2) * 4};
      Slots expected;
      for (Slot slot = 0; slot < world.agents.size(); ++slot) {
        const Agent& agent = world.agents[slot];
        if (slot != search.except && agent.layers != 0 && (agent.layers & search.exclude_mask) == 0 &&
            (agent.layers & search.require_mask) == search.require_mask &&
            distance(agent.position, search.position) <= search.within + tolerance) {
          expected.push_back(slot);
        }
      }
      sort_from(search.position, world, keys, expected);
      if (search.count != 0 && expected.size() > search.count) expected.resize(search.count);
      Slots found;
      index.nearest(search, found, {.tie_keys = keys.data()});
      ASSERT_EQ(found, expected) << info.name << ", search " << number;
    }
  }
}

TEST(Nearest, HonoursWallsAndHeightsAndRefusesBadValues) {
  const AgentIndex index = index_of(std::vector<Agent>{{{9, 0}}, {{-2, 0}}, {{3, 0}, 0, 1, 50}});
  Walls walls;
  walls.add(Wall::segment({-1, -5}, {-1, 5}));
  Slots found;
  index.nearest({.above = 5}, found, {.walls = &walls});
  EXPECT_EQ(found, Slots{0});
  AgentIndex().nearest({}, found);
  EXPECT_EQ(found, Slots{});
  EXPECT_TRUE(test::refuses([&] { index.nearest({.within = -1}, found); }, "within is -1"));
  EXPECT_TRUE(
      test::refuses([&] { index.query({}, found, {.sorted = true, .nearest_first = true}); }, "not both"));
}

TEST(NearestFirst, OrdersTheHitsOfEveryCastAndMasksRequireAndExclude) {
  Random random(6);
  World world = world_with_ties(random);
  const std::vector<std::uint64_t> keys = random_keys(random, world.agents.size());
  for (Cast& cast : world.casts) {
    if (random.chance(0.3)) cast.mask = random.below(16);
    if (random.chance(0.4)) cast.require_mask = random.below(4);
    if (random.chance(0.4)) cast.exclude_mask = random.below(4) * 4;
    if (random.chance(0.2)) cast.forward_offset = 9;
    if (random.chance(0.3)) cast.limit = random.whole(1, 40);
  }
  const AgentIndex index = index_of(world.agents);
  const QueryOptions options{.tie_keys = keys.data(), .nearest_first = true};
  HitLists lists;
  index.query(world.casts, lists, options);
  EXPECT_GT(lists.total_hits(), 1000);
  for (std::size_t number = 0; number < world.casts.size(); ++number) {
    const Cast& cast = world.casts[number];
    Cast unlimited = cast;
    unlimited.limit = 0;
    Slots expected = expected_hits({world.agents.begin(), world.agents.end()}, unlimited);
    sort_from(pose_of(cast)->origin, world, keys, expected);
    if (cast.limit != 0 && expected.size() > cast.limit) expected.resize(cast.limit);
    Slots found;
    index.query(cast, found, options);
    ASSERT_EQ(found, expected) << number;
    ASSERT_EQ(Slots(lists[number].begin(), lists[number].end()), expected) << number;
  }
}

TEST(Masks, EachIsAReason) {
  const AgentIndex index =
      index_of(std::vector<Agent>{{{}, 0, 8}, {{}, 0, 1}, {{}, 0, 7}, {{}, 0, 3}, {{}, 0, 3}});
  std::vector<Ruling> found;
  index.rulings({.mask = 1, .limit = 1, .require_mask = 3, .exclude_mask = 4}, Slots{0, 1, 2, 3, 4}, found);
  std::vector<Reason> reasons;
  reasons.reserve(found.size());
  for (const Ruling& one : found) reasons.push_back(one.reason);
  EXPECT_EQ(reasons, (std::vector{Reason::mask, Reason::require_mask, Reason::exclude_mask, Reason::none,
                                  Reason::limit}));
}

}  // namespace
}  // namespace hitgrid::testing
