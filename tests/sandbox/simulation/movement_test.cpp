#include <gtest/gtest.h>

#include <algorithm>
#include <hitgrid/geometry/random.hpp>
#include <numeric>

#include "simulation/movement/network.hpp"
#include "simulation/movement/squad.hpp"

namespace hitgrid::sandbox {
namespace {

struct Trails {
  std::vector<double> server;
  std::vector<double> observed;
};

/// One agent whose x is the time, stepped each second.
Trails walk(const SyncPolicy& policy, const NetworkConditions& conditions, int steps) {
  Network network;
  Trails trails;
  for (int step = 0; step < steps; ++step) {
    network.step(step, std::vector<Vec2>{{step * 1.0, 0}}, policy, conditions);
    trails.server.push_back(network.server_positions()[0].x);
    trails.observed.push_back(network.observed_positions()[0].x);
  }
  return trails;
}

using Xs = std::vector<double>;

TEST(Network, TheServerIsOneLatencyBehindAndTheObserverTwo) {
  const Trails trails = walk({}, {.latency = 2, .interpolation = 0}, 7);
  EXPECT_EQ(trails.server, (Xs{0, 0, 0, 1, 2, 3, 4}));
  EXPECT_EQ(trails.observed, (Xs{0, 0, 0, 0, 0, 1, 2}));
}

TEST(Network, TheServerHopsWhileTheObserverGlides) {
  const SyncPolicy policy{.rule = SyncRule::cell, .cell = {4, 4}};
  const Trails trails = walk(policy, {.latency = 0, .interpolation = 4}, 10);
  EXPECT_EQ(trails.server, (Xs{0, 0, 0, 0, 4, 4, 4, 4, 8, 8}));
  EXPECT_EQ(trails.observed, (Xs{0, 0, 0, 0, 0, 1, 2, 3, 4, 5}));
  EXPECT_EQ(walk(policy, {.latency = 0, .interpolation = 2}, 10).observed,
            (Xs{0, 0, 0, 0, 0, 2, 4, 4, 4, 6}));
}

TEST(Network, AStallFreezesAndThenJumps) {
  const NetworkConditions conditions{
      .latency = 0, .interpolation = 1, .stall_start = 3, .stall_length = 3, .stall_period = 5};
  const Trails trails = walk({}, conditions, 12);
  EXPECT_EQ(trails.server, (Xs{0, 1, 2, 2, 2, 2, 6, 7, 7, 7, 7, 11}));
  EXPECT_EQ(trails.observed, (Xs{0, 0, 1, 2, 2, 2, 5, 6, 7, 7, 7, 10}));
}

TEST(Network, ReckoningHidesLatencyOnAStraightWalk) {
  EXPECT_EQ(walk({.rule = SyncRule::reckoning, .distance = 1}, {.latency = 2}, 6).server,
            (Xs{0, 0, 0, 3, 4, 5}));
}

TEST(Network, ACopyCarriesOnAlike) {
  const NetworkConditions conditions{.stall_start = 0.2, .stall_length = 0.3};
  Random random(3);
  std::vector<Vec2> truth(50);
  Network network;
  Network copy;
  for (int step = 0; step < 60; ++step) {
    for (Vec2& position : truth) position = position + random.scatter(1);
    if (step == 20) copy = network;
    network.step(step / 60.0, truth, {}, conditions);
    if (step >= 20) copy.step(step / 60.0, truth, {}, conditions);
  }
  EXPECT_GT(network.in_flight(), 0U);
  EXPECT_EQ(copy, network);
}

TEST(Network, UpdatesUnderWayGoWithTheirAgent) {
  const NetworkConditions conditions{.latency = 2};
  Network network;
  network.step(0, std::vector<Vec2>{{0, 0}, {10, 0}, {20, 0}}, {}, conditions);
  network.step(1, std::vector<Vec2>{{1, 0}, {11, 0}, {21, 0}}, {}, conditions);
  network.step(2, std::vector<Vec2>{{1, 0}, {11, 0}}, {}, conditions, std::vector<std::uint8_t>{0, 1});
  network.step(3, std::vector<Vec2>{{40, 0}, {11, 0}, {50, 0}}, {}, conditions);
  EXPECT_TRUE(std::ranges::equal(network.server_positions(), std::vector<Vec2>{{40, 0}, {11, 0}, {50, 0}}));
}

TEST(Network, BadConditionsAreRefused) {
  EXPECT_THROW(validate(NetworkConditions{.latency = -1}), InputError);
  EXPECT_THROW(validate(NetworkConditions{.stall_length = 2, .stall_period = 2}), InputError);
}

/// Standing in formation.
struct MarchingSquad {
  Squad squad;
  std::vector<Agent> agents;

  MarchingSquad(Pattern pattern, Slot count) : squad{{pattern, 10}, {{0, 0}, 90}, std::vector<Slot>(count)} {
    std::iota(squad.members.begin(), squad.members.end(), 0U);
    for (const Vec2 slot : squad.slots()) agents.push_back({slot});
  }

  /// The mean distance from the centre.
  double spread() const {
    const auto count = static_cast<double>(agents.size());
    Vec2 centre;
    for (const Agent& agent : agents) centre = centre + agent.position * (1 / count);
    double sum = 0;
    for (const Agent& agent : agents) sum += distance(agent.position, centre);
    return sum / count;
  }
};

TEST(Squad, TurnsAboutOnTheSpotAndKeepsItsSpread) {
  MarchingSquad marching(Pattern::staggered, 20);
  const double spread = marching.spread();
  marching.squad.pose = marching.squad.pose_around(marching.squad.centre(), 270);
  marching.squad.reassign(marching.agents);
  int steps = 0;
  for (; !marching.squad.march(marching.agents, 1); ++steps) ASSERT_GT(marching.spread(), 0.9 * spread);
  EXPECT_GT(steps, 0);
  EXPECT_LE(steps, 20);
  EXPECT_EQ(marching.agents[marching.squad.members[0]].position, marching.squad.pose.origin);
}

TEST(Squad, RanksCloseByOneStepEach) {
  MarchingSquad marching(Pattern::column, 6);
  std::erase(marching.squad.members, 2U);
  marching.squad.reassign(marching.agents);
  EXPECT_EQ(marching.squad.members, (std::vector<Slot>{0, 1, 3, 4, 5}));
  EXPECT_TRUE(marching.squad.march(marching.agents, 10));
  EXPECT_EQ(marching.agents[5].position, (Vec2{0, -40}));
}

TEST(Squad, ACastCatchesMoreOfOnePatternThanAnother) {
  const MarchingSquad marching(Pattern::staggered, 10);
  const Cast beam{.shape = Shape::rect(200, 4), .position = {0, 50}, .facing = 270};
  const double spacing = marching.squad.formation.spacing;
  EXPECT_EQ(marching.squad.caught(beam, {Pattern::column, spacing}, marching.agents).size(), 10U);
  EXPECT_EQ(marching.squad.caught(beam, {Pattern::staggered, spacing}, marching.agents).size(), 2U);
  EXPECT_EQ(marching.squad.caught(beam, {Pattern::line, spacing}, marching.agents).size(), 1U);
}

}  // namespace
}  // namespace hitgrid::sandbox
