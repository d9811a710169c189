#include <gtest/gtest.h>

#include "support/running_world.hpp"

namespace hitgrid::sandbox {
namespace {

using test::RunningWorld;
using test::small_crowd;

bool same(const Frame& a, const Frame& b) {
  return a.step == b.step && a.agents == b.agents && a.casts == b.casts && a.load == b.load;
}

TEST(World, ARewoundAndReplayedStepIsBitIdentical) {
  Scene scene = small_crowd();
  scene.casts[0].anchor = Anchor::mouse;
  scene.casts[2].anchor = Anchor::agent;
  RunningWorld running(scene);
  std::vector<Frame> played{running.world.frame()};
  for (int step = 1; step <= 400; ++step) {
    running.world.step({.mouse = {step * 0.7, -step * 0.3}});
    played.push_back(running.world.frame());
  }
  for (const int step : {399, 0, 257, 13, 400}) {
    running.world.seek(step);
    EXPECT_TRUE(same(running.world.frame(), played[step])) << step;
  }
  running.world.seek(100);
  for (int step = 101; step <= 400; ++step) {
    running.world.step({.mouse = {9999, 9999}});
    ASSERT_TRUE(same(running.world.frame(), played[step])) << step;
  }
}

TEST(World, ARewindAfterAnEditShowsNothingFromBeforeIt) {
  Scene scene = small_crowd(20);
  scene.movement.sync = {
      .on = true, .policy = {.rule = SyncRule::time, .interval = 0.1}, .b_on_server = true};
  RunningWorld edited(scene);
  edited.run(100);
  edited.edit([](Scene& changed) { changed.movement.sync.policy.interval = 5; });
  edited.run(50);
  RunningWorld fresh(edited.world.scene());
  fresh.run(150);
  for (const int step : {140, 100, 95, 30}) {
    edited.world.seek(step);
    fresh.world.seek(step);
    EXPECT_TRUE(edited.world.frame().believed == fresh.world.frame().believed) << step;
  }
}

TEST(World, JumpsToACastThatIsNotYetPlayedOrLongPast) {
  Scene scene = small_crowd(10);
  scene.casts[0].time = 500;
  scene.casts[1].time = 1;
  RunningWorld running(scene);
  for (const std::size_t cast : {0, 1}) {
    running.world.jump_to(*scene.casts[cast].time);
    EXPECT_NE(running.world.frame().live(cast), nullptr) << cast;
  }
}

TEST(World, KeepsTwoMinutesToRewindThrough) {
  Scene scene = small_crowd(10);
  scene.casts.clear();
  RunningWorld running(scene);
  running.run(130 * steps_per_second);
  running.world.seek(0);
  EXPECT_EQ(running.world.frame().step, 10 * steps_per_second);
}

class Heavy final : public System {
 public:
  void update(const Scene& /*scene*/, Frame& /*frame*/, bool /*stepped*/, Profiler& /*profiler*/) override {}
  bool remembers(const Scene& /*scene*/) const override { return true; }
  std::unique_ptr<System> clone() const override { return std::make_unique<Heavy>(); }
  std::size_t memory_bytes() const override { return std::size_t{20} << 20; }
};

TEST(History, StaysWithinItsMemoryAndCanStillReachItsFirstStep) {
  Systems systems;
  systems.push_back(std::make_unique<Heavy>());
  History history;
  for (std::int64_t step = 0; step < 5 * History::kept_steps; ++step) {
    history.record(step, {});
    history.offer(step, systems);
    ASSERT_LE(history.memory_bytes(), History::memory_limit + (1 << 20));
    ASSERT_NE(history.keyframe_for(history.first_step()), nullptr) << step;
  }
}

TEST(World, TheCrowdKeepsItsDensityItsGroundAndItsPace) {
  RunningWorld running(small_crowd(10'000));
  running.run(1);
  const std::vector<Agent> before = running.world.frame().agents;
  running.run(1);
  const Frame& frame = running.world.frame();
  EXPECT_EQ(frame.load.size(), 100U);
  int in_middle_quarter = 0;
  for (Slot slot = 0; slot < before.size(); ++slot) {
    ASSERT_TRUE((Box{{}, {}}.grown(1000.01).contains(frame.agents[slot].position)));
    ASSERT_LT(distance(before[slot].position, frame.agents[slot].position), 2);
    in_middle_quarter += Box{{}, {}}.grown(500).contains(frame.agents[slot].position) ? 1 : 0;
  }
  EXPECT_NEAR(in_middle_quarter, 2500, 200);
}

TEST(World, APinnedAgentStaysUntilItIsLetGo) {
  RunningWorld pinned(small_crowd());
  RunningWorld free(small_crowd());
  pinned.edit([](Scene& scene) { scene.put_agent(7, {{1, 2}, 50, 8}); });
  pinned.run(5);
  free.run(5);
  EXPECT_EQ(pinned.world.frame().agents[7], (Agent{{1, 2}, 50, 8}));
  pinned.edit([](Scene& scene) { scene.pinned.clear(); });
  EXPECT_EQ(pinned.world.frame().agents, free.world.frame().agents);
}

TEST(World, AStencilPastTheLimitCostsOnlyItsOwnSide) {
  RunningWorld running(small_crowd());
  const LiveCast before = running.world.frame().casts[0];
  running.edit([](Scene& scene) { scene.grid.cell = {0.01, 0.01}; });
  EXPECT_NE(running.world.frame().problem.find("1,025"), std::string::npos);
  EXPECT_EQ(running.world.frame().casts[0].missed.size(), before.both.size() + before.missed.size());
}

TEST(World, ASlowAlgorithmGetsASampleOfTheLoad) {
  RunningWorld running(small_crowd(50'000));
  EXPECT_EQ(running.world.frame().load.size(), 500U);
  running.edit([](Scene& scene) { scene.b = "dot"; });
  EXPECT_EQ(running.world.frame().load_wanted, 500U);
  EXPECT_LT(running.world.frame().load.size(), 50U);
}

TEST(World, EverySceneRunsWithoutAProblem) {
  for (const SceneEntry& entry : scenes()) {
    const Scene scene = entry.make({});
    ASSERT_NO_THROW(validate(scene)) << entry.name;
    RunningWorld running(scene);
    running.run(3);
    EXPECT_EQ(running.world.frame().problem, "") << entry.name;
    EXPECT_FALSE(running.world.frame().agents.empty()) << entry.name;
  }
}

}  // namespace
}  // namespace hitgrid::sandbox
