#include <gtest/gtest.h>

#include <algorithm>
#include <hitgrid/areas/check.hpp>
#include <thread>

#include "analysis/areas/area_tree.hpp"
#include "analysis/areas/map_analysis.hpp"
#include "analysis/areas/occupancy.hpp"
#include "document/saving/scene_file.hpp"
#include "editing/area_edits.hpp"
#include "editing/map_files.hpp"
#include "scenes/scenes.hpp"
#include "support/command_line.hpp"
#include "support/refusal.hpp"

namespace hitgrid::sandbox {
namespace {

using Names = std::vector<std::string>;
using test::refuses;

struct Running {
  explicit Running(Scene scene) { world.open(std::make_shared<const Scene>(std::move(scene))); }

  const AreaSystem& system() const { return world.system<AreaSystem>(); }
  void step(int steps, Vec2 steer = {}) {
    for (int step = 0; step < steps; ++step) world.step({.steer = steer});
  }
  void edit(const std::function<void(Scene&)>& change) {
    auto next = std::make_shared<Scene>(world.scene());
    change(*next);
    validate(*next);
    world.change(next, {});
  }
  Names events() const {
    Names words;
    for (const Crossing& crossing : system().log())
      words.push_back((crossing.entered ? "+" : "-") + crossing.name);
    return words;
  }

  Routines routines;
  Profiler profiler;
  World world{routines, profiler};
};

Area box(std::uint64_t id, std::string name, Vec2 min, Vec2 max) {
  return {.id = id, .name = std::move(name), .vertices = {min, {max.x, min.y}, max, {min.x, max.y}}};
}

// The walker goes one unit a step, and starts ten short of the town.
Scene street() {
  Scene scene;
  scene.areas.list = std::make_shared<const std::vector<Area>>(
      std::vector{box(1, "Town", {0, -50}, {100, 50}), box(2, "Inn", {20, -10}, {40, 10})});
  scene.areas.walker = Walker{.start = {-9.5, 0}, .speed = steps_per_second};
  return scene;
}

Scene named(std::string_view name) { return scene_named(name)->make({}); }

TEST(AreaSystem, KeysSteerTheWalkerAndARewindPlaysTheSame) {
  Running run(street());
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
  Running run(scene);
  while (run.world.frame().pause_reason.empty() && run.world.frame().step < 200) run.step(1, {1, 0});
  EXPECT_EQ(run.world.frame().step, 30);
  EXPECT_EQ(run.world.frame().pause_reason, "The walker entered Inn");

  scene.crowd = {.count = 20, .speed = 60, .ground = Box{{-60, -60}, {160, 60}}};
  scene.areas.alarm = AreaAlarm{.agent = 7};
  Running crowd(scene);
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
  Running run(scene);
  run.step(10, {1, 0});
  for (const double way : {-1, 1, -1, 1}) run.step(2, {way, 0});
  EXPECT_EQ(run.events(), Names{"+Town"});
  run.edit([](Scene& edited) { add_area(edited.areas, box(0, "", {-1, -1}, {1, 1})); });
  EXPECT_EQ(run.events(), (Names{"+Town", "+Area 3"}));
}

TEST(AreaOccupancy, CountsFollowTheRuleThroughStepsRewindsAndAChangeOfMap) {
  Running run(named("areas"));
  AreaOccupancy occupancy;
  const auto check = [&] {
    occupancy.update(run.world);
    const std::span<const Area> areas = run.system().map().areas();
    for (AreaIndex area = 0; area < areas.size(); ++area) {
      const auto inside = [&](const Agent& agent) { return holds(areas[area], agent.position); };
      ASSERT_EQ(occupancy.population(area), std::ranges::count_if(run.world.frame().agents, inside));
    }
  };
  check();
  EXPECT_TRUE(occupancy.log().empty());
  run.step(40);
  check();
  EXPECT_FALSE(occupancy.log().empty());
  run.world.seek(3);
  check();
  EXPECT_TRUE(occupancy.log().empty());
  run.edit([](Scene& scene) { choose_map(scene, "Catacombs"); });
  check();
  EXPECT_EQ(run.world.scene().crowd.ground, (Box{{0, 0}, {900, 400}}));
  EXPECT_GT(occupancy.population(0), 500U);
}

TEST(AreaTree, FoldsAndSearchesUnderParents) {
  const AreaMap map({box(1, "Town", {0, 0}, {9, 9}), box(2, "Inn", {1, 1}, {4, 4}),
                     box(3, "Bar", {2, 2}, {3, 3}), box(4, "Forge", {5, 5}, {6, 6}),
                     box(5, "Wood", {20, 0}, {30, 9})});
  const AreaTree tree(map);
  using Rows = std::vector<TreeRow>;
  EXPECT_EQ(tree.rows({}), (Rows{{0, 0, true}, {3, 1}, {1, 1, true}, {2, 2}, {4, 0}}));
  EXPECT_EQ(tree.rows({1}), (Rows{{0, 0, true}, {4, 0}}));
  EXPECT_EQ(tree.search([](const Area& area) { return area.name == "Bar"; }),
            (Rows{{0, 0, true}, {1, 1, true}, {2, 2}}));
  EXPECT_EQ(map.innermost(name_spot(map, 0, map.bounds()).value()), 0U);
}

TEST(AreaEdits, KeepMapsApartAndRefuseWhatWouldBreakAnArea) {
  AreaSetup setup = named("areas").areas;
  setup.map = "Catacombs";
  EXPECT_EQ(add_area(setup, box(0, "Well", {}, {1, 1})), 6U);
  remove_area(setup, 1);
  EXPECT_EQ(list_maps(setup), (std::map<std::string, std::size_t>{{"Capital", 11}, {"Catacombs", 5}}));

  Area square = box(1, "", {}, {1, 1});
  remove_vertex(square, 0);
  EXPECT_TRUE(refuses([&] { remove_vertex(square, 0); }, "three vertices"));
  setup.list = std::make_shared<const std::vector<Area>>(2, square);
  EXPECT_TRUE(refuses([&] { validate(setup); }, "have the id 1"));

  square.id = std::numeric_limits<std::uint64_t>::max();
  AreaSetup full{.list = std::make_shared<const std::vector<Area>>(1, square)};
  EXPECT_EQ(add_area(full, square), 1U);
}

TEST(AreaSetup, ASceneFileKeepsEverythingAndNamesABadArea) {
  Scene scene = named("areas");
  AreaSetup& setup = scene.areas;
  setup.map = "Catacombs";
  setup.hex_ids = std::make_shared<const AreaSetup::HexIds>(AreaSetup::HexIds{{{"Capital", 1}, {1, 4}}});
  setup.margin = 2.5;
  setup.scanline = true;
  setup.walker->orders = {{3, {1, 2}, true}, {9, {4, 5}}};
  setup.alarm = AreaAlarm{};
  setup.backdrops = {{"Capital", "a.png", {{0, 0}, {3, 2}}, 0.25}};
  std::string text = write_scene({scene, {}});
  const AreaSetup read = read_scene({"a.toml", text}).scene.areas;
  EXPECT_TRUE(*read.list == *setup.list);
  EXPECT_TRUE(std::tie(read.map, read.margin, read.scanline, read.walker, read.alarm, read.backdrops) ==
              std::tie(setup.map, setup.margin, setup.scanline, setup.walker, setup.alarm, setup.backdrops));
  EXPECT_EQ(io::to_text(read.id_of(read.list->front())), "0x0001");
  EXPECT_EQ(write_scene({}).find("areas"), std::string::npos);

  text.replace(text.find("size = [300"), 11, "size = [-30");
  EXPECT_TRUE(refuses([&] { read_scene({"a.toml", text}); }, "a.toml, line"));
}

TEST(MapFiles, AreToldFromOtherFilesByTheirContents) {
  const test::Folder folder;
  EXPECT_TRUE(is_map_file(folder.write("a.txt", "Area;Name;X;Y\n")));
  EXPECT_TRUE(is_map_file(folder.write("broken.TMX", "<ma")));
  EXPECT_TRUE(is_map_file(folder.write("a.json", R"({"layers": [)")));
  EXPECT_TRUE(is_map_file(folder.write("gbk.csv", "area,name,x,y\n1,\xB3\xA4\xB0\xB2,0,0\n")));
  EXPECT_FALSE(is_map_file(folder.write("b.json", R"({"stencils": []})")));
  EXPECT_FALSE(is_map_file(folder.write("agents.csv", "id,x,y,area\n1,0,0,7\n")));
  EXPECT_FALSE(is_map_file(folder.path("missing.csv")));
}

TEST(MapFiles, ATiledMapOpensYDownIsSavedAsATableAndIsNeverRewritten) {
  const test::Folder folder;
  io::Notices notices;
  Scene scene = read_map_scene(test::source_folder() + "/docs/examples/areas/capital.tmx", {}, notices);
  EXPECT_TRUE(scene.opening.y_down);
  EXPECT_EQ(scene.crowd.ground, (Box{{40, 40}, {680, 600}}));
  ASSERT_EQ(notices.size(), 1U);
  EXPECT_NE(notices[0].find("1 object is not an area"), std::string::npos);

  save_area_table(scene.areas, folder.path("a.csv"));
  const Scene saved = read_map_scene(folder.path("a.csv"), {}, notices);
  EXPECT_TRUE(*saved.areas.list == *scene.areas.list);
  add_maps(scene, saved.areas);
  add_maps(scene, named("areas").areas);
  EXPECT_EQ(list_maps(scene.areas),
            (std::map<std::string, std::size_t>{{"Capital", 11}, {"Catacombs", 5}, {"capital", 4}}));

  const std::string tiled = R"({"tiledversion": "1.10", "layers": []})";
  EXPECT_TRUE(refuses([&] { save_area_table(scene.areas, folder.path("new.tmx")); }, "never rewritten"));
  EXPECT_TRUE(refuses([&] { save_area_export(scene, io::AreaExport::json, folder.write("map.json", tiled)); },
                      "never rewritten"));
  EXPECT_EQ(folder.read("map.json"), tiled);
  for (int time = 0; time < 2; ++time)
    save_area_export(scene, io::AreaExport::json, folder.path("ours.json"));
}

TEST(Lookups, DifferOnTheGroundThatCellsRoundOffAndARefusalIsReported) {
  // Of the box's two cells, the table gives the first whole to Left, which holds three quarters of it.
  const auto indexed =
      index_current_map({.list = std::make_shared<const std::vector<Area>>(std::vector{
                             box(1, "Left", {0, 0}, {15, 20}), box(2, "Right", {15, 0}, {40, 20})})});
  MapAnalysis analysis;
  const auto settle = [&](CellSize cell) {
    do {
      analysis.update(indexed, cell, false, false);
      std::this_thread::yield();
    } while (analysis.busy());
  };
  settle({1e-7, 1e-7});
  EXPECT_NE(analysis.timed_table().error.find("million"), std::string::npos);
  settle({});
  EXPECT_EQ(sample_differences({indexed, *analysis.table(), {{0, 0}, {40, 20}}, 8, 1}),
            (std::vector<std::uint8_t>{0, 0, 0, 1, 0, 0, 0, 0}));
  EXPECT_NEAR(analysis.meter().differing_share(), 0.125, 0.02);
}

// For each agent its areas, the innermost first.
Names places_in(const Running& run) {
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
  const Running edge(named("map-last-row"));
  EXPECT_EQ(places_in(edge), (Names{"Field;", "Field;", "Tower;Field;", "", ""}));
  const ScanlineTable table(edge.system().map(), edge.world.scene().grid.cell);
  for (const Agent& agent : edge.world.frame().agents)
    EXPECT_EQ(table.innermost(agent.position), edge.system().map().innermost(agent.position));

  const Running border(named("shared-border"));
  EXPECT_EQ(places_in(border), (Names{"Marsh;Meadow;", "Meadow;", "Marsh;", "Marsh;Meadow;"}));
  EXPECT_TRUE(check_areas(border.system().map()).empty());

  const Running star(named("self-crossing-outline"));
  EXPECT_EQ(places_in(star), (Names{"Star;", "", "Star;", ""}));
  EXPECT_EQ(check_areas(star.system().map()).at(0).problem, AreaProblem::self_crossing);
}

}  // namespace
}  // namespace hitgrid::sandbox
