#include <gtest/gtest.h>

#include <algorithm>

#include "analysis/sync/sync_study.hpp"
#include "analysis/sync/view_watch.hpp"
#include "document/saving/scene_file.hpp"
#include "simulation/movement/squad_orders.hpp"
#include "simulation/world.hpp"
#include "support/refusal.hpp"

namespace hitgrid::sandbox {
namespace {

struct Stage {
  explicit Stage(const Scene& scene) { world.open(std::make_shared<const Scene>(scene)); }

  void play_to(std::int64_t step) {
    while (frame().step < step) world.step({});
  }
  template <class Change>
  void edit(const Change& change) {
    Scene scene = world.scene();
    change(scene);
    validate(scene);
    world.change(std::make_shared<const Scene>(scene), std::nullopt);
  }
  const Frame& frame() const { return world.frame(); }
  const SyncSystem& sync() const { return world.system<SyncSystem>(); }
  const LiveSquad& squad() const { return world.system<SquadSystem>().squads().at(0); }

  Routines routines;
  Profiler profiler;
  World world{routines, profiler};
};

Scene synced(std::int64_t agents) {
  Scene scene{.crowd = {.count = agents, .speed = 60}, .b = "exact"};
  scene.movement.sync.on = scene.movement.sync.b_on_server = true;
  scene.add_cast({.cast = {.shape = Shape::circle(70)}});
  return scene;
}

SquadPlan drilled_squad() {
  SquadPlan plan{.name = "\"A\" company", .size = 12, .orders = {{.at = {0.1, 0.2}}}};
  new_order(plan, 20).at = {90.5, 30};
  new_order(plan, 50).formation = in_pattern({.spacing = 7.5}, Pattern::custom);
  new_order(plan, 70).leavers = {3};
  new_order(plan, 230).facing = 211;
  return plan;
}

Scene reopened(const Scene& scene) { return read_scene({"scene.toml", write_scene({scene, {}})}).scene; }

TEST(MovementSystems, ARewoundStepIsTheSameToTheBit) {
  for (const SyncRule rule : {SyncRule::time, SyncRule::cell, SyncRule::reckoning}) {
    Scene scene = synced(100);
    scene.movement.sync.policy.rule = rule;
    scene.movement.sync.network = {
        .latency = 0.07, .stall_start = 1, .stall_length = 0.4, .stall_period = 1.5};
    scene.movement.squads = {drilled_squad()};
    Stage stage(scene);
    std::vector<std::pair<Frame, Network>> played;
    for (int step = 0; step <= 260; ++step) {
      stage.play_to(step);
      played.emplace_back(stage.frame(), stage.sync().network());
    }
    EXPECT_NE(played[75].first.believed, played[75].first.agents);
    for (const int step : {243, 0, 75, 61, 200}) {
      stage.world.seek(step);
      for (const int later : {step, step + 9}) {
        stage.play_to(later);
        const auto& [frame, network] = played[later];
        EXPECT_TRUE(stage.frame().agents == frame.agents && stage.frame().present == frame.present) << later;
        EXPECT_TRUE(stage.frame().believed == frame.believed && stage.frame().casts == frame.casts) << later;
        EXPECT_TRUE(stage.sync().network() == network) << later;
      }
    }
  }
}

TEST(MovementSystems, SquadsReopenAtTheSameFrame) {
  Scene scene = synced(5);
  scene.movement.sync.view = {ViewKind::blocks, 3, {7, 9}, 2};
  scene.movement.squads = {drilled_squad(), drilled_squad()};
  Stage stage(scene);
  stage.play_to(237);
  ASSERT_FALSE(stage.squad().arrived);
  scene.opening.step = 237;
  EXPECT_TRUE(reopened(scene).movement == scene.movement);
  const Stage again(reopened(scene));
  EXPECT_EQ(again.frame().agents, stage.frame().agents);
  EXPECT_EQ(again.frame().present, stage.frame().present);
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
  Stage stage(scene);
  stage.play_to(30);
  const std::vector<Agent> before = stage.frame().agents;
  stage.edit([](Scene& edited) { new_order(edited.movement.squads[0], 30).leavers = {1}; });
  EXPECT_EQ(stage.frame().agents[4], before[4]);
  EXPECT_EQ(stage.frame().casts[0].both, (std::vector<Slot>{0, 2, 3, 4}));
  stage.play_to(40);
  EXPECT_TRUE(stage.squad().arrived);
  EXPECT_EQ(stage.frame().agents[4].position, (Vec2{0, -30}));

  const std::vector<Agent> closed = stage.frame().agents;
  stage.edit([](Scene& edited) { forget_orders(edited.movement.squads[0], 40); });
  stage.world.seek(0);
  EXPECT_EQ(stage.frame().agents[4], closed[4]);
  stage.edit([&](Scene& edited) { edited = scene; });
  stage.world.seek(40);
  EXPECT_EQ(stage.frame().agents, before);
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
  Stage stage(scene);
  stage.play_to(40);
  EXPECT_EQ(stage.sync().memory_bytes(), 0U);
  EXPECT_EQ(stage.world.history().keyframe_for(40), nullptr);
  EXPECT_FALSE(stage.frame().b_uses_believed);

  stage.edit([](Scene& edited) { edited.movement.sync.on = true; });
  EXPECT_EQ(stage.frame().believed, stage.frame().agents);
  stage.play_to(100);
  const std::vector<TrailPoint> trail = stage.sync().trail(stage.frame(), 7);
  ASSERT_EQ(trail.size(), 61U);
  EXPECT_EQ(trail.back().at.server, stage.frame().believed[7].position);
  EXPECT_NE(trail.back().at.server, trail.back().at.truth);
}

Scene log_scene() {
  constexpr double epoch = 1.7e9;
  const auto track = [](std::uint64_t id, double from, double to, Vec2 start, Vec2 end) {
    return io::Track{{id}, {{epoch + from, {start}}, {epoch + to, {end}}}};
  };
  Scene scene = synced(0);
  scene.source =
      make_source(io::Encounter{.ids = {{1}, {2}, {3}},
                                .tracks = {track(1, 0, 1, {1, 1}, {15, 1}), track(2, 0, 3, {0, 50}, {0, 50}),
                                           track(3, 2, 3, {41, 1}, {55, 1})}});
  scene.casts.clear();
  scene.add_cast({.cast = {.shape = Shape::circle(3), .position = {54, 1}}, .time = epoch + 2.904});
  return scene;
}

TEST(Sync, ALogsAgentsComeAndGo) {
  Stage stage(log_scene());
  stage.play_to(50);
  EXPECT_EQ(stage.sync().position_of(stage.frame(), 0)->server, (Vec2{1, 1}));
  EXPECT_FALSE(stage.sync().position_of(stage.frame(), 2));
  stage.play_to(150);
  EXPECT_FALSE(stage.sync().position_of(stage.frame(), 0));
  EXPECT_EQ(stage.sync().position_of(stage.frame(), 2)->observed, (Vec2{41, 1}));
  EXPECT_EQ(stage.sync().trail(stage.frame(), 2).size(), 31U);
  EXPECT_EQ(stage.sync().sample().slots().size(), 2U);
}

TEST(Sync, AHugeCrowdRunsOnThoseAroundTheFocus) {
  Scene scene = synced(40'000);
  scene.movement.sync.focus = {500, 0};
  Stage stage(scene);
  stage.play_to(8);
  const SyncSample& sample = stage.sync().sample();
  ASSERT_TRUE(sample.ground());
  EXPECT_NEAR(static_cast<double>(sample.size()), most_synced, most_synced * 0.15);
  for (Slot slot = 0; slot < 40'000; ++slot) {
    const Vec2 position = stage.frame().agents[slot].position;
    const bool inside = sample.ground()->contains(position);
    ASSERT_EQ(sample.lane_of(slot) != no_slot, inside);
    ASSERT_LE(distance(stage.frame().believed[slot].position, position), inside ? 40 : 0);
  }
}

TEST(ViewWatch, SeesWhomTheServersPositionsPutInView) {
  Stage stage(synced(300));
  for (const View view : {View::circle(45), View::blocks({30, 20})}) {
    ViewWatch watch;
    for (int step = 0; step < 60; ++step) {
      stage.world.step({});
      watch.update(stage.sync(), stage.frame(), view, 4);
      const std::vector<Agent>& believed = stage.frame().believed;
      std::vector<Slot> wanted;
      for (Slot other = 0; other < believed.size(); ++other) {
        const Cell apart =
            cell_of(believed[other].position, view.block) - cell_of(believed[4].position, view.block);
        const bool seen = view.kind == ViewKind::circle
                              ? distance(believed[other].position, believed[4].position) <= 45
                              : std::abs(apart.x) <= 1 && std::abs(apart.y) <= 1;
        if (seen && other != 4) wanted.push_back(other);
      }
      ASSERT_EQ(watch.seen(), wanted);
    }
    EXPECT_FALSE(watch.events().empty());
  }
}

SyncFindings findings_of(const Scene& scene) {
  SyncStudy study(scene, {});
  while (!study.done()) study.advance(100);
  return study.findings();
}

TEST(SyncStudy, CountsALogsTimedCasts) {
  const SyncFindings found = findings_of(log_scene());
  EXPECT_EQ(found.true_hits, 1U);
  const PolicyRow& cell = found.rows[static_cast<int>(SyncRule::cell)];
  EXPECT_EQ(cell.totals.updates, 3U);
  EXPECT_EQ(cell.missed, 1U);
  EXPECT_EQ(found.rows[static_cast<int>(SyncRule::every)].missed, 0U);
}

TEST(SyncStudy, MessagesGrowByTheSquareOfTheCrowd) {
  Scene scene = synced(120);
  scene.movement.sync.view.radius = 50;
  const SyncFindings found = findings_of(scene);
  EXPECT_EQ(found.seconds, 10);
  EXPECT_FALSE(found.sampled);
  ASSERT_EQ(found.growth.size(), 6U);
  const CrowdPoint& half = found.growth[2];
  const CrowdPoint& all = found.growth[5];
  EXPECT_EQ(half.agents, 60);
  EXPECT_EQ(all.agents, 120);
  EXPECT_NEAR(all.messages_to_all / half.messages_to_all, 4, 0.6);
  EXPECT_NEAR(all.messages / half.messages, 4, 0.8);
  EXPECT_LT(all.messages, all.messages_to_all / 4);
}

}  // namespace
}  // namespace hitgrid::sandbox
