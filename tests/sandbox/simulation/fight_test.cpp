#include <gtest/gtest.h>

#include "analysis/cases/scene_conversion.hpp"
#include "analysis/fight/safe_ground.hpp"
#include "editing/agent_edits.hpp"
#include "editing/group_edits.hpp"
#include "editing/wall_edits.hpp"
#include "support/running_world.hpp"

namespace hitgrid::test {
namespace {

using namespace sandbox;

Scene fight_of(const Cast& cast, const Schedule& schedule, std::vector<Agent> agents) {
  Scene scene = scene_of({&cast, 1}, std::move(agents));
  scene.casts[0].schedule = schedule;
  scene.b_off = true;
  return scene;
}

std::string fight_refusal(const std::string& text) {
  try {
    read_scene({"s.toml", text});
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

TEST(Fight, ACastHitsFromItsLandingForItsDurationAndAgainAtEachRepeat) {
  RunningWorld running(fight_of({.shape = Shape::circle(10)}, {0.5, 0.25, 0.05, 1}, {{{5, 0}}}));
  std::vector<std::int64_t> steps;
  for (; running.frame().step < 120; running.run(1)) {
    if (!running.frame().casts.empty()) steps.push_back(running.frame().step);
  }
  EXPECT_EQ(steps, (std::vector<std::int64_t>{45, 46, 47, 105, 106, 107}));
  running.world.seek(36);
  ASSERT_EQ(running.frame().uses.size(), 1U);
  EXPECT_EQ(running.frame().uses[0].phase, Phase::winding_up);
  EXPECT_DOUBLE_EQ(running.frame().uses[0].progress, 0.4);
  running.world.seek(50);
  EXPECT_EQ(running.frame().uses.at(0).hits, (std::vector<TimedHit>{{0, 47}}));
}

TEST(Fight, AThrowCanBeDodgedUnlessItFollows) {
  Scene scene = fight_of({.shape = Shape::circle(10), .range = 500}, {.wind_up = 1}, {{{100, 0}}});
  scene.casts[0].aim_at = 0;
  add_waypoint(scene, 0, {100, 0}, {100, 300});
  RunningWorld running(scene);
  running.world.jump_to(1);
  EXPECT_EQ(running.frame().agents[0].position, (Vec2{100, 60}));
  EXPECT_TRUE(running.frame().casts.at(0).both.empty());
  running.edit([](Scene& edited) { edited.casts[0].schedule->follows = true; });
  EXPECT_EQ(running.frame().casts.at(0).both, std::vector<Slot>{0});
}

TEST(Fight, AShotHitsWhoWalksIntoItAndStopsAtAWall) {
  // Agent 0 leaves the line before the shot comes, 1 steps into it, and 2 is behind the wall.
  Scene scene =
      fight_of({.shape = Shape::shot(400, 1), .speed = 100}, {}, {{{100, 0}}, {{200, 120}, 1.5}, {{300, 0}}});
  add_waypoint(scene, 0, {100, 0}, {100, 900});
  add_waypoint(scene, 1, {200, 120}, {200, -900});
  add_wall(scene.walls, {.wall = Wall::segment({250, -9}, {250, 9})});
  RunningWorld running(scene);
  running.world.jump_to(2.6);
  const CastUse& use = running.frame().uses.at(0);
  EXPECT_EQ(use.phase, Phase::fading);
  EXPECT_NEAR(use.flown, 250, 1e-9);
  EXPECT_EQ(use.hits, (std::vector<TimedHit>{{1, 119}}));
}

TEST(Fight, TheBossPlaysTheSameAfterARewindAndAfterSaving) {
  const Scene scene = scene_named("boss")->make({});
  RunningWorld running(scene);
  std::map<std::int64_t, Frame> played;
  std::set<std::string> have_hit;
  for (; running.frame().step < 720; running.run(1)) {
    if (running.frame().step % 19 == 0) played[running.frame().step] = running.frame();
    for (const CastUse& use : running.frame().uses) {
      if (!use.hits.empty()) have_hit.insert(scene.casts[use.live.index].name);
    }
  }
  for (const char* name : {"Cleave", "Ring", "Volley left", "Charge", "Chain"})
    EXPECT_TRUE(have_hit.contains(name)) << name;
  RunningWorld reopened(saved_and_opened(scene));
  for (auto then = played.rbegin(); then != played.rend(); ++then) {
    for (RunningWorld* other : {&running, &reopened}) {
      other->world.jump_to(then->second.time);
      EXPECT_TRUE(other->frame().uses == then->second.uses) << then->first;
      EXPECT_TRUE(other->frame().casts == then->second.casts) << then->first;
    }
  }
}

TEST(Fight, NeedsFormat2OnlyWhenUsedAndRefusesBadTimes) {
  Scene scene = fight_of({.shape = Shape::circle(10)}, {.wind_up = 7}, {{{5, 0}}});
  scene.b_off = false;
  std::string text = write_scene({scene, {}});
  EXPECT_NE(text.find("format = 2"), std::string::npos);
  text.insert(text.find("wind_up = ") + 10, "-");
  EXPECT_NE(fight_refusal(text).find("wind_up is -7"), std::string::npos);
  scene.casts[0].schedule.reset();
  EXPECT_NE(write_scene({scene, {}}).find("format = 1"), std::string::npos);
}

TEST(Fight, GroupsWaitWalkAndKeepTheirMembersThroughEdits) {
  const AgentGroup group{.waypoints = {{{0, 0}, 1}, {{60, 0}, 2}}};
  for (const auto& [time, x] : {std::pair{0.5, 0.0}, {1.5, 30}, {3, 60}, {4.5, 30}, {6.5, 30}})
    EXPECT_DOUBLE_EQ(place_of(group, time).at.x, x) << time;

  Scene scene;
  scene.crowd.count = 4;
  add_group(scene, {{50, 0}}, group_offsets(3, 10));
  remove_agent(scene, 5);
  set_crowd(scene, {.count = 1});
  change_agent(scene, 1, {50, 0}, {{50, 7}});
  const RunningWorld running(saved_and_opened(scene));
  EXPECT_EQ(running.frame().agents[1].position, (Vec2{50, 7}));
  EXPECT_FALSE(running.frame().exists(2));
  EXPECT_EQ(running.frame().agents[3].position, (Vec2{40, 0}));
}

TEST(Fight, SafeGroundLiesBeyondTheBodysReachAndBehindWalls) {
  Scene scene = fight_of({.shape = Shape::circle(50), .limit = 1}, {.wind_up = 1},
                         {{{-10, 0}}, {{-53, 0}, 4}, {{40, 0}}});
  add_wall(scene.walls, {.wall = Wall::segment({20, -30}, {20, 30})});
  RunningWorld running(scene);
  const GroundSamples samples = GroundSamples::over(Box{{}, {}}.grown(80), 4, 6, 0);
  SafeGround ground;
  ASSERT_TRUE(ground.update(running.world, samples));
  EXPECT_EQ(ground.in_danger(), (std::vector<Slot>{0, 1}));
  ASSERT_GT(ground.safe().size(), 1000U);
  for (std::size_t number = 0; number < ground.safe().size(); ++number) {
    const Vec2 at = samples.at(number);
    const bool hidden = at.x > 20 && std::abs(at.y) * 20 <= 30 * at.x;
    ASSERT_EQ(ground.safe()[number] != 0, hidden || length(at) > 56) << at.x << " " << at.y;
  }
  running.world.jump_to(2);
  ground.update(running.world, samples);
  EXPECT_TRUE(ground.in_danger().empty());
}

}  // namespace
}  // namespace hitgrid::test
