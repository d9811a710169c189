#include <gtest/gtest.h>

#include <algorithm>
#include <hitgrid/formation/assignment.hpp>
#include <hitgrid/formation/detail/matching.hpp>
#include <hitgrid/formation/formation.hpp>
#include <hitgrid/geometry/random.hpp>
#include <numeric>

namespace hitgrid {
namespace {

using Points = std::vector<Vec2>;
using Holders = std::vector<std::uint32_t>;

constexpr Pose north{{0, 0}, 90};
constexpr std::array built_in{Pattern::staggered, Pattern::line, Pattern::column, Pattern::wedge};

TEST(Formation, StaggeredFillsRanksOfThreeAndTwo) {
  EXPECT_EQ(slot_positions({.spacing = 10}, {{0, 0}, 270}, 9),
            (Points{{0, 0}, {20, 0}, {-20, 0}, {10, 10}, {-10, 10}, {0, 20}, {20, 20}, {-20, 20}, {10, 30}}));
}

TEST(Formation, TheOtherPatternsStartOnTheLeft) {
  EXPECT_EQ(slot_positions({Pattern::line}, north, 4), (Points{{0, 0}, {-1, 0}, {1, 0}, {-2, 0}}));
  EXPECT_EQ(slot_positions({Pattern::column}, north, 3), (Points{{0, 0}, {0, -1}, {0, -2}}));
  EXPECT_EQ(slot_positions({Pattern::wedge}, north, 4), (Points{{0, 0}, {-1, -1}, {1, -1}, {-2, -2}}));
}

TEST(Formation, CustomOffsetsRepeatBehindTheirLastRank) {
  EXPECT_EQ(slot_positions({Pattern::custom, 2, {{0, 0}, {1, -0.5}, {-1, 1}}}, north, 5),
            (Points{{0, 0}, {-2, 1}, {2, -2}, {0, -5}, {-2, -4}}));
}

TEST(Formation, PositionsAreNotTruncated) {
  const Vec2 fourth = slot_position({.spacing = 10}, {{0.25, 0}, -263}, 4);
  EXPECT_NEAR(fourth.x, -8.456768082, 1e-8);
  EXPECT_NEAR(fourth.y, -11.14415495, 1e-8);
}

TEST(Formation, AnIndexBelowOneIsTheLeader) {
  for (const int index : {1, 0, -7}) EXPECT_EQ(slot_position({}, {{3, 4}, 30}, index), (Vec2{3, 4}));
}

TEST(Formation, BadValuesAreRefused) {
  EXPECT_THROW(slot_positions({.spacing = 0}, north, 1), InputError);
  EXPECT_THROW(slot_positions({Pattern::custom}, north, 1), InputError);
  EXPECT_THROW(slot_positions({Pattern::custom, 1, {{NAN, 0}}}, north, 1), InputError);
  EXPECT_THROW(slot_positions({}, {{0, 0}, INFINITY}, 1), InputError);
  EXPECT_THROW(slot_positions({}, north, max_count + 1), InputError);
  EXPECT_THROW(assign_slots(Points(2), Points(3)), InputError);
  EXPECT_THROW(assign_slots(Points{{NAN, 0}}, Points(1)), InputError);
}

double squared_travel(const Points& members, const Points& slots, const Holders& holders) {
  double sum = 0;
  for (std::size_t slot = 0; slot < slots.size(); ++slot)
    sum += std::pow(distance(members[holders[slot]], slots[slot]), 2);
  return sum;
}

Holders in_order(std::size_t count) {
  Holders holders(count);
  std::iota(holders.begin(), holders.end(), 0U);
  return holders;
}

Points scattered(Random& random, std::size_t count, double sigma) {
  Points points(count);
  for (Vec2& point : points) point = random.scatter(sigma);
  return points;
}

/// The least distance between any two members, all along their straight ways.
double closest_approach(const Points& members, const Points& slots, const Holders& holders) {
  double closest = INFINITY;
  for (std::size_t a = 0; a < slots.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const Vec2 start = members[holders[a]] - members[holders[b]];
      const Vec2 change = slots[a] - slots[b] - start;
      const double share =
          change == Vec2{} ? 0 : std::clamp(-dot(start, change) / dot(change, change), 0.0, 1.0);
      closest = std::min(closest, length(start + change * share));
    }
  }
  return closest;
}

TEST(Assignment, NoPermutationTravelsLess) {
  Random random(1);
  for (std::size_t round = 0; round < 160; ++round) {
    const Points members = scattered(random, round % 8, 10);
    const Points slots = scattered(random, round % 8, 10);
    Holders other = in_order(members.size());
    double least = INFINITY;
    do {
      least = std::min(least, squared_travel(members, slots, other));
    } while (std::ranges::next_permutation(other).found);
    EXPECT_NEAR(squared_travel(members, slots, assign_slots(members, slots)), least, 1e-8) << round;
  }
}

TEST(Assignment, ASquadThatTurnsAboutKeepsItsSpread) {
  for (const Pattern pattern : built_in) {
    for (const std::size_t count : {10, 37, 600}) {
      const Points before = slot_positions({pattern, 10}, north, count);
      for (const double facing : {270.0, 200.0}) {
        const Points after = slot_positions({pattern, 10}, {{0, 0}, facing}, count);
        EXPECT_GE(closest_approach(before, after, assign_slots(before, after)), 7)
            << name_of(pattern) << " of " << count << " to " << facing;
      }
      // Were each to keep its number, all would meet in one point.
      EXPECT_LT(
          closest_approach(before, slot_positions({pattern, 10}, {{0, 0}, 270}, count), in_order(count)),
          1e-9);
    }
  }
}

TEST(Assignment, ALongMarchKeepsEveryoneInPlace) {
  for (const std::size_t count : {40, 3000}) {
    const Formation formation{.spacing = 0.01};
    const Points before = slot_positions(formation, {{-9e6, 9e6}, 33}, count);
    EXPECT_EQ(assign_slots(before, slot_positions(formation, {{9e6, -9e6}, 33}, count)), in_order(count));
  }
}

TEST(Assignment, ALargeSquadIsCloseToTheBest) {
  Random random(2);
  const Points members = scattered(random, 500, 100);
  const Points slots = scattered(random, 500, 100);
  std::vector<detail::Match> best(500);
  for (std::uint32_t index = 0; index < 500; ++index)
    best[index] = {members[index], slots[index], index, index};
  detail::match_optimally(best);
  Holders best_holders(500);
  std::ranges::transform(best, best_holders.begin(), &detail::Match::member);

  Holders holders = assign_slots(members, slots);
  EXPECT_LT(squared_travel(members, slots, holders), 1.1 * squared_travel(members, slots, best_holders));
  std::ranges::sort(holders);
  EXPECT_EQ(holders, in_order(500));
}

TEST(Assignment, MembersOnOneSpotEachGetASlot) {
  for (const std::size_t count : {20, 1000}) {
    Holders holders = assign_slots(Points(count), slot_positions({}, north, count));
    std::ranges::sort(holders);
    EXPECT_EQ(holders, in_order(count));
  }
}

}  // namespace
}  // namespace hitgrid
