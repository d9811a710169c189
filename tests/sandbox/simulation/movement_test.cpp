#include <gtest/gtest.h>

#include <algorithm>
#include <hitgrid/geometry/random.hpp>
#include <numeric>

#include "analysis/sync/policy_table.hpp"
#include "analysis/sync/sync_replay.hpp"
#include "simulation/movement/network.hpp"
#include "simulation/movement/squad.hpp"

namespace hitgrid::sandbox {
namespace {

/// A sample each second along x.
io::Track track(double start, const std::vector<double>& xs) {
  io::Track made;
  for (const double x : xs) made.samples.push_back({start++, {{x, 0}}});
  return made;
}

TEST(SyncReplay, AllUpdatesOfOneTimeApplyBeforeAnyMessage) {
  const std::vector tracks{track(0, {0, 100, 200}), track(0, {10, 110, 300})};
  EXPECT_EQ(replay_sync(tracks, {}, 10),
            (SyncTotals{.samples = 6, .updates = 6, .messages = 4, .messages_to_all = 6}));
}

TEST(SyncReplay, MessagesFollowSentPositionsAndErrorsTrueOnes) {
  const std::vector tracks{track(0, {0, 30, 40}), track(0, {200, 200, 45})};
  const SyncTotals totals = replay_sync(tracks, {.rule = SyncRule::distance, .distance = 50}, 20);
  EXPECT_EQ(totals.updates, 3U);
  EXPECT_EQ(totals.messages, 0U);
  EXPECT_EQ(totals.error_max, 40);
  EXPECT_DOUBLE_EQ(totals.error_mean(), 70.0 / 6);
}

TEST(SyncReplay, AnAgentGetsMessagesFromItsFirstSampleToItsLast) {
  const std::vector tracks{track(0, {0, 1, 2, 3, 4, 5}), track(1, {0, 0}), track(3.5, {0})};
  const SyncTotals totals = replay_sync(tracks, {}, 100);
  EXPECT_EQ(totals.updates, 8U);
  EXPECT_EQ(totals.messages, 4U);
}

TEST(SyncMeter, AmongBlocksAMessageGoesToTheNineAround) {
  SyncMeter meter({}, View::blocks({10, 10}));
  std::vector<Agent> agents{{{-0.5, 5}}, {{9.9, 19.9}}, {{10, 5}}, {{-20, -10}}, {{5, 20}}};
  meter.step(0, agents, {});
  EXPECT_EQ(meter.totals().messages, 8U);  // 0 sees 1 and 3, and 1 sees 2 and 4.
  meter.forget_totals();
  agents[2].position.x = 9;
  meter.step(1, agents, std::vector<std::uint8_t>{1, 0, 1, 1, 1});
  EXPECT_EQ(meter.totals(), (SyncTotals{.samples = 4, .updates = 1, .messages = 1, .messages_to_all = 3}));
}

TEST(PolicyTable, CountsTheHitsThatTheServersPositionsChange) {
  PolicyTable table({.interval = 9, .cell = {100, 100}, .distance = 3}, View::circle(50));
  const std::vector<Cast> casts{{Shape::circle(1), {0, 0}}, {Shape::circle(1), {20, 0}}};
  for (int step = 0; step <= 2; ++step)
    table.step(step * 0.5, std::vector<Agent>{{{step * 10.0, 0}}, {{0, 30}}}, casts);

  EXPECT_EQ(table.true_hits(), 2U);
  const PolicyRow& every = table.rows()[static_cast<int>(SyncRule::every)];
  EXPECT_EQ(every.missed + every.extra, 0U);
  EXPECT_EQ(every.totals.messages, 4U);
  const PolicyRow& cell = table.rows()[static_cast<int>(SyncRule::cell)];
  EXPECT_EQ(cell.missed, 1U);
  EXPECT_EQ(cell.extra, 2U);
  EXPECT_EQ(table.rows()[static_cast<int>(SyncRule::reckoning)].totals.updates, 3U);
}

TEST(PolicyTable, CountsTheHitsLostToLatency) {
  // The server is two steps, and so 2 units, behind a cast that follows the agent.
  PolicyTable table({.interval = 9, .cell = {100, 100}, .distance = 3}, View::circle(50), {}, 0.2);
  for (int step = 0; step < 10; ++step) {
    const Vec2 at{step * 1.0, 0};
    table.step(step * 0.1, std::vector<Agent>{{at}}, std::vector<Cast>{{Shape::circle(1.5), at}});
  }
  const PolicyRow& every = table.rows()[static_cast<int>(SyncRule::every)];
  EXPECT_EQ(every.missed, 8U);
  EXPECT_EQ(every.missed_without_latency, 0U);
  EXPECT_EQ(every.totals.error_max, 2);
}

TEST(HitChanges, NamesEachAgentThatDiffers) {
  HitChanges changes;
  changes.set_truth(std::vector<Agent>{{{0, 0}}, {{9, 0}, 2}, {{1, 0}}},
                    std::vector<Cast>{{Shape::circle(5)}});
  const auto found = changes.against(std::vector<Vec2>{{6, 0}, {6, 0}, {2, 0}});
  EXPECT_EQ(std::vector(found.begin(), found.end()), (std::vector<HitChange>{{0, 0, false}, {0, 1, true}}));
}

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
struct Parade {
  Squad squad;
  std::vector<Agent> agents;

  Parade(Pattern pattern, Slot count) : squad{{pattern, 10}, {{0, 0}, 90}, std::vector<Slot>(count)} {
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
  Parade parade(Pattern::staggered, 20);
  const double spread = parade.spread();
  parade.squad.pose = parade.squad.pose_around(parade.squad.centre(), 270);
  parade.squad.reassign(parade.agents);
  int steps = 0;
  for (; !parade.squad.march(parade.agents, 1); ++steps) ASSERT_GT(parade.spread(), 0.9 * spread);
  EXPECT_GT(steps, 0);
  EXPECT_LE(steps, 20);
  EXPECT_EQ(parade.agents[parade.squad.members[0]].position, parade.squad.pose.origin);
}

TEST(Squad, RanksCloseByOneStepEach) {
  Parade parade(Pattern::column, 6);
  std::erase(parade.squad.members, 2U);
  parade.squad.reassign(parade.agents);
  EXPECT_EQ(parade.squad.members, (std::vector<Slot>{0, 1, 3, 4, 5}));
  EXPECT_TRUE(parade.squad.march(parade.agents, 10));
  EXPECT_EQ(parade.agents[5].position, (Vec2{0, -40}));
}

TEST(Squad, ACastCatchesMoreOfOnePatternThanAnother) {
  const Parade parade(Pattern::staggered, 10);
  const Cast beam{.shape = Shape::rect(200, 4), .position = {0, 50}, .facing = 270};
  const double spacing = parade.squad.formation.spacing;
  EXPECT_EQ(parade.squad.caught(beam, {Pattern::column, spacing}, parade.agents).size(), 10U);
  EXPECT_EQ(parade.squad.caught(beam, {Pattern::staggered, spacing}, parade.agents).size(), 2U);
  EXPECT_EQ(parade.squad.caught(beam, {Pattern::line, spacing}, parade.agents).size(), 1U);
}

}  // namespace
}  // namespace hitgrid::sandbox
