#include <gtest/gtest.h>

#include "analysis/cost/cost_meter.hpp"
#include "analysis/cost/profile_report.hpp"
#include "support/running_world.hpp"

namespace hitgrid::sandbox {
namespace {

using test::RunningWorld;
using test::small_crowd;

TEST(CostMeter, CountsErrorsOnlyAgainstTheApproximateAlgorithms) {
  const RunningWorld running(small_crowd());
  CostMeter meter;
  meter.want_all();
  while (!meter.up_to_date(running.world)) meter.measure_round(running.world);
  ASSERT_EQ(meter.costs().size(), algorithms().size());
  for (const AlgorithmInfo& info : algorithms()) {
    const RoutineCost& cost = *meter.find(info.name);
    EXPECT_EQ(cost.counts().right(), info.follows_hit_rule) << info.name;
    EXPECT_EQ(cost.tested_per_cast < 1000, info.indexed) << info.name;
    EXPECT_GT(cost.counts().true_hits(), 0U);
  }
}

TEST(ProfileReport, SummarisesTheFramesInWhichTimePassed) {
  Capture frames;
  for (int number = 1; number <= 100; ++number) {
    frames.push_back({.number = number,
                      .total_ms = 1.0 * number,
                      .steps = 2,
                      .zones = {{"index", 0, 0, 3}, {"casts", 0, 3, 5}}});
  }
  frames.push_back({.number = 101, .total_ms = 5000});
  const std::vector<ProfileRow> rows = summarise(frames);
  const Spread frame = *rows.front().ms;
  EXPECT_EQ((std::array{frame.p50, frame.p95, frame.p99, frame.worst}),
            (std::array{50.0, 95.0, 99.0, 100.0}));
  EXPECT_FALSE(rows[1].ms) << "no GPU time was reported";
  EXPECT_EQ(rows[3].ms->p50, 3) << rows[3].name;
  EXPECT_EQ(summarise("tick", std::vector<TickSample>{{3e6, 1e5, 10}}).ms->p50, 4);
  EXPECT_EQ(summarise(frames, 91).front().ms->p50, 95);
}

}  // namespace
}  // namespace hitgrid::sandbox
