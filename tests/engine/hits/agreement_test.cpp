#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "engine/hits/worlds.hpp"

namespace hitgrid::testing {
namespace {

constexpr std::array<Vec2, 4> places{{{0, 0}, {-3'000.5, 70'000.25}, {9'990'000, -9'990'000}, {-1e7, 1e7}}};

// Returns the number of hits, so that a test can show that it was not empty.
std::size_t expect_agreement(const World& world, std::initializer_list<Method> methods) {
  const Roster roster(world.agents.begin(), world.agents.end());
  std::vector<Slots> expected;
  std::size_t total = 0;
  for (const Method& method : methods) {
    if (expected.empty() || !info_of(method.algorithm).follows_hit_rule) {
      expected.clear();
      for (const Cast& cast : world.casts) expected.push_back(expected_hits(roster, cast, method));
    }
    const auto check = [&](const std::string& instructions) {
      HitLists lists;
      const AgentIndex index = index_of(world.agents, method);
      index.query(world.casts, lists, {.sorted = true});
      total = lists.total_hits();
      for (std::size_t cast = 0; cast < expected.size(); ++cast) {
        ASSERT_EQ(Slots(lists[cast].begin(), lists[cast].end()), expected[cast])
            << info_of(method.algorithm).name << " " << instructions << ", cast " << cast << ", a "
            << info_of(world.casts[cast].shape.kind).name;
        // A batch finds its rows by other code.
        if (method.algorithm != Algorithm::exact) continue;
        ASSERT_EQ(sorted_hits(index, world.casts[cast]), expected[cast]) << instructions << ", cast " << cast;
      }
    };
    info_of(method.algorithm).indexed ? for_each_instruction_set(check) : check("");
  }
  return total;
}

std::size_t expect_hit_rule(const World& world) {
  return expect_agreement(world,
                          {{Algorithm::reference}, {Algorithm::polar}, {Algorithm::dot}, {Algorithm::exact}});
}

TEST(Agreement, IsCheckedOnEachInstructionSet) {
  std::string names;
  for_each_instruction_set([&](const std::string& name) { names += " " + name; });
  std::printf("Instruction sets:%s\n", names.c_str());
  EXPECT_FALSE(names.empty());
}

TEST(Agreement, OnLatticesNearAndFar) {
  Random random(1);
  for (const Vec2 centre : places) {
    for (const double body : {0.0, 10.0}) {
      World world;
      const auto at = [&](int column, int row) {
        return within_limits(centre + Vec2{20.0 * column, 20.0 * row});
      };
      for (int number = 0; number < 41 * 41; ++number)
        world.agents.push_back({at(number % 41 - 20, number / 41 - 20), body});
      for (int number = 0; number < 120; ++number) {
        world.casts.push_back(random_cast(random, at(random.whole(-22, 22), random.whole(-22, 22)), 200));
      }
      EXPECT_GT(expect_hit_rule(world), 1000);
    }
  }
}

TEST(Agreement, OnEdgesAtEveryScale) {
  Random random(2);
  for (const Vec2 centre : places) {
    for (const double size : {1e-3, 1.0, 150.0, 1e5, 1e7}) {
      for (const bool bodies : {false, true}) {
        World world;
        for (int number = 0; number < 30; ++number) {
          world.casts.push_back(random_cast(random, within_limits(centre + random.scatter(3 * size)), size));
          add_edge_agents(random, world.casts.back(), size, bodies, world.agents);
        }
        EXPECT_GT(expect_hit_rule(world), 200);
      }
    }
  }
}

TEST(Agreement, OnEdgesInACrowdThatNarrowsRows) {
  Random random(3);
  for (const bool bodies : {false, true}) {
    World world = crowds(random, std::span(places).first(1), 400, 12'000, 60, 300);
    for (const Cast& cast : world.casts)
      add_edge_agents(random, cast, bodies ? 10 : 100, bodies, world.agents);
    EXPECT_GT(expect_hit_rule(world), 20'000);
  }
}

// These are the casts that a batch plans together: small ones, in an even crowd without giants.
TEST(Agreement, OnEdgesOfManySmallCasts) {
  Random random(11);
  for (const auto& [centre, size] :
       {std::pair{places[0], 1e-2}, {places[1], 100}, {places[2], 3}, {{}, 1e6}}) {
    for (const bool bodies : {false, true}) {
      World world = crowds(random, {&centre, 1}, 5 * size, 1500, 150, size);
      for (Agent& agent : world.agents) agent.body = bodies ? size / 10 : 0;
      for (Cast& cast : world.casts) {
        // A side that is almost along the rows has a steep slope.
        if (random.chance(0.3)) cast.facing = 45.0 * random.whole(0, 7) + random.between(-0.2, 0.2);
        add_edge_agents(random, cast, size / 2, bodies, world.agents);
      }
      EXPECT_GT(expect_agreement(world, {{Algorithm::exact}}), 2000);
    }
  }
}

// A sorted batch answers these from one sorted list of candidates.
TEST(Agreement, OnEdgesOfOverlappingViews) {
  Random random(12);
  for (const auto& [centre, size] : {std::pair{places[1], 1e-2}, {places[2], 100}, {{}, 1e7}}) {
    for (const bool bodies : {false, true}) {
      World world = crowds(random, {&centre, 1}, size, 1000, 0, size);
      for (Agent& agent : world.agents) agent = {agent.position, bodies ? size / 50 : 0, 1 + random.below(3)};
      for (Slot caster = 0; caster < 60; ++caster) {
        world.casts.push_back({.shape = Shape::circle(size * random.between(0.8, 1)),
                               .position = within_limits(centre + random.scatter(size / 10)),
                               .caster = caster,
                               .mask = caster % 3 == 0 ? 1 : all_layers});
        if (caster % 6 == 0) add_edge_agents(random, world.casts.back(), size / 20, bodies, world.agents);
      }
      EXPECT_GT(expect_agreement(world, {{Algorithm::exact}}), 10'000);
    }
  }
}

TEST(Agreement, WhenAHugeCastFromAfarGrazesASmallCrowd) {
  Random random(4);
  World world = crowds(random, std::span(places).first(1), 0.01, 500, 0, 0);
  for (int number = 0; number < 100; ++number) {
    const Vec2 from = random.inside({{-7e6, -7e6}, {7e6, 7e6}});
    const double reach = length(from) + random.between(-0.01, 0.01);
    const double facing = facing_of(from * -1);
    world.casts.push_back({Shape::circle(reach), from});
    world.casts.push_back({Shape::fan(1e7, 60), from, facing + 30});
    world.casts.push_back({Shape::rect(reach, 0.01), from, facing});
  }
  EXPECT_GT(expect_hit_rule(world), 30'000);
}

TEST(Agreement, AmongFarCrowds) {
  Random random(5);
  for (const double size : {30.0, 2'000.0, 1e7}) {
    World world = crowds(random, places, 300, 1000, 60, size);
    for (const Cast& cast : std::span(world.casts).first(5))
      add_edge_agents(random, cast, size, false, world.agents);
    EXPECT_GT(expect_hit_rule(world), 100);
  }
}

TEST(Agreement, WithGiants) {
  Random random(6);
  World world = crowds(random, std::span(places).first(2), 1000, 3000, 150, 150);
  for (Agent& agent : world.agents) {
    agent.body = random.chance(0.9) ? random.between(0, 8) : std::pow(10, 7 * std::pow(random.unit(), 6));
  }
  EXPECT_GT(expect_hit_rule(world), 2000);
}

TEST(Agreement, OnASpotAndOnLines) {
  Random random(7);
  for (const Vec2 step : {Vec2{0, 0}, Vec2{1, 0}, Vec2{0, 1}, Vec2{3, 3}, Vec2{1e-9, 0}, Vec2{9000, 1e-3}}) {
    World world;
    for (int number = 0; number < 1000; ++number) world.agents.push_back({Vec2{5, -5} + step * number});
    for (int number = 0; number < 80; ++number) {
      const Vec2 aside = number % 2 == 0 ? Vec2{} : random.scatter(20);
      world.casts.push_back(random_cast(random, world.agents[random.below(1000)].position + aside, 100));
    }
    EXPECT_GT(expect_hit_rule(world), 20);
  }
}

// Small worlds are tested without a grid: straight from floats, or from a copy of doubles.
TEST(Agreement, InSmallWorldsOfFloatsAndOfDoubles) {
  Random random(12);
  std::size_t total = 0;
  for (int round = 0; round < 120; ++round) {
    const double size = std::array{1e-3, 3.0, 150.0, 1e5, 1e7}[round % 5];
    const bool bodies = round % 2 == 0;
    const bool floats = round % 3 != 0;
    const Cast cast =
        random_cast(random, within_limits(places[random.below(4)] + random.scatter(size)), size);
    std::vector<Agent> agents;
    const std::size_t count = std::array{1, 15, 16, 17, 50, 255, 256, 257}[random.below(8)];
    while (agents.size() < count) add_edge_agents(random, cast, size, bodies, agents);
    agents.resize(count);
    std::vector<float> numbers;
    for (Agent& agent : agents) {
      for (double* number : {&agent.position.x, &agent.position.y, &agent.body}) {
        numbers.push_back(static_cast<float>(*number));
        if (floats) *number = numbers.back();
      }
    }
    Roster roster(agents.begin(), agents.end());
    const Slot removed = random.below(count);
    roster[removed].reset();
    for_each_instruction_set([&](const std::string& name) {
      AgentIndex index = index_of(agents);
      if (floats) index.assign({count, {&numbers[0], 12}, {&numbers[1], 12}, {&numbers[2], 12}});
      index.remove(removed);
      Cast own = cast;
      own.caster = round % 4 == 0 ? no_slot : static_cast<Slot>(count / 2);
      const Slots hits = sorted_hits(index, own);
      ASSERT_EQ(hits, expected_hits(roster, own)) << name << ", round " << round;
      total += hits.size();
    });
  }
  EXPECT_GT(total, 2000);
}

// Slots take turns among the towns and the wilds, and casts come from all of them and from beside the towns.
World towns_in_the_wilds(Random& random, std::span<const Vec2> towns, int townsfolk, int wild_share) {
  World world;
  for (const Agent& agent : crowds(random, towns, 200, townsfolk, 0, 0).agents) {
    world.agents.push_back(agent);
    for (int number = 0; number < wild_share; ++number) world.agents.push_back({random.inside(allowed)});
  }
  for (int number = 0; number < 48; ++number) {
    const Vec2 agent = world.agents[random.below(world.agents.size())].position;
    const Vec2 beside = within_limits(towns[0] + random.scatter(300));
    world.casts.push_back(random_cast(random, number % 3 == 0 ? beside : agent, number % 8 == 0 ? 1e6 : 100));
  }
  return world;
}

TEST(Agreement, InTownsAmidVastWilds) {
  Random random(13);
  for (const auto& [towns, wild_share] : {std::pair{1, 1}, {1, 4}, {3, 1}, {2, 0}}) {
    World world = towns_in_the_wilds(random, std::span(places).first(towns), 900, wild_share);
    const bool bodies = towns == 1;
    for (Agent& agent : world.agents) agent.body = !bodies ? 0 : random.chance(0.005) ? 900 : 3;
    for (const Cast& cast : std::span(world.casts).subspan(1, 5))
      add_edge_agents(random, cast, 10, bodies, world.agents);
    for (Cast& cast : std::span(world.casts).last(8)) cast.limit = 3;
    EXPECT_GT(expect_agreement(world, {{Algorithm::exact}}), 300);
  }
}

World piles_in_a_crowd(Random& random, int others) {
  const std::array<Vec2, 3> spots{{{0, 0}, {60, 80}, {-30, 0.1}}};
  World world = crowds(random, spots, 300, others, 0, 0);
  for (int number = 0; number < 1500; ++number) world.agents.push_back({spots[number % 3]});
  for (int number = 0; number < 40; ++number)
    world.casts.push_back(random_cast(random, number % 2 == 0 ? spots[number % 3] : random.scatter(60), 100));
  return world;
}

TEST(Agreement, WithPilesOnSpots) {
  Random random(14);
  for (const int others : {0, 400}) {
    for (const bool bodies : {false, true}) {
      World world = piles_in_a_crowd(random, others);
      for (Agent& agent : world.agents) agent.body = bodies ? random.between(0, 20) : 0;
      add_filters(random, world, 100);
      EXPECT_GT(expect_agreement(world, {{Algorithm::exact}}), 1000);
    }
  }
}

TEST(Agreement, WhenKeysBreakTheTiesInPiles) {
  Random random(15);
  World world = piles_in_a_crowd(random, 30);
  for (Cast& cast : world.casts) {
    cast.limit = random.whole(1, 9);
    cast.caster = random.below(world.agents.size());
  }
  std::vector<std::uint64_t> keys(world.agents.size());
  const QueryOptions options{.accept = [](std::size_t /*cast*/, Slot slot) { return slot % 7 == 0; },
                             .tie_keys = keys.data(),
                             .sorted = true};
  AgentIndex index = index_of(world.agents);
  AgentIndex reference = index_of(world.agents, {Algorithm::reference});
  HitLists lists;
  for (int round = 0; round < 3; ++round) {
    for (std::uint64_t& key : keys) key = random.below(200);
    index.query(world.casts, lists, options);
    EXPECT_GT(lists.total_hits(), 50);
    for (std::size_t cast = 0; cast < world.casts.size(); ++cast) {
      Slots expected;
      Slots single;
      reference.query(world.casts[cast], expected, options);
      index.query(world.casts[cast], single, options);
      ASSERT_EQ(single, expected) << round << ", " << cast;
      ASSERT_EQ(Slots(lists[cast].begin(), lists[cast].end()), expected) << round << ", " << cast;
      // Those who come first leave, or take a step too small to leave their cell.
      for (AgentIndex* const each : {&index, &reference}) {
        if (expected.empty() || cast + 1 < world.casts.size()) continue;
        each->move(expected.back(), each->find(expected.back())->position + Vec2{1e-7, 0});
        each->remove(expected.front());
      }
    }
  }
}

TEST(Agreement, WithFilters) {
  Random random(8);
  for (const bool lattice : {false, true}) {
    World world = crowds(random, std::span(places).first(1), 200, 3000, 300, 150);
    for (Agent& agent : world.agents) {
      if (lattice) agent.position = centre_of(cell_of(agent.position, {10, 10}), {10, 10});
      if (!lattice && random.chance(0.01)) agent.body = 120;
    }
    add_filters(random, world, 150);
    EXPECT_GT(expect_hit_rule(world), 5000);
  }
}

TEST(Agreement, ApproximateAlgorithmsFollowTheirOwnRules) {
  Random random(9);
  const std::array<BakeOptions, 4> grids{
      {{}, {{7.5, 31}, 5}, {{1, 1}, 360}, {{32, 32}, 16, BakeRule::touch}}};
  for (const BakeOptions& grid : grids) {
    for (const std::size_t crowd_count : {1, 4}) {
      World world = crowds(random, std::span(places).first(crowd_count), 200, 600, 60, 90);
      for (Agent& agent : world.agents) {
        agent.body = random.between(0, 5);
        if (random.chance(0.3))
          agent.position = within_limits(box_of(cell_of(agent.position, grid.cell), grid.cell).min);
      }
      add_filters(random, world, 90);
      EXPECT_GT(expect_agreement(world, {{Algorithm::snapped, grid},
                                         {Algorithm::stencil_list, grid},
                                         {Algorithm::stencil, grid}}),
                50);
    }
  }
}

TEST(Agreement, AuthoredStencilsAreTheSameUnderEveryAlgorithm) {
  Random random(10);
  const std::array<Cell, 6> cells{{{0, 0}, {0, 1}, {1, 2}, {-3, 2}, {-2, 2}, {0, 9}}};
  const std::array drawings{Drawing{90, CellSet(cells)}};
  const Stencil stencil = Stencil::authored(drawings);
  World world = crowds(random, places, 150, 500, 80, 0);
  for (Agent& agent : world.agents) agent.body = random.chance(0.02) ? 500 : 3;
  add_filters(random, world, 50);
  for (Cast& cast : world.casts) {
    cast.shape = Shape::stencil();
    cast.stencil = &stencil;
  }
  for (const AlgorithmInfo& info : algorithms()) {
    EXPECT_GT(expect_agreement(world, {{info.algorithm, {{25, 18.5}}}}), 100);
  }
}

// Returns the slot that it changed.
Slot edit_at_random(Random& random, AgentIndex& index, Roster& roster, double half_side) {
  const Slot slot = random.below(roster.size());
  std::optional<Agent>& agent = roster[slot];
  const double choice = random.unit();
  if (choice < 0.15) {
    agent.reset();
    index.remove(slot);
  } else if (agent && choice < 0.6) {
    agent->position = within_limits(agent->position + random.scatter(4));
    index.move(slot, agent->position);
  } else {
    const Vec2 position = random.inside(random.chance(0.002) ? allowed : Box{{}, {}}.grown(half_side));
    agent = Agent{position, random.chance(0.01) ? 300.0 : random.whole(0, 2), 1 + random.below(3)};
    index.set(slot, *agent);
  }
  return slot;
}

TEST(Agreement, ThroughEditsBetweenCasts) {
  for (const Algorithm algorithm : {Algorithm::exact, Algorithm::stencil, Algorithm::dot}) {
    for (const int count : {10, 300, 40'000}) {
      if (count > 1000 && !info_of(algorithm).indexed) continue;
      Random random(count);
      const double half_side = 10 * std::sqrt(count);
      const World world = crowds(random, std::span(places).first(1), half_side, count, 0, 0);
      AgentIndex index = index_of(world.agents, {algorithm});
      Roster roster(world.agents.begin(), world.agents.end());
      roster.resize(count + count / 4);
      for (int round = 0; round < 100; ++round) {
        Slot slot = 0;
        for (int edit = 0; edit <= count / 100; ++edit)
          slot = edit_at_random(random, index, roster, half_side);
        ASSERT_EQ(index.find(slot), roster[slot]);
        Cast cast = random_cast(random, roster[slot] ? roster[slot]->position : Vec2{}, 400);
        cast.limit = round % 4 == 0 ? 5 : 0;
        cast.mask = round % 3 == 0 ? 2 : all_layers;
        ASSERT_EQ(sorted_hits(index, cast), expected_hits(roster, cast, index.method()))
            << info_of(algorithm).name << ", " << count << " agents, round " << round;
      }
      EXPECT_EQ(index.size(), roster.size() - std::count(roster.begin(), roster.end(), std::nullopt));
    }
  }
}

// Every agent must be found once, wherever its edits have put it: in a cell's spare room, a layer or the
// list.
TEST(Agreement, ThroughLongRunsOfEditsInEveryKindOfWorld) {
  Random random(16);
  const std::array worlds{crowds(random, std::span(places).first(1), 300, 2000, 0, 0),
                          crowds(random, std::span(places).first(1), 300, 200, 0, 0),
                          towns_in_the_wilds(random, std::span(places).first(1), 1000, 1),
                          towns_in_the_wilds(random, std::span(places).first(1), 500, 3),
                          piles_in_a_crowd(random, 100)};
  for (const World& world : worlds) {
    AgentIndex index = index_of(world.agents);
    Roster roster(world.agents.begin(), world.agents.end());
    roster.resize(roster.size() * 3 / 2);
    HitLists lists;
    for (int round = 0; round < 30; ++round) {
      for (std::size_t edit = 0; edit < roster.size() / 20; ++edit)
        edit_at_random(random, index, roster, round % 10 < 8 ? 200 : 10);
      std::vector<Cast> casts{{Shape::cross(1e7, 1e7)}};
      while (casts.size() < 16) casts.push_back(random_cast(random, random.scatter(100), 100));
      index.query(casts, lists, {.sorted = true});
      for (std::size_t cast = 0; cast < 3; ++cast) {
        const Slots expected = expected_hits(roster, casts[cast]);
        ASSERT_EQ(Slots(lists[cast].begin(), lists[cast].end()), expected) << round;
        ASSERT_EQ(sorted_hits(index, casts[cast]), expected) << round;
      }
      if (round != 20) continue;
      roster.resize(world.agents.size() < 256 ? 300 : 100);  // From a small world to a large one, or back.
      std::ranges::generate(roster, [&] { return Agent{random.scatter(100)}; });
      std::vector<Agent> agents;
      for (const std::optional<Agent>& agent : roster) agents.push_back(*agent);
      index.assign(agents);
    }
  }
}

}  // namespace
}  // namespace hitgrid::testing
