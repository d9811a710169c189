#include <gtest/gtest.h>

#include <algorithm>
#include <hitgrid/geometry/random.hpp>
#include <hitgrid/sync/interest.hpp>
#include <optional>
#include <vector>

#include "engine/sync/instruction_sets.hpp"

namespace hitgrid {
namespace {

using Pairs = std::vector<std::pair<Slot, Slot>>;

Pairs sorted(std::span<const SlotPair> events) {
  Pairs pairs;
  for (const SlotPair pair : events) pairs.emplace_back(std::minmax(pair.first, pair.second));
  std::ranges::sort(pairs);
  return pairs;
}

/// The rules, applied to every pair at every tick.
struct BruteForce {
  struct Member {
    std::optional<Vec2> position;
    Cell block;
    bool fresh = true;
    std::vector<std::uint8_t> sees{};
  };

  View view;
  Slot count;
  std::vector<Member> members{count, Member{.sees = std::vector<std::uint8_t>(count)}};
  Pairs left;
  Pairs entered;

  void remove(Slot slot) {
    members[slot].position.reset();
    members[slot].fresh = true;
  }

  bool in_sight(const Member& a, const Member& b, bool already) const {
    if (!a.position || !b.position) return false;
    if (view.kind == ViewKind::blocks)
      return std::abs(a.block.x - b.block.x) <= 1 && std::abs(a.block.y - b.block.y) <= 1;
    return distance(*a.position, *b.position) <= view.radius + (already ? view.margin : 0) + tolerance;
  }

  void update_block(Member& member) const {
    const Vec2 margin{view.margin, view.margin};
    const Cell low = cell_of(*member.position - margin, view.block);
    const Cell high = cell_of(*member.position + margin, view.block);
    const Cell nearest{std::clamp(member.block.x, low.x, high.x), std::clamp(member.block.y, low.y, high.y)};
    if (member.fresh || nearest != member.block) member.block = cell_of(*member.position, view.block);
  }

  void tick() {
    left.clear();
    entered.clear();
    for (Member& member : members) {
      if (member.position) update_block(member);
    }
    for (Slot a = 0; a < count; ++a) {
      for (Slot b = a + 1; b < count; ++b) {
        const bool saw = members[a].sees[b] != 0;
        const bool carried = saw && !members[a].fresh && !members[b].fresh;
        const bool sees = in_sight(members[a], members[b], carried);
        if (saw && !(carried && sees)) left.emplace_back(a, b);
        if (sees && !carried) entered.emplace_back(a, b);
        members[a].sees[b] = members[b].sees[a] = sees ? 1 : 0;
      }
    }
    for (Member& member : members) member.fresh = !member.position;
  }

  std::vector<Slot> in_view(Slot slot) const {
    std::vector<Slot> seen;
    for (Slot other = 0; other < count; ++other) {
      if (members[slot].sees[other] != 0) seen.push_back(other);
    }
    return seen;
  }
};

struct MutualWorld {
  Slot count = 48;
  double half_side = 50;
  int ticks = 30;
};

/// Walks, teleports, spawns, removals and reused slots. On a lattice, many stand exactly on an edge.
void check_random_history(const View& view, const MutualWorld& world, std::uint64_t seed) {
  Random random(seed);
  const auto place = [&](Vec2 p) { return seed % 2 == 0 ? Vec2{std::round(p.x), std::round(p.y)} : p; };
  const auto anywhere = [&] {
    const bool away = seed % 3 == 0 || (seed % 6 == 1 && random.chance(0.3));
    const Vec2 centre = away ? Vec2{-9'990'000, 9'990'000} : Vec2{};
    return random.inside(Box{centre, centre}.grown(world.half_side * (seed % 4 == 0 ? 0.3 : 1)));
  };
  InterestManager manager(view);
  BruteForce expected{view, world.count};
  const auto change = [&](Slot slot, bool tell) {
    std::optional<Vec2>& position = expected.members[slot].position;
    if (random.chance(0.03)) {
      if (tell) manager.remove(slot);
      expected.remove(slot);
    } else {
      position = place(position && random.chance(0.97) ? *position + random.scatter(2) : anywhere());
      if (tell) manager.set(slot, *position);
    }
  };
  const auto assign = [&](double share) {
    std::vector<Vec2> positions;
    std::vector<std::uint8_t> present;
    for (Slot slot = 0; slot < world.count; ++slot) {
      if (random.chance(share)) change(slot, false);
      positions.push_back(expected.members[slot].position.value_or(Vec2{}));
      present.push_back(expected.members[slot].position ? 1 : 0);
    }
    manager.assign(world.count, {&positions[0].x, sizeof(Vec2)}, {&positions[0].y, sizeof(Vec2)},
                   present.data());
  };

  std::vector<Slot> seen;
  for (int tick = 0; tick < world.ticks; ++tick) {
    SCOPED_TRACE(testing::Message() << "seed " << seed << ", tick " << tick);
    const bool busy = tick % 3 == 0;
    do {
      if (random.chance(0.3)) {
        assign(busy ? 1 : 0.02);
      } else {
        const std::uint32_t changes = busy ? 2 * world.count : random.below(world.count / 16);
        for (std::uint32_t made = 0; made < changes; ++made) change(random.below(world.count), true);
      }
    } while (random.chance(0.4));
    const InterestEvents events = manager.tick();
    expected.tick();
    ASSERT_EQ(sorted(events.left), expected.left);
    ASSERT_EQ(sorted(events.entered), expected.entered);
    for (Slot slot = random.below(8); slot < world.count; slot += world.count / 8) {
      manager.in_view(slot, seen);
      std::ranges::sort(seen);
      ASSERT_EQ(seen, expected.in_view(slot)) << "slot " << slot;
    }
  }
}

void check_against_brute_force(std::initializer_list<View> views, const MutualWorld& world = {},
                               std::uint64_t seeds = 8) {
  for (const View& view : views) {
    for (std::uint64_t seed = 0; seed < seeds; ++seed)
      ASSERT_NO_FATAL_FAILURE(check_random_history(view, world, seed));
  }
}

TEST(Interest, CirclesMatchBruteForce) {
  check_against_brute_force(
      {View::circle(25), View::circle(5), View::circle(0), View::circle(max_coordinate)});
}

TEST(Interest, CirclesWithAMarginMatchBruteForce) {
  check_against_brute_force({View::circle(20, 5), View::circle(5, 40), View::circle(0, 3)});
}

TEST(Interest, BlocksMatchBruteForce) {
  check_against_brute_force({View::blocks({10, 10}), View::blocks({25, 3.3}), View::blocks({1, 1})});
}

TEST(Interest, BlocksWithAMarginMatchBruteForce) {
  check_against_brute_force({View::blocks({10, 10}, 2), View::blocks({4, 9}, 15)});
}

TEST(Interest, LargeWorldsMatchBruteForce) {
  check_against_brute_force({View::circle(20, 3), View::blocks({15, 15}, 1)},
                            {.count = 200, .half_side = 120, .ticks = 12}, 3);
  check_against_brute_force({View::circle(5)}, {.count = 200, .half_side = 200, .ticks = 12}, 3);
}

TEST(Interest, EveryInstructionSetMatchesBruteForce) {
  for_each_instruction_set([] { check_random_history(View::circle(15, 1), {.count = 100, .ticks = 10}, 5); });
}

TEST(Interest, TheEdgeIsExactInACrowdOnTheMove) {
  constexpr Slot couples = 500;
  Random random(1);
  std::vector<Vec2> ways(couples);
  for (Vec2& way : ways) way = direction_of(random.between(0, 360));
  InterestManager manager(View::circle(100));
  for (int tick = 0; tick < 6; ++tick) {
    const bool within = tick % 2 == 0;
    for (Slot couple = 0; couple < couples; ++couple) {
      const Vec2 place = centre_of({couple % 25, couple / 25}, {400, 400}) + random.scatter(0.5);
      manager.set(couple, place);
      manager.set(couples + couple, place + ways[couple] * (100 + (within ? 0.9 : 1.1) * tolerance));
    }
    const InterestEvents events = manager.tick();
    EXPECT_EQ(events.entered.size(), within ? couples : 0);
    EXPECT_EQ(events.left.size(), within ? 0 : couples);
  }
}

TEST(Interest, MemoryIsSmallForFewAndComesBackAfterMany) {
  for (const View& view : {View::circle(100), View::circle(100, 10), View::blocks({100, 100}, 10)}) {
    InterestManager manager(view);
    Random random(2);
    const auto play = [&](Slot count, double side, int ticks) {
      std::vector<Vec2> positions(count);
      for (Vec2& position : positions) position = random.inside({{0, 0}, {side, side}});
      std::vector<Slot> seen;
      for (int tick = 0; tick < ticks; ++tick) {
        for (Vec2& position : positions) position = position + random.scatter(1);
        manager.assign(count, {&positions[0].x, sizeof(Vec2)}, {&positions[0].y, sizeof(Vec2)});
        manager.tick();
        manager.in_view(0, seen);
      }
      return manager.memory_bytes();
    };
    EXPECT_LT(play(50, 400, 12), 16'000U);
    EXPECT_GT(play(5000, 5000, 2), 200'000U);
    EXPECT_LT(play(50, 400, 12), 16'000U);
  }
}

std::size_t events_while_pacing(const View& view, double x) {
  InterestManager manager(view);
  manager.set(0, {0, 0});
  std::size_t count = 0;
  for (int tick = 0; tick < 10; ++tick) {
    manager.set(1, {tick % 2 == 0 ? x - 1 : x + 1, 0});
    const InterestEvents events = manager.tick();
    count += events.left.size() + events.entered.size();
  }
  return count;
}

TEST(Interest, AMarginEndsFlapping) {
  EXPECT_EQ(events_while_pacing(View::circle(20), 20), 10U);
  EXPECT_EQ(events_while_pacing(View::circle(20, 1), 20), 1U);
  EXPECT_EQ(events_while_pacing(View::blocks({10, 10}), 20), 10U);
  EXPECT_EQ(events_while_pacing(View::blocks({10, 10}, 2), 20), 1U);
}

TEST(Interest, TwoWhoCrossTheWholeWorldTogetherRaiseNoEvent) {
  for (const View& view :
       {View::circle(1), View::blocks({1, 1}), View::blocks({min_cell_side, min_cell_side})}) {
    InterestManager manager(view);
    manager.set(2, {0, 0});
    for (const Slot slot : {0, 1}) manager.set(slot, {-1e7, -1e7});
    EXPECT_EQ(sorted(manager.tick().entered), (Pairs{{0, 1}}));
    for (const Slot slot : {0, 1}) manager.set(slot, {1e7, 1e7});
    const InterestEvents events = manager.tick();
    EXPECT_TRUE(events.left.empty() && events.entered.empty());
  }
}

TEST(Interest, ALargeCrowdOnTheMoveMissesNoPair) {
  constexpr Slot couples = 3000;
  InterestManager manager(View::circle(10));
  for (const double apart : {10.5, 9.5, 10.5}) {
    for (Slot couple = 0; couple < couples; ++couple) {
      const Vec2 middle = centre_of({couple % 50, couple / 50}, {40, 40});
      manager.set(couple, middle - Vec2{apart / 2, 0});
      manager.set(couples + couple, middle + Vec2{apart / 2, 0});
    }
    const InterestEvents events = manager.tick();
    EXPECT_EQ(events.entered.size(), apart < 10 ? couples : 0);
    for (const auto& [low, high] : sorted(events.entered)) ASSERT_EQ(high - low, couples);
  }
}

TEST(Interest, AssignReadsTheCallersStructsAndRemovesTheRest) {
  struct Player {
    float x, y;
    std::uint8_t online;
  };
  std::array<Player, 4> players{{{0, 0, 1}, {1, 0, 1}, {NAN, 0, 0}, {2, 0, 1}}};
  InterestManager manager(View::circle(5));
  const auto assign = [&](std::size_t count) {
    manager.assign(count, {&players[0].x, sizeof(Player)}, {&players[0].y, sizeof(Player)},
                   {&players[0].online, sizeof(Player)});
  };
  assign(4);
  EXPECT_EQ(sorted(manager.tick().entered), (Pairs{{0, 1}, {0, 3}, {1, 3}}));

  players[0].x = 99;
  players[2].online = 1;
  EXPECT_THROW(assign(4), InputError);
  EXPECT_TRUE(manager.tick().left.empty());

  players[0].x = 0;
  assign(2);
  EXPECT_EQ(sorted(manager.tick().left), (Pairs{{0, 3}, {1, 3}}));
}

TEST(Interest, BoundsAreThoseOfTheLastTick) {
  InterestManager blocks(View::blocks({10, 20}));
  blocks.set(0, {-1, 1});
  EXPECT_TRUE(blocks.view_bounds(0).empty());
  blocks.tick();
  blocks.remove(0);
  EXPECT_EQ(blocks.view_bounds(0), (Box{{-20, -20}, {10, 40}}));

  InterestManager circles(View::circle(3));
  circles.set(7, {1, 2});
  circles.tick();
  EXPECT_EQ(circles.view_bounds(7), (Box{{-2, -1}, {4, 5}}));
}

TEST(Interest, BadValuesAreRefused) {
  EXPECT_THROW(InterestManager{View::circle(-1)}, InputError);
  EXPECT_THROW(InterestManager{View::circle(1, -1)}, InputError);
  EXPECT_THROW(InterestManager{View::blocks({0, 1})}, InputError);
  InterestManager manager(View::circle(1));
  EXPECT_THROW(manager.set(no_slot, {}), InputError);
  EXPECT_THROW(manager.set(0, {NAN, 0}), InputError);
  EXPECT_THROW(manager.assign(1, {}, {}), InputError);
}

}  // namespace
}  // namespace hitgrid
