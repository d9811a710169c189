#include <gtest/gtest.h>

#include "analysis/areas/occupancy.hpp"
#include "analysis/cases/expectation.hpp"
#include "analysis/cost/cost_meter.hpp"
#include "analysis/import/log_import.hpp"
#include "analysis/inspect/agent_inspection.hpp"
#include "analysis/sync/sync_study.hpp"
#include "analysis/sync/view_watch.hpp"
#include "support/command_line.hpp"
#include "support/running_world.hpp"

namespace hitgrid::sandbox {
namespace {

using Slots = std::vector<Slot>;

// Agents 1 to 3 stand within reach of every cast: in the cave, in the town and on no map. It has been saved.
Scene scene_on_two_maps(const std::string& agents) {
  const test::Folder folder;
  ImportRequest request;
  place_file(request, folder.write("a.csv", agents));
  place_file(
      request,
      folder.write("c.csv",
                   "id,time,shape,x,y,radius,limit,map\n1,0,circle,0,0,9,,town\n2,0,circle,0,0,9,1,town\n"
                   "3,0,circle,0,0,9,,\n4,1,circle,0,0,9,,town\n"));
  const std::string text = write_scene({import_files(request).scene, {}});
  EXPECT_TRUE(text.starts_with("format = 2"));
  return read_scene({"s.toml", text}).scene;
}

constexpr const char* standing_agents = "id,x,y,map\n1,1,0,cave\n2,2,0,town\n3,3,0,\n";
constexpr const char* logged_agents =
    "time,id,x,y,map\n0,1,1,0,cave\n1,1,1,0,town\n0,2,2,0,town\n1,2,2,0,town\n0,3,3,0,\n1,3,3,0,\n";

TEST(Maps, ALogsShotMeetsThoseWhoWalkIntoItOnItsMap) {
  const test::Folder folder;
  ImportRequest request;
  place_file(request, folder.write("t.csv",
                                   "time,id,x,y,body,map\n0,1,50,-50,1,town\n10,1,50,50,1,town\n0,2,60,0,1,"
                                   "town\n10,2,60,90,1,town\n0,3,9,0,1,cave\n10,3,9,0,1,cave\n"));
  place_file(
      request,
      folder.write("c.csv", "id,time,shape,x,y,radius,length,speed,map\n1,0,shot,0,0,0,100,10,town\n"));
  const test::RunningWorld running(import_files(request).scene);
  EXPECT_EQ(running.world.frame().casts.at(0).both, Slots{0});
}

TEST(Maps, CastsHitOnlyOnTheirOwnMapUnderEveryRoutineAndInAReplay) {
  for (const char* agents : {standing_agents, logged_agents}) {
    test::RunningWorld running(scene_on_two_maps(agents));
    const World& world = running.world;
    for (const char* routine : {"reference", "dot", "wrong-no-wrap"}) {
      running.edit([&](Scene& scene) { scene.b = routine; });
      EXPECT_EQ(world.frame().casts.at(0).both, (Slots{1, 2}));
      EXPECT_EQ(world.frame().casts.at(1).both, Slots{1})
          << "the nearest is elsewhere, and must not fill the limit";
      EXPECT_EQ(world.frame().casts.at(2).both, (Slots{0, 1, 2}));
    }
    EXPECT_EQ(inspect_agent(world, world.frame().casts[0], 0).why.reason,
              "missed: it is on the map \"cave\", and the cast on \"town\"");
    EXPECT_TRUE(inspect_agent(world, world.frame().casts[1], 1).why.hit);

    const SceneFile file =
        read_scene({"s.toml", write_scene({world.scene(), expectation_of(world.scene(), world.frame())})});
    EXPECT_EQ(file.expected.casts.at(1).hits, std::vector<io::Id>{{2}});
    EXPECT_TRUE(replay(file.scene, file.expected, running.routines.named("reference")).empty());
  }
}

TEST(Maps, TheCostMeterCountsOnlyHitsOnTheCastsMapAndNothingForBWhileItIsOff) {
  test::RunningWorld running(scene_on_two_maps(logged_agents));
  running.edit([](Scene& scene) { scene.b_off = true; });
  CostMeter meter;
  meter.measure_round(running.world);
  EXPECT_EQ(meter.find("exact")->counts().true_hits(), 6U);
  EXPECT_EQ(meter.find("stencil"), nullptr);
  EXPECT_TRUE(meter.sentence(running.world).starts_with("B is switched off"));
}

TEST(Maps, AnAgentThatChangesMapIsHitThere) {
  test::RunningWorld running(scene_on_two_maps(logged_agents));
  running.world.jump_to(1);
  EXPECT_EQ(running.world.frame().casts.at(0).missed.size() + running.world.frame().casts[0].both.size(), 3U);
}

TEST(Maps, KeepViewsMessagesAndAreasApart) {
  Scene scene = scene_on_two_maps(logged_agents);
  scene.movement.sync.on = true;
  scene.areas.list = std::make_shared<const std::vector<Area>>(
      std::vector<Area>{{.id = 1, .map = "town", .vertices = {{-9, -9}, {9, -9}, {0, 20}}}});
  const test::RunningWorld running(scene);
  ViewWatch watch;
  watch.update(running.world.system<SyncSystem>(), running.world.frame(), scene.movement.sync.view, 1);
  EXPECT_EQ(watch.seen(), Slots{2});

  AreaOccupancy occupancy;
  occupancy.update(running.world);
  EXPECT_EQ(occupancy.population(0), 2U);
  EXPECT_EQ(occupancy.on_other_maps(), 1U);

  SyncStudy study(scene, {});
  study.advance(0);
  EXPECT_EQ(study.findings().true_hits, 6U);
  EXPECT_EQ(study.findings().rows.at(0).totals.messages, 4U);
}

}  // namespace
}  // namespace hitgrid::sandbox
