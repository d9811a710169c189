#include <gtest/gtest.h>

#include <algorithm>

#include "document/saving/scene_file.hpp"
#include "simulation/movement/squad_orders.hpp"
#include "support/movement_worlds.hpp"
#include "support/refusal.hpp"

namespace hitgrid::sandbox {
namespace {

SquadPlan drilled_squad() {
  SquadPlan plan{.name = "\"A\" company", .size = 12, .orders = {{.at = {0.1, 0.2}}}};
  new_order(plan, 20).at = {90.5, 30};
  new_order(plan, 50).formation = in_pattern({.spacing = 7.5}, Pattern::custom);
  new_order(plan, 70).leavers = {3};
  new_order(plan, 230).facing = 211;
  return plan;
}

TEST(MovementSystems, ARewoundStepIsTheSameToTheBit) {
  for (const SyncRule rule : {SyncRule::time, SyncRule::cell, SyncRule::reckoning}) {
    Scene scene = synced(100);
    scene.movement.sync.policy.rule = rule;
    scene.movement.sync.network = {
        .latency = 0.07, .stall_start = 1, .stall_length = 0.4, .stall_period = 1.5};
    scene.movement.squads = {drilled_squad()};
    MovementWorld running(scene);
    std::vector<std::pair<Frame, Network>> played;
    for (int step = 0; step <= 260; ++step) {
      running.play_to(step);
      played.emplace_back(running.frame(), running.sync().network());
    }
    EXPECT_NE(played[75].first.believed, played[75].first.agents);
    for (const int step : {243, 0, 75, 61, 200}) {
      running.world.seek(step);
      for (const int later : {step, step + 9}) {
        running.play_to(later);
        const auto& [frame, network] = played[later];
        EXPECT_TRUE(running.frame().agents == frame.agents && running.frame().present == frame.present)
            << later;
        EXPECT_TRUE(running.frame().believed == frame.believed && running.frame().casts == frame.casts)
            << later;
        EXPECT_TRUE(running.sync().network() == network) << later;
      }
    }
  }
}

TEST(MovementSystems, SquadsReopenAtTheSameFrame) {
  Scene scene = synced(5);
  scene.movement.sync.view = {ViewKind::blocks, 3, {7, 9}, 2};
  scene.movement.squads = {drilled_squad(), drilled_squad()};
  MovementWorld running(scene);
  running.play_to(237);
  ASSERT_FALSE(running.squad().arrived);
  scene.opening.step = 237;
  EXPECT_TRUE(test::saved_and_opened(scene).movement == scene.movement);
  const MovementWorld again(test::saved_and_opened(scene));
  EXPECT_EQ(again.frame().agents, running.frame().agents);
  EXPECT_EQ(again.frame().present, running.frame().present);
  EXPECT_EQ(write_scene({}).find("movement"), std::string::npos);
}

TEST(MovementSystems, BadSetupsAreRefusedWithTheirPlace) {
  const std::string order = "[[movement.squad]]\n[[movement.squad.order]]\n";
  for (const auto& [tables, cause] : std::vector<std::pair<std::string, std::string>>{
           {order + "spacing = 0", "spacing"},
           {order + "leavers = [11]", "1 to 10"},
           {order + "pattern = 'custom'", "one offset"},
           {order + "step = 5\n[[movement.squad.order]]\nstep = 4", "rising"},
           {"[[movement.squad]]\nsize = 4000000000", "1 to 256"},
           {"[[movement.squad]]", "0 orders"},
           {"[movement.sync]\nlatency = 11", "latency"},
           {"[movement.sync]\npolicy = 'often'", "reckoning"}}) {
    const io::TextFile file{"s.toml", "format = 1\n" + tables + "\n[end]\ncomplete = true\n"};
    EXPECT_TRUE(test::refuses([&] { read_scene(file); }, cause));
    EXPECT_TRUE(test::refuses([&] { read_scene(file); }, "s.toml"));
  }
}

TEST(Squads, AnOrderMovesNobodyAtOnceAndRanksCloseOnALeaver) {
  Scene scene;
  scene.movement.squads = {{.size = 5, .orders = {{.formation = {Pattern::column, 10}}}}};
  scene.add_cast({.cast = {.shape = Shape::circle(1000)}});
  MovementWorld running(scene);
  running.play_to(30);
  const std::vector<Agent> before = running.frame().agents;
  running.edit([](Scene& edited) { new_order(edited.movement.squads[0], 30).leavers = {1}; });
  EXPECT_EQ(running.frame().agents[4], before[4]);
  EXPECT_EQ(running.frame().casts[0].both, (std::vector<Slot>{0, 2, 3, 4}));
  running.play_to(40);
  EXPECT_TRUE(running.squad().arrived);
  EXPECT_EQ(running.frame().agents[4].position, (Vec2{0, -30}));

  const std::vector<Agent> closed = running.frame().agents;
  running.edit([](Scene& edited) { forget_orders(edited.movement.squads[0], 40); });
  running.world.seek(0);
  EXPECT_EQ(running.frame().agents[4], closed[4]);
  running.edit([&](Scene& edited) { edited = scene; });
  running.world.seek(40);
  EXPECT_EQ(running.frame().agents, before);
}

TEST(Squads, ANewOrderReplacesLaterOnesAndASlotCanBeMoved) {
  SquadPlan plan = drilled_squad();
  new_order(plan, 60).facing = 0;
  new_order(plan, 62).facing = 1;
  ASSERT_EQ(plan.orders.size(), 4U);
  EXPECT_EQ(plan.orders.back(), (SquadOrder{60, {90.5, 30}, 1, plan.orders[2].formation, {}}));

  const Pose pose{{10, 10}, 90};
  const Formation wedge{Pattern::wedge, 4};
  std::vector<Vec2> wanted = slot_positions(wedge, pose, 5);
  wanted[3] = {0, 12};
  EXPECT_EQ(slot_positions(with_slot_at(wedge, pose, 5, 3, wanted[3]), pose, 5), wanted);
}

TEST(Sync, KeepsNothingUntilSwitchedOnAndThenStartsFromTheTruth) {
  Scene scene = synced(50);
  scene.movement.sync.on = false;
  MovementWorld running(scene);
  running.play_to(40);
  EXPECT_EQ(running.sync().memory_bytes(), 0U);
  EXPECT_EQ(running.world.history().keyframe_for(40), nullptr);
  EXPECT_FALSE(running.frame().b_uses_believed);

  running.edit([](Scene& edited) { edited.movement.sync.on = true; });
  EXPECT_EQ(running.frame().believed, running.frame().agents);
  running.play_to(100);
  const std::vector<TrailPoint> trail = running.sync().trail(running.frame(), 7);
  ASSERT_EQ(trail.size(), 61U);
  EXPECT_EQ(trail.back().at.server, running.frame().believed[7].position);
  EXPECT_NE(trail.back().at.server, trail.back().at.truth);
}

TEST(Sync, ALogsAgentsComeAndGo) {
  MovementWorld running(log_scene());
  running.play_to(50);
  EXPECT_EQ(running.sync().position_of(running.frame(), 0)->server, (Vec2{1, 1}));
  EXPECT_FALSE(running.sync().position_of(running.frame(), 2));
  running.play_to(150);
  EXPECT_FALSE(running.sync().position_of(running.frame(), 0));
  EXPECT_EQ(running.sync().position_of(running.frame(), 2)->observed, (Vec2{41, 1}));
  EXPECT_EQ(running.sync().trail(running.frame(), 2).size(), 31U);
  EXPECT_EQ(running.sync().sample().slots().size(), 2U);
}

TEST(Sync, AHugeCrowdRunsOnThoseAroundTheFocus) {
  Scene scene = synced(40'000);
  scene.movement.sync.focus = {500, 0};
  MovementWorld running(scene);
  running.play_to(8);
  const SyncSample& sample = running.sync().sample();
  ASSERT_TRUE(sample.ground());
  EXPECT_NEAR(static_cast<double>(sample.size()), most_synced, most_synced * 0.15);
  for (Slot slot = 0; slot < 40'000; ++slot) {
    const Vec2 position = running.frame().agents[slot].position;
    const bool inside = sample.ground()->contains(position);
    ASSERT_EQ(sample.lane_of(slot) != no_slot, inside);
    ASSERT_LE(distance(running.frame().believed[slot].position, position), inside ? 40 : 0);
  }
}

}  // namespace
}  // namespace hitgrid::sandbox
