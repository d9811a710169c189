#include <gtest/gtest.h>

#include <algorithm>
#include <hitgrid/areas/check.hpp>

#include <hitgrid/areas/scanline.hpp>
#include "editing/area_edits.hpp"
#include "support/area_worlds.hpp"

namespace hitgrid::sandbox {
namespace {

TEST(AreaSystem, KeysSteerTheWalkerAndARewindPlaysTheSame) {
  AreaWorld run(street());
  run.step(120, {1, 0});
  EXPECT_EQ(run.world.frame().agents.at(*run.system().walker_slot()).position, (Vec2{110.5, 0}));
  EXPECT_EQ(run.events(), (Names{"+Town", "+Inn", "-Inn", "-Town"}));
  const CrossingLog log = run.system().log();
  EXPECT_EQ(log.front().step, 10);

  run.world.seek(35);
  EXPECT_EQ(run.system().walker().at, (Vec2{25.5, 0}));
  EXPECT_EQ(run.events(), (Names{"+Town", "+Inn"}));
  run.step(85);
  EXPECT_EQ(run.system().log(), log);
}

TEST(AreaSystem, OrdersAndKeysTakeOverFromEachOtherAndFromThePatrol) {
  Walker walker{.speed = steps_per_second, .patrol = {{10, 0}}};
  Walk walk;
  EXPECT_EQ(walk.place(walker, 2'000'013).at, (Vec2{7, 0}));
  give_order(walker, {5, {5, 8}});
  EXPECT_EQ(walk.place(walker, 9).at, (Vec2{5, 4}));
  EXPECT_FALSE(walk.place(walker, 99).goal);
  walk.steer(walker, 10, {-3, 0});
  EXPECT_EQ(walk.place(walker, 99).at, (Vec2{4, 4}));
  give_order(walker, {20, {50, 50}, true});
  give_order(walker, {20, {50, 58}});
  EXPECT_EQ(walk.place(walker, 20).at, (Vec2{50, 50}));
  EXPECT_EQ(walk.place(walker, 25).at, (Vec2{50, 54}));
  give_order(walker, {12, {0, 4}});
  EXPECT_EQ(walk.place(walker, 99).at, (Vec2{0, 4}));
}

TEST(AreaSystem, PausesOnlyWhenTheChosenAgentEntersTheChosenArea) {
  Scene scene = street();
  scene.areas.alarm = AreaAlarm{.area = 2};
  AreaWorld run(scene);
  while (run.world.frame().pause_reason.empty() && run.world.frame().step < 200) run.step(1, {1, 0});
  EXPECT_EQ(run.world.frame().step, 30);
  EXPECT_EQ(run.world.frame().pause_reason, "The walker entered Inn");

  scene.crowd = {.count = 20, .speed = 60, .ground = Box{{-60, -60}, {160, 60}}};
  scene.areas.alarm = AreaAlarm{.agent = 7};
  AreaWorld crowd(scene);
  while (crowd.world.frame().pause_reason.empty() && crowd.world.frame().step < 5000) crowd.step(1);
  EXPECT_TRUE(crowd.world.frame().pause_reason.starts_with("Agent 8 entered"));
  const Area& entered = scene.areas.list->at(crowd.system().log().back().area - 1);
  EXPECT_TRUE(holds(entered, crowd.world.frame().agents[7].position));
  crowd.world.seek(crowd.world.frame().step - 1);
  EXPECT_FALSE(holds(entered, crowd.world.frame().agents[7].position));
}

TEST(AreaSystem, AMarginStopsFlappingAndAnEditRaisesOnlyWhatItChanged) {
  Scene scene = street();
  scene.areas.margin = 3;
  AreaWorld run(scene);
  run.step(10, {1, 0});
  for (const double way : {-1, 1, -1, 1}) run.step(2, {way, 0});
  EXPECT_EQ(run.events(), Names{"+Town"});
  run.edit([](Scene& edited) { add_area(edited.areas, box(0, "", {-1, -1}, {1, 1})); });
  EXPECT_EQ(run.events(), (Names{"+Town", "+Area 3"}));
}

// For each agent its areas, the innermost first.
Names places_in(const AreaWorld& run) {
  Names places;
  std::vector<AreaIndex> found;
  for (const Agent& agent : run.world.frame().agents) {
    run.system().map().areas_at(agent.position, found);
    places.emplace_back();
    for (const AreaIndex area : found) places.back() += title_of(run.system().map(), area) + ";";
  }
  return places;
}

TEST(AreaGallery, GivesTheAnswersOfItsCaptions) {
  const AreaWorld edge(named("map-last-row"));
  EXPECT_EQ(places_in(edge), (Names{"Field;", "Field;", "Tower;Field;", "", ""}));
  const ScanlineTable table(edge.system().map(), edge.world.scene().grid.cell);
  for (const Agent& agent : edge.world.frame().agents)
    EXPECT_EQ(table.innermost(agent.position), edge.system().map().innermost(agent.position));

  const AreaWorld border(named("shared-border"));
  EXPECT_EQ(places_in(border), (Names{"Marsh;Meadow;", "Meadow;", "Marsh;", "Marsh;Meadow;"}));
  EXPECT_TRUE(check_areas(border.system().map()).empty());

  const AreaWorld star(named("self-crossing-outline"));
  EXPECT_EQ(places_in(star), (Names{"Star;", "", "Star;", ""}));
  EXPECT_EQ(check_areas(star.system().map()).at(0).problem, AreaProblem::self_crossing);
}

}  // namespace
}  // namespace hitgrid::sandbox
