#include <gtest/gtest.h>

#include <hitgrid/hits/shot.hpp>

#include "engine/hits/worlds.hpp"

namespace hitgrid::testing {
namespace {

TEST(Shot, HitsTheFirstBodyAndNotTheNearestCentre) {
  const std::vector<Agent> agents{{{10, 0}}, {{12, 0}, 4}, {{21, 0}, 2}, {{15, 3}}};
  Walls walls;
  walls.add(Wall::segment({20, -5}, {20, 5}));
  for (const AlgorithmInfo& info : algorithms()) {
    const AgentIndex index = index_of(agents, {info.algorithm});
    Cast shot{.shape = Shape::shot(50, 1)};
    Slots hits;
    index.query(shot, hits);
    EXPECT_EQ(hits, (Slots{1, 0, 2})) << info.name;
    index.query(shot, hits, {.walls = &walls});
    EXPECT_EQ(hits, (Slots{1, 0})) << "a body that pokes through the wall is out of sight";
    EXPECT_EQ(index.ruling(shot, 2, {.walls = &walls}).reason, Reason::wall);
    shot.limit = 1;
    index.query(shot, hits);
    EXPECT_EQ(hits, Slots{1});
  }
}

TEST(Shot, IsNotCarriedThroughAWallByItsOffset) {
  Walls walls;
  walls.add(Wall::segment({2, -5}, {2, 5}));
  const auto flight = [&](double offset) {
    return Flight({.shape = Shape::shot(50, 0), .forward_offset = offset}, &walls);
  };
  EXPECT_NEAR(flight(1).length(), 1, 1e-9);
  EXPECT_NEAR(flight(2).length(), 0, 1e-9);
  EXPECT_FALSE(flight(3).starts());
}

TEST(Shot, FollowsDoorsThatMoveDuringItsFlight) {
  Walls walls;
  const WallId first = walls.add(Wall::segment({15, -5}, {15, 5}));
  const AgentIndex nobody;
  const AgentMoves tick({}, nobody, 1);
  Shot shot({.shape = Shape::shot(100, 0), .speed = 10}, &walls);
  std::vector<Touch> hits;
  shot.advance(tick, hits);
  walls.set_open(first, true);
  walls.add(Wall::segment({30, -5}, {30, 5}));
  for (int ticks = 0; ticks < 5; ++ticks) shot.advance(tick, hits);
  EXPECT_TRUE(shot.done());
  EXPECT_NEAR(shot.centre().x, 30, 1e-9);
  EXPECT_THROW(Shot({.shape = Shape::shot(100, 0)}), InputError);
}

TEST(Shot, TouchesOneWhoAppearsInItButNotOneWhoTeleportsAcross) {
  const std::vector<Agent> before{{{5, 50}}, {{500, 500}}};
  const AgentIndex now = index_of(std::vector<Agent>{{{5, -50}}, {{10, 0.5}}});
  const std::array<std::uint8_t, 2> walked{};
  AgentArrays arrays = arrays_from(before);
  arrays.present = walked.data();
  Shot shot({.shape = Shape::shot(100, 1), .speed = 10});
  std::vector<Touch> hits;
  shot.advance({arrays, now, 1}, hits);
  ASSERT_EQ(hits.size(), 1);
  EXPECT_EQ(std::pair(hits[0].slot, hits[0].time), std::pair(Slot{1}, 1.0));
}

// Each agent's first touch by small steps, to within one of them. `margin` widens or narrows the disc.
std::vector<double> stepped_touches(const Cast& cast, const std::vector<std::vector<Agent>>& ticks,
                                    double margin) {
  constexpr int steps = 200;
  std::vector<double> times(ticks[0].size(), unbounded);
  for (std::size_t step = 0; step < steps * (ticks.size() - 1); ++step) {
    const double time = static_cast<double>(step) / steps;
    if (time * cast.speed > cast.shape.length + margin) break;
    const Vec2 centre = cast.position + direction_of(cast.facing) * (time * cast.speed);
    for (Slot slot = 0; slot < times.size(); ++slot) {
      const Agent& from = ticks[step / steps][slot];
      const Vec2 at = from.position +
                      (ticks[step / steps + 1][slot].position - from.position) * (time - std::floor(time));
      if (distance(at, centre) <= cast.shape.radius + from.body + margin)
        times[slot] = std::min(times[slot], time);
    }
  }
  return times;
}

TEST(Shot, AgreesWithSmallStepsOfTime) {
  Random random(5);
  std::size_t total = 0;
  for (int round = 0; round < 50; ++round) {
    std::vector<std::vector<Agent>> ticks(5, std::vector<Agent>(60));
    for (Agent& agent : ticks[0]) agent = {random.scatter(25), random.between(0, 3)};
    for (std::size_t tick = 1; tick < ticks.size(); ++tick) {
      ticks[tick] = ticks[tick - 1];
      for (Agent& agent : ticks[tick]) agent.position = agent.position + random.scatter(12);
    }
    const Cast cast{.shape = Shape::shot(60, random.between(0, 4)),
                    .position = random.scatter(10),
                    .facing = random.between(0, 360),
                    .speed = random.between(16, 70)};
    Shot shot(cast);
    std::vector<Touch> hits;
    for (std::size_t tick = 1; tick < ticks.size(); ++tick)
      shot.advance({arrays_from(ticks[tick - 1]), index_of(ticks[tick]), 1}, hits);
    ASSERT_TRUE(shot.done());
    ASSERT_TRUE(std::ranges::is_sorted(hits, {}, &Touch::time));

    // In one small step the two close by less than 0.7.
    const std::vector<double> earliest = stepped_touches(cast, ticks, 0.7);
    const std::vector<double> latest = stepped_touches(cast, ticks, 0);
    for (Slot slot = 0; slot < earliest.size(); ++slot) {
      ASSERT_LE(std::ranges::count(hits, slot, &Touch::slot), 1);
      const auto hit = std::ranges::find(hits, slot, &Touch::slot);
      const double time = hit != hits.end() ? hit->time : unbounded;
      ASSERT_LE(earliest[slot], time + 0.005) << "round " << round << ", slot " << slot;
      ASSERT_LE(time, latest[slot]) << "round " << round << ", slot " << slot;
    }
    total += hits.size();
  }
  EXPECT_GT(total, 100);
}

}  // namespace
}  // namespace hitgrid::testing
