#include <gtest/gtest.h>

#include <hitgrid/geometry/random.hpp>
#include <optional>

#include "analysis/sync/count_tree.hpp"
#include "analysis/sync/policy_table.hpp"
#include "analysis/sync/sync_replay.hpp"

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

TEST(SyncReplay, ACrowdInViewGetsEveryMessage) {
  // Two crowds just in each other's view, which then part while a third agent comes and goes.
  constexpr std::uint64_t half = 800;
  std::vector<io::Track> tracks(half, track(0, {0, 1, 2}));
  tracks.insert(tracks.end(), half, track(0, {100, 101, 103}));
  tracks.push_back(track(1, {50}));
  EXPECT_EQ(replay_sync(tracks, {}, 100).messages,
            2 * half * (2 * half - 1) + (2 * half + 1) * 2 * half + 2 * half * (half - 1));
}

TEST(CountTree, CountsWhatTheIndexListsThroughChanges) {
  for (const double radius : {0.0, 5.0, 13.0 - tolerance, 25.0, 100.0}) {
    Random random(3);
    const auto anywhere = [&] { return Vec2{9e6 + random.below(40), -9e6 + random.below(40)}; };
    AgentIndex index;
    std::vector<CountTree::Member> members;
    for (Slot slot = 0; slot < 300; ++slot) {
      members.push_back({anywhere(), slot});
      index.set(slot, {members.back().position});
    }
    CountTree tree(members, radius);
    std::vector<Slot> hits;
    for (int change = 0; change < 600; ++change) {
      const Slot slot = random.below(400);
      const Vec2 position = anywhere();
      if (!index.find(slot)) {
        index.set(slot, {position});
        tree.add(slot, position);
      } else if (random.chance(0.4)) {
        index.remove(slot);
        tree.remove(slot);
      } else {
        index.move(slot, position);
        tree.move(slot, position);
      }
      const Vec2 centre = anywhere();
      index.query({Shape::circle(radius), centre}, hits);
      ASSERT_EQ(tree.count_around(centre), hits.size()) << "radius " << radius << ", change " << change;
    }
  }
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

}  // namespace
}  // namespace hitgrid::sandbox
