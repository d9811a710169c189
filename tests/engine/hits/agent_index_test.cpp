#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "engine/hits/worlds.hpp"
#include "support/refusal.hpp"

namespace hitgrid::testing {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr std::array<Vec2, 1> at_origin{};
constexpr Cast everywhere{Shape::circle(1000)};

using test::error_of;

TEST(AgentIndex, KnownHits) {
  const std::vector<Agent> agents{{{0, 0}},     {{100, 0}},   {{100.00001, 0}}, {{50, 50}},
                                  {{50, 50.1}}, {{-5, 0}, 5}, {{-5, 0}, 4.9},   {{103, 0}, 3}};
  for (const AlgorithmInfo& info : algorithms()) {
    if (!info.follows_hit_rule) continue;
    const AgentIndex index = index_of(agents, {info.algorithm});
    EXPECT_EQ(sorted_hits(index, {Shape::fan(100, 90)}), (Slots{0, 1, 3, 5, 7})) << info.name;
    EXPECT_EQ(sorted_hits(index, {Shape::fan(100, 180)}), (Slots{0, 1, 3, 4, 5, 7})) << info.name;
    EXPECT_EQ(sorted_hits(index, {Shape::fan(100, 0)}), (Slots{0, 1, 5, 7})) << info.name;
    EXPECT_EQ(sorted_hits(index, {Shape::rect(50, 100), {}, 90}), (Slots{0, 3, 5, 6})) << info.name;
    EXPECT_EQ(sorted_hits(index, {.shape = Shape::circle(1), .aim = Vec2{50, 50}, .range = 71}),
              (Slots{3, 4}));
    EXPECT_EQ(sorted_hits(index, {.shape = Shape::circle(1), .aim = Vec2{50, 50}, .range = 70}), Slots{});
    EXPECT_EQ(sorted_hits(index, {.shape = Shape::target(100), .target = 1}), Slots{1});
    EXPECT_EQ(sorted_hits(index, {.shape = Shape::target(100), .target = 2}), Slots{});
    EXPECT_EQ(sorted_hits(index, {.shape = Shape::target(100)}), Slots{});
  }
}

TEST(AgentIndex, StartsEmptyAndCanBeEmptiedAgain) {
  for (const AlgorithmInfo& info : algorithms()) {
    AgentIndex index({info.algorithm});
    EXPECT_EQ(sorted_hits(index, {.shape = Shape::circle(9), .limit = 1}), Slots{});
    index.remove(7);
    index.remove(no_slot);
    index.set(7, {{1, 2}});
    EXPECT_EQ(sorted_hits(index, everywhere), Slots{7});
    index.assign(std::span<const Agent>());
    EXPECT_EQ(index.size(), 0);
    EXPECT_EQ(sorted_hits(index, everywhere), Slots{});
    HitLists lists;
    EXPECT_EQ(lists.size(), 0);
    index.query(std::span<const Cast>(), lists);
    EXPECT_EQ(lists.total_hits(), 0);
  }
}

TEST(AgentIndex, ReadsTheCallersOwnStructs) {
  struct Player {
    std::uint8_t alive;
    float x, height, z;
    double radius;
    std::uint32_t team;
  };
  Random random(1);
  std::vector<Player> players(2000);
  Roster roster(players.size());
  for (std::size_t slot = 0; slot < players.size(); ++slot) {
    const Vec2 place = random.scatter(200);
    Player& player = players[slot];
    player = {1,
              static_cast<float>(place.x),
              0,
              static_cast<float>(place.y),
              slot % 99 == 0 ? 250 : 0.1,
              random.below(4)};
    roster[slot] = Agent{{player.x, player.z}, player.radius, player.team};
    if (random.chance(0.7)) continue;
    player = {0, 1e30F, 0, std::nanf(""), -1, 0};
    roster[slot].reset();
  }
  constexpr std::size_t stride = sizeof(Player);
  const Player& first = players[0];
  for (const AlgorithmInfo& info : algorithms()) {
    AgentIndex index({info.algorithm});
    index.assign({players.size(),
                  {&first.x, stride},
                  {&first.z, stride},
                  {&first.radius, stride},
                  {&first.team, stride},
                  {&first.alive, stride}});
    for (Slot slot = 0; slot < roster.size(); ++slot) ASSERT_EQ(index.find(slot), roster[slot]);
    for (int number = 0; number < 20; ++number) {
      const Cast cast = random_cast(random, random.scatter(100), 200);
      EXPECT_EQ(sorted_hits(index, cast), expected_hits(roster, cast, index.method())) << info.name;
    }
  }
}

TEST(AgentIndex, KeepsEveryDigitOfAnyLayout) {
  std::vector<double> doubles(300);
  std::vector<float> floats(300);
  for (std::size_t number = 0; number < 300; ++number) {
    doubles[number] = 0.1 * static_cast<double>(number);
    floats[number] = -0.3F * static_cast<float>(number);
  }
  const std::array<std::array<Numbers, 2>, 7> layouts{{{&doubles[0], &doubles[100]},
                                                       {&floats[0], &floats[100]},
                                                       {&floats[0], &doubles[0]},
                                                       {{{&doubles[0], 16}, {&doubles[1], 16}}},
                                                       {{{&floats[1], 8}, {&floats[0], 8}}},
                                                       {{{&floats[0], 8}, {&floats[1], 8}}},
                                                       {{{&floats[0], 12}, {&floats[2], 12}}}}};
  for_each_instruction_set([&](const std::string& name) {
    AgentIndex index;
    for (const auto& [x, y] : layouts) {
      index.assign({.count = 100, .x = x, .y = y});
      index.move(0, {0.1, 1e7 - 0.1});
      EXPECT_EQ(index.find(0), (Agent{{0.1, 1e7 - 0.1}}));
      for (Slot slot = 1; slot < 100; ++slot)
        ASSERT_EQ(index.find(slot), (Agent{{x[slot], y[slot]}})) << name;
      EXPECT_EQ(sorted_hits(index, everywhere).size(), 99) << name;
    }
  });
}

TEST(AgentIndex, BadValuesAreNamedAndChangeNothing) {
  AgentIndex index = index_of(std::vector<Agent>{{{1, 1}}, {{2, 2}}});
  for_each_instruction_set([&](const std::string&) {
    for (const double bad : {not_a_number, -not_a_number, 1.1e7, -std::numeric_limits<double>::infinity()}) {
      for (const Agent& agent : {Agent{{bad, 0}}, Agent{{0, bad}}, Agent{{}, bad}}) {
        std::vector<Agent> agents(3000);
        agents[2077] = agent;
        EXPECT_TRUE(error_of([&] { index.assign(agents); }).starts_with("the agent in slot 2077: "));
        EXPECT_THROW(index.set(0, agent), InputError);
      }
    }
  });
  EXPECT_EQ(error_of([&] { index.set(0, {{}, -1}); }), "body is -1, but must not be negative");
  EXPECT_EQ(error_of([&] { index.move(5, {}); }), "slot 5 is empty, so there is no agent to move");
  EXPECT_THROW(index.move(0, {not_a_number, 0}), InputError);
  EXPECT_THROW(index.set(max_count, {}), InputError);
  EXPECT_THROW(index.assign(AgentArrays{.count = 1}), InputError);
  const double zero = 0;
  EXPECT_THROW(index.assign({max_count + 1, {&zero, 0}, {&zero, 0}}), InputError);
  EXPECT_THROW(AgentIndex({Algorithm::stencil, {{0, 1}}}), InputError);
  EXPECT_THROW(AgentIndex({static_cast<Algorithm>(7)}), InputError);

  HitLists lists;
  index.query(std::array{everywhere}, lists);
  EXPECT_EQ(error_of([&] { index.query(std::array{everywhere, Cast{Shape::circle(-2)}}, lists); }),
            "cast 1 of the batch: radius is -2, but must not be negative");
  EXPECT_THROW(sorted_hits(index, {Shape::stencil()}), InputError);
  EXPECT_THROW(sorted_hits(AgentIndex({Algorithm::stencil}), {Shape::circle(1e6)}), InputError);
  EXPECT_EQ(lists.total_hits(), 2);
  EXPECT_EQ(index.find(0), (Agent{{1, 1}}));
  EXPECT_EQ(sorted_hits(index, everywhere), (Slots{0, 1}));
}

TEST(AgentIndex, ThePredicateRunsOnceAnAgentBeforeTheLimitAndKeysBreakTies) {
  std::vector<Agent> agents{{{10, 0}}, {{0, 10}}, {{-10, 0}}, {{0, -10}}, {{1, 0}}};
  Random random(2);
  while (agents.size() < 3000)
    agents.push_back({direction_of(random.between(0, 360)) * random.between(11, 100)});
  std::vector<std::uint64_t> keys(agents.size(), ~std::uint64_t{0});
  keys[3] -= 2;
  keys[1] -= 1;
  for (const AlgorithmInfo& info : algorithms()) {
    if (info.algorithm == Algorithm::snapped) continue;
    const AgentIndex index = index_of(agents, {info.algorithm});
    std::vector<int> calls(agents.size());
    QueryOptions options{.sorted = true};
    options.accept = [&](std::size_t, Slot slot) {
      ++calls[slot];
      // A predicate may cast in its turn, as a test for line of sight would.
      return slot != 4 &&
             (slot > 9 || !sorted_hits(index, {Shape::circle(1), agents[slot].position}).empty());
    };
    Slots hits;
    index.query({.shape = Shape::circle(90), .limit = 2}, hits, options);
    EXPECT_EQ(hits, (Slots{0, 1})) << info.name;
    EXPECT_EQ(std::ranges::max(calls), 1);
    options.tie_keys = keys.data();
    index.query({.shape = Shape::circle(90), .limit = 2}, hits, options);
    EXPECT_EQ(hits, (Slots{1, 3})) << info.name;
  }
}

TEST(AgentIndex, ReportsItsWorkAndTheGroundThatItRead) {
  Random random(3);
  const World world = crowds(random, at_origin, 1000, 10'000, 50, 300);
  for (const AlgorithmInfo& info : algorithms()) {
    const AgentIndex index = index_of(world.agents, {info.algorithm});
    Work singly;
    for (const Cast& cast : world.casts) {
      Slots hits;
      index.query(cast, hits, {.work = &singly});
      const std::vector<Box> boxes = index.visited_cells(cast);
      for (const Slot slot : info.indexed ? hits : Slots{}) {
        const auto holds = [&](const Box& box) {
          return box.grown(1e-9).contains(world.agents[slot].position);
        };
        ASSERT_TRUE(std::ranges::any_of(boxes, holds));
      }
      EXPECT_TRUE(info.indexed || boxes.empty());
    }
    Work together;
    HitLists lists;
    index.query(world.casts, lists, {.work = &together});
    EXPECT_EQ(together.hits, lists.total_hits());
    EXPECT_EQ(together.hits, singly.hits);
    if (info.algorithm == Algorithm::exact) {
      EXPECT_LT(together.agents_tested, singly.agents_tested);  // A batch narrows even short rows.
    } else {
      EXPECT_EQ(together.agents_tested, singly.agents_tested);
    }
    EXPECT_EQ(together.cells_visited > 0, info.indexed);
    EXPECT_GE(together.agents_tested, together.hits);
    EXPECT_LE(together.agents_tested, info.indexed ? 4 * together.hits : 50 * 10'000) << info.name;
  }
}

std::uint64_t tested_a_cast(const AgentIndex& index, const World& world, std::uint32_t limit = 0) {
  Work work;
  Slots hits;
  for (const Cast& cast : world.casts) {
    index.query({.shape = Shape::circle(100), .position = cast.position, .limit = limit}, hits,
                {.work = &work});
  }
  return work.agents_tested / world.casts.size();
}

TEST(AgentIndex, NeitherGiantsNorDistanceNorEditsWidenAQuery) {
  Random random(4);
  World world = crowds(random, at_origin, 2000, 40'000, 100, 0);
  const std::uint64_t usual = tested_a_cast(index_of(world.agents), world);
  EXPECT_LT(usual, 200);

  AgentIndex grown;
  for (Slot slot = 0; slot < world.agents.size(); ++slot) grown.set(slot, world.agents[slot]);
  EXPECT_LT(tested_a_cast(grown, world), 2 * usual);

  world.agents[5].body = 1e6;
  world.agents[6].position = {1e7, -1e7};
  EXPECT_LT(tested_a_cast(index_of(world.agents), world), 2 * usual);

  const World far = crowds(random, std::array<Vec2, 2>{{{-5e6, -5e6}, {5e6, 5e6}}}, 1414, 20'000, 100, 0);
  EXPECT_LT(tested_a_cast(index_of(far.agents), far), 3 * usual);

  const World dense = crowds(random, at_origin, 100, 40'000, 100, 0);
  EXPECT_LT(tested_a_cast(index_of(dense.agents), dense, 5), usual);
}

TEST(AgentIndex, TheWildsAroundTownsDoNotWidenAQuery) {
  Random random(6);
  for (const std::size_t wild_count : {100, 10'000, 40'000}) {
    World world = crowds(random, at_origin, 1000, 10'000, 100, 0);
    while (world.agents.size() < 10'000 + wild_count) world.agents.push_back({random.inside(allowed)});
    EXPECT_LT(tested_a_cast(index_of(world.agents), world), 300) << wild_count;
  }
}

TEST(AgentIndex, ALimitReadsOnlyTheFirstOfAPile) {
  Random random(7);
  for (const int others : {0, 5000}) {
    World world = crowds(random, at_origin, 1000, others, 0, 0);
    world.agents.resize(world.agents.size() + 20'000, {{3, 4}});
    world.casts = {{.position = {3, 4}}, {.position = {0, 0}}};
    EXPECT_LT(tested_a_cast(index_of(world.agents), world, 5), 300) << others;
  }
}

TEST(AgentIndex, SortsAnyNumberOfHits) {
  Random random(8);
  std::vector<Agent> agents(6000);
  for (std::size_t slot = 0; slot < agents.size(); ++slot)
    agents[slot].position.x = static_cast<double>(slot);
  for (std::size_t slot = agents.size(); slot > 1; --slot)
    std::swap(agents[slot - 1], agents[random.below(slot)]);
  for_each_instruction_set([&](const std::string& name) {
    const AgentIndex index = index_of(agents);
    for (std::size_t count = 1; count < agents.size(); count += 1 + count / 10) {
      const Cast cast{Shape::circle(static_cast<double>(count) - 0.5)};
      Slots expected;
      index.query(cast, expected);
      std::ranges::sort(expected);
      ASSERT_EQ(expected.size(), count);
      ASSERT_EQ(sorted_hits(index, cast), expected) << name << ", " << count;
    }
  });
}

TEST(AgentIndex, MemoryFollowsTheAgentsAndNotTheirSpan) {
  Random random(5);
  World world = crowds(random, std::array<Vec2, 2>{{{-9e6, -9e6}, {9e6, 9e6}}}, 3000, 50'000, 0, 0);
  EXPECT_LT(index_of(world.agents).memory_bytes(), 31 * world.agents.size());
  for (Agent& agent : world.agents) agent = {agent.position, random.between(0, 9), random.below(4)};
  EXPECT_LT(index_of(world.agents).memory_bytes(), 48 * world.agents.size());

  for (const AlgorithmInfo& info : algorithms()) {
    const AgentIndex pair = index_of(std::span(world.agents).first(2), {info.algorithm, {{1, 1}}});
    EXPECT_LT(pair.memory_bytes(), 32'000) << info.name;
  }
}

TEST(AgentIndex, AnswersStayRightWhenTheStencilCacheOverflows) {
  const std::vector<Agent> agents{{{10, 10}}, {{30, 10}}};
  AgentIndex index = index_of(agents, {Algorithm::stencil});
  for (int number = 1; number < 40'000; ++number) {
    ASSERT_EQ(sorted_hits(index, {Shape::circle(number * 0.0005 + 0.002)}).size(), number < 39'996 ? 1 : 2);
  }
  const std::size_t full = index.memory_bytes();
  index.assign(agents);
  EXPECT_LT(index.memory_bytes(), full / 10);
}

TEST(AgentIndex, ChecksEveryNumberOfPackedFloatPairs) {
  for_each_instruction_set([](const std::string& name) {
    for (std::size_t place = 0; place < 42; ++place) {
      std::vector<float> pairs(42, 1);
      const AgentArrays arrays{21, {pairs.data(), 8}, {pairs.data() + 1, 8}};
      AgentIndex index;
      pairs[place] = std::nanf("");
      EXPECT_THROW(index.assign(arrays), InputError) << name << " " << place;
      pairs[place] = -500;
      index.assign(arrays);
      const Vec2 far = place % 2 == 0 ? Vec2{-500, 1} : Vec2{1, -500};
      EXPECT_EQ(sorted_hits(index, {Shape::circle(1), far}), Slots{static_cast<Slot>(place / 2)}) << name;
    }
  });
}

}  // namespace
}  // namespace hitgrid::testing
