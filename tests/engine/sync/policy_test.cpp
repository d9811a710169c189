#include <gtest/gtest.h>

#include <hitgrid/geometry/limits.hpp>
#include <hitgrid/sync/policy.hpp>

namespace hitgrid {
namespace {

/// One character for each sample, a tenth of a second apart along x: 'S' where it is sent.
std::string sends(const SyncPolicy& policy, const std::vector<double>& xs) {
  SyncState state;
  std::string marks;
  for (const double x : xs)
    marks += state.sample(policy, static_cast<double>(marks.size()) / 10, {x, 0}) ? 'S' : '.';
  return marks;
}

TEST(Policy, EverySendsEachChange) { EXPECT_EQ(sends({}, {0, 0, 1, 1, 0}), "S.S.S"); }

TEST(Policy, TimeWaitsForItsIntervalAndAChange) {
  EXPECT_EQ(sends({.rule = SyncRule::time, .interval = 0.2}, {0, 1, 2, 3, 2, 2, 2, 5}), "S.S....S");
}

TEST(Policy, TimeForgivesTheRoundingOfDecimals) {
  EXPECT_EQ(sends({.rule = SyncRule::time, .interval = 0.1}, {0, 1, 2, 3, 4, 5, 6, 7}), "SSSSSSSS");
}

TEST(Policy, TimeKeepsItsIntervalAtAnySizeOfTime) {
  for (const double tenths : {17e9, 17e12, -17e9}) {
    SyncState state;
    int sent = 0;
    for (int tick = 0; tick < 1000; ++tick)
      sent += state.sample({.rule = SyncRule::time, .interval = 0.1}, (tenths + tick) / 10, {1.0 * tick, 0})
                  ? 1
                  : 0;
    EXPECT_EQ(sent, 1000) << tenths;
  }
  EXPECT_EQ(sends({.rule = SyncRule::time, .interval = 0.100001}, {0, 1, 2}), "SSS");
  EXPECT_EQ(sends({.rule = SyncRule::time, .interval = 0.100002}, {0, 1, 2}), "S.S");
}

TEST(Policy, ASecondSampleAtOneTimeCorrectsTheFirst) {
  const SyncPolicy policy{.rule = SyncRule::reckoning, .distance = 1, .final_update = true};
  SyncState state;
  EXPECT_TRUE(state.sample(policy, 0.1, {9, 9}));
  EXPECT_TRUE(state.sample(policy, 0.1, {0, 0}));
  EXPECT_EQ(state.last_sent(), (PositionUpdate{0.1, {0, 0}, {}}));
  EXPECT_TRUE(state.sample(policy, 2.1, {2, 0}));
  EXPECT_FALSE(state.sample(policy, 2.1, {2, 0}));  // It has not stopped, since no time has passed.
  EXPECT_TRUE(state.sample(policy, 2.1 - 1e-9, {6, 0}));
  EXPECT_EQ(state.last_sent(), (PositionUpdate{2.1, {6, 0}, {3, 0}}));
}

TEST(Policy, CellRoundsDownAndHasTwoSides) {
  const SyncPolicy policy{.rule = SyncRule::cell, .cell = {10, 2}};
  EXPECT_EQ(sends(policy, {0.5, -0.5, -9, 9, 9.9, 10}), "SS.S.S");
  SyncState state;
  state.sample(policy, 0, {0, 0});
  EXPECT_TRUE(state.sample(policy, 1, {0, 2}));
}

TEST(Policy, DistanceCountsFromTheLastSentAndIncludesItsLimit) {
  EXPECT_EQ(sends({.rule = SyncRule::distance, .distance = 5}, {0, 3, 4.9, 5, 9, 0}), "S..S.S");
}

TEST(Policy, ReckoningIsSilentOnAStraightWalk) {
  const SyncPolicy policy{.rule = SyncRule::reckoning, .distance = 3};
  EXPECT_EQ(sends(policy, {0, 2, 4, 6, 8, 10, 10, 10, 10}), "S.S....S.");
  SyncState state;
  state.sample(policy, 0, {0, 0});
  EXPECT_EQ(state.last_sent().velocity, Vec2{});
  state.sample(policy, 0.5, {4, 1});
  EXPECT_EQ(state.last_sent().predict(1.5), (Vec2{12, 3}));
}

TEST(Policy, AFinalUpdateIsSentOnceWhenTheAgentStops) {
  SyncPolicy policy{.interval = 9, .cell = {100, 100}, .distance = 50};
  for (const SyncRule rule : {SyncRule::time, SyncRule::cell, SyncRule::distance, SyncRule::reckoning}) {
    policy.rule = rule;
    policy.final_update = false;
    EXPECT_EQ(sends(policy, {0, 1, 2, 2, 2}), "S....") << name_of(rule);
    policy.final_update = true;
    EXPECT_EQ(sends(policy, {0, 1, 2, 2, 2}), "S..S.") << name_of(rule);
  }
}

TEST(Policy, AFinalUpdateStopsAPredictionFromTheRightPlace) {
  EXPECT_EQ(sends({.rule = SyncRule::reckoning, .distance = 3, .final_update = true}, {0, 2, 4, 4, 4}),
            "S.SS.");
}

TEST(Policy, LeavingReckoningStopsThePrediction) {
  SyncState state;
  state.sample({.rule = SyncRule::reckoning}, 0, {0, 0});
  state.sample({.rule = SyncRule::reckoning}, 1, {5, 0});
  EXPECT_TRUE(state.sample({}, 2, {5, 0}));
  EXPECT_EQ(state.last_sent().predict(9), (Vec2{5, 0}));
}

TEST(Policy, ExtremeTimesLeaveTheBeliefFinite) {
  const SyncPolicy policy{.rule = SyncRule::reckoning, .distance = 1};
  SyncState state;
  double x = 0;
  for (const double time : {-1e308, 0.0, 5e-324, 1e308}) {
    state.sample(policy, time, {x += 10, 0});
    EXPECT_EQ(state.last_sent().predict(time), (Vec2{x, 0}));
  }
}

TEST(Policy, BadValuesAreRefusedAndChangeNothing) {
  EXPECT_THROW(validate(SyncPolicy{.interval = -1}), InputError);
  EXPECT_THROW(validate(SyncPolicy{.cell = {0, 1}}), InputError);
  EXPECT_THROW(validate(SyncPolicy{.distance = NAN}), InputError);
  SyncState state;
  state.sample({}, 1, {1, 1});
  const SyncState before = state;
  EXPECT_THROW(state.sample({}, 0.999, {2, 2}), InputError);
  EXPECT_THROW(state.sample({}, 2, {2e7, 2}), InputError);
  EXPECT_EQ(state, before);
}

}  // namespace
}  // namespace hitgrid
