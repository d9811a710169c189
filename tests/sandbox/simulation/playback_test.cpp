#include "simulation/playback.hpp"

#include <gtest/gtest.h>

#include "support/running_world.hpp"

namespace hitgrid::sandbox {
namespace {

// One agent runs along x at 1,000 a second. Three casts fall within step 60, each where it is at that moment.
Scene log_with_a_busy_step() {
  Scene scene{
      .source = make_source(io::Encounter{.ids = {{1}}, .tracks = {{{1}, {{0, {}}, {2, {{2000, 0}}}}}}}),
      .b = "reference"};
  for (const double time : {1.004, 0.996, 1.0})
    scene.add_cast({.cast = {.shape = Shape::circle(1), .position = {time * 1000, 0}}, .time = time});
  return scene;
}

TEST(Playback, PausesOnEachCastOfALogThoughSeveralShareAStep) {
  test::RunningWorld running(log_with_a_busy_step());
  Playback playback;
  playback.pause_on_hit_of = 0;
  std::vector<std::string> reasons;
  while (!running.world.at_end_of_log()) {
    playback.step(running.world, {});
    if (!playback.reason.empty()) reasons.push_back(playback.reason);
  }
  EXPECT_EQ(reasons, (std::vector<std::string>{"Cast 2 hit agent 1", "Cast 3 hit agent 1",
                                               "Cast 1 hit agent 1", "The log ends here"}));
}

TEST(Playback, PausesOnADisagreementInTheLastCastOfAStep) {
  Scene scene = log_with_a_busy_step();
  scene.has_answers = true;
  scene.b = recorded_answers;
  scene.casts[1].answers = scene.casts[2].answers = {0};
  scene.opening.cast = 1;
  test::RunningWorld running(scene);
  Playback playback;
  playback.pause_on_disagreement = true;
  while (playback.playing) playback.advance(running.world, 0.05, {});
  EXPECT_EQ(playback.reason, "A and B disagree on agent 1 in cast 1");
  EXPECT_EQ(running.world.frame().time, 1.004);
}

TEST(Playback, PausesOnTheStepInWhichTheChosenAgentIsFirstHit) {
  Scene scene;
  scene.added = {{{0, 50}}};
  scene.b = "dot";
  scene.add_cast({.cast = {.shape = Shape::fan(100, 20)}, .spin = 60});
  test::RunningWorld running(scene);
  Playback playback;
  playback.pause_on_hit_of = 0;
  while (playback.playing && running.world.frame().step < 200) playback.step(running.world, {});
  EXPECT_EQ(running.world.frame().step, 80) << "a degree a step, until its left edge reaches 90";
  EXPECT_EQ(playback.reason, "Cast 1 hit agent 1");
}

}  // namespace
}  // namespace hitgrid::sandbox
