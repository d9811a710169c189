#include <gtest/gtest.h>

#include <hitgrid/geometry/random.hpp>
#include <set>
#include <thread>

#include "analysis/stencils/assessment.hpp"
#include "analysis/stencils/crowd_sweep.hpp"
#include "analysis/stencils/shape_fitting.hpp"
#include "base/background.hpp"
#include "document/saving/scene_file.hpp"
#include "editing/skill_casts.hpp"
#include "editing/stencil_edits.hpp"
#include "editing/stencil_file_kind.hpp"
#include "scenes/scenes.hpp"
#include "support/command_line.hpp"
#include "support/refusal.hpp"

namespace hitgrid::sandbox {
namespace {

using test::refuses;

CellSet cells_of(const std::vector<Cell>& cells) { return CellSet(cells); }

Scene studio_scene() { return scene_named("stencils")->make({}); }

Scene reopened(const Scene& scene) { return read_scene({"s.toml", write_scene({scene, {}})}).scene; }

TEST(StencilDesign, BrushingAgreesWithAPlainSetOfCells) {
  Random random(4);
  CellSet cells;
  std::set<Cell> plain;
  for (int round = 0; round < 300; ++round) {
    const auto any = [&] { return Cell{random.whole(-6, 6), random.whole(-6, 6)}; };
    const BrushStroke stroke{any(), any(), random.chance(0.5), 22.5 * random.whole(0, 15)};
    cells = brushed(cells, stroke);
    for (const Cell cell : stroke.cells()) stroke.erases ? void(plain.erase(cell)) : void(plain.insert(cell));
    ASSERT_EQ(cells, cells_of({plain.begin(), plain.end()})) << round;
  }
  EXPECT_EQ(brushed({}, {{1, 1}, {1, 3}, false, 90}),
            cells_of({{1, 1}, {1, 2}, {1, 3}, {-1, 1}, {-1, 2}, {-1, 3}}));
  EXPECT_EQ(brushed({}, {{-1, 3}, {-1, 3}, false, 135}), cells_of({{-1, 3}, {-3, 1}}));
  EXPECT_TRUE(refuses([] { brushed({}, {{0, 0}, {1025, 0}}); }, "1,025"));
}

TEST(StencilDesign, PaintingAnyFacingPaintsItsQuarterTurnsUntilUnlinked) {
  StencilDesign design;
  design.redraw(180, cells_of({{-2, 1}}));
  EXPECT_EQ(design.stencil().at(90), cells_of({{1, 2}}));
  design.unlink(180);
  design.redraw(180, cells_of({{-3, 0}}));
  EXPECT_EQ(design.linked_to(180).size(), 1U);
  EXPECT_EQ(design.stencil().at(270), cells_of({{-1, -2}}));
  design.link(180);
  EXPECT_EQ(design.stencil().at(90), cells_of({{0, 3}}));

  design.set_facing_count(8, {});
  EXPECT_EQ(design.stencil().facings().size(), 8U);
  EXPECT_EQ(design.stencil().at(45), cells_of({{2, 2}}));
  design.set_facing_count(4, {});
  EXPECT_EQ(design.drawings.size(), 1U);
  EXPECT_EQ(anchored_at(design.stencil().at(90), {1, 1}), cells_of({{-1, 2}}));
  EXPECT_TRUE(refuses([&] { anchored_at(design.stencil().at(90), {1LL << 40, 0}); }, "1,025"));
}

TEST(StencilDesign, KeepsTheAnswersOfAnyBakeAndFindsItsShapeAgain) {
  for (const Shape& shape : {Shape::circle(110), Shape::ring(150, 70), Shape::fan(170, 100),
                             Shape::rect(210, 60), Shape::cross(150, 60)}) {
    for (const BakeOptions& grid : {BakeOptions{}, {{20, 12}, 8}, {{20, 20}, 6}}) {
      const Stencil baked = bake(shape, grid);
      const Stencil again = StencilDesign::of(baked).stencil();
      for (int facing = 1; facing < 360; facing += 7) ASSERT_EQ(again.at(facing), baked.at(facing));
    }
    EXPECT_EQ(fit_shape({90, bake_facing(shape, 90, {})}, {}).kind, shape.kind);
  }
}

TEST(StencilEdits, OneBadTableHidesNoOtherAndReplacesNothing) {
  io::Notices notices;
  const io::StencilLibrary file = io::read_stencils(
      {"s.lua",
       "Breath = {{1, 1},\n{2}}\nAREA_A = {{1}, {2}}\nAREADIAGONAL_A = {{1, 0}, {0, 2}}\nB = {{1}, {1}}\n"},
      {}, notices);
  Scene scene = studio_scene();
  const std::size_t first = import_stencils(scene.stencils, file, notices);
  EXPECT_EQ(scene.stencils.library.entries[first].name, "AREA_A");
  EXPECT_EQ(scene.stencils.library.entries.size(), 5U);
  EXPECT_EQ(scene.stencils.find("AREA_A")->at(135), cells_of({{-1, 1}}));
  EXPECT_EQ(scene.stencils.find("Breath")->at(90).size(), 12U);
  EXPECT_EQ(notices.size(), 2U);
  EXPECT_TRUE(refuses([&] { require_stencil(reopened(scene).stencils, "B"); }, "s.lua, line 5"));
  EXPECT_TRUE(refuses([&] { require_stencil(scene.stencils, "C"); }, "known: Breath"));

  EXPECT_TRUE(refuses([&] { rename_stencil(scene, "Breath", "wedge"); }, "already"));
  rename_stencil(scene, "Breath", "Gust");
  EXPECT_EQ(scene.casts[0].stencil, "Gust");
  EXPECT_EQ(design_named(scene.stencils, "Gust")->true_shape, Shape::fan(100, 60));
  remove_stencil(scene, "Gust");
  EXPECT_EQ(scene.casts.size(), 1U);
}

TEST(StencilFields, AStudioReopensAsItWasAndADamagedOneIsRefused) {
  Scene scene = studio_scene();
  put_design(scene.stencils, "six \"%s\"", StencilDesign::of(bake(Shape::fan(90, 40), {{}, 6})));
  scene.stencils.library.entries.push_back(
      {"bare", std::make_shared<const Stencil>(bake(Shape::circle(30)))});
  put_sheet(scene, scene.stencils.skills->without_skill(5));
  const Scene again = reopened(scene);
  for (const io::NamedStencil& entry : scene.stencils.library.entries) {
    EXPECT_EQ(*again.stencils.find(entry.name), *entry.stencil) << entry.name;
    EXPECT_EQ(*design_named(again.stencils, entry.name), *design_named(scene.stencils, entry.name));
  }
  EXPECT_EQ(again.stencils.skills->file().text, scene.stencils.skills->file().text);
  EXPECT_EQ(again.stencils.skills->on_disk(), scene.stencils.skills->on_disk());
  EXPECT_EQ(write_scene({}).find("stencils"), std::string::npos);

  const auto read_runs = [](const std::string& runs) {
    read_scene(
        {"s.toml", "format = 1\n[[stencils.stencil]]\nname = \"a\"\n[[stencils.stencil.drawing]]\nruns = " +
                       runs + "\n[end]\ncomplete = true\n"});
  };
  EXPECT_TRUE(refuses([&] { read_runs("[[0, 1]]"); }, "s.toml, line 5: runs must"));
  EXPECT_TRUE(refuses([&] { read_runs("[[0, 0, 1e12]]"); }, "1,025"));
}

TEST(StencilFileKind, TellsStencilsAndSkillsFromOtherTables) {
  using enum StencilFileKind;
  const test::Folder folder;
  const auto kind = [&](const std::string& name, std::string_view text) {
    return stencil_file_kind(folder.write(name, text), {});
  };
  EXPECT_EQ(kind("a.LUA", ""), stencils);
  EXPECT_EQ(kind("a.txt", "# wave\n111\n020\n"), stencils);
  EXPECT_EQ(kind("a.csv", "0,1,0\n0,2,0\n"), stencils);
  EXPECT_EQ(kind("a.csv", "skill,facing,dx,dy\nA,0,1,0\n"), stencils);
  EXPECT_EQ(kind("a.json", R"({"format": "hitgrid-stencils"})"), stencils);
  EXPECT_EQ(kind("a.csv", "Balance\nid;Skill;Shape\n1;\xBB\xF0;fan\n"), skills);
  EXPECT_EQ(kind("a.json", R"({"layers": []})"), other);
  EXPECT_EQ(kind("a.csv", "id,skill,shape,x,y\n"), other);
  EXPECT_EQ(kind("a.txt", "id x y dx dy\n1 0 0 1 1\n"), other);
  EXPECT_EQ(kind("a.txt", "cast,agent\n1,2\n"), other);
  EXPECT_EQ(stencil_file_kind(folder.path("none.csv"), {}), other);
}

constexpr const char* header = "skill;shape;radius;angle;note\r\n";

class SkillFile : public testing::Test {
 protected:
  SkillFile() {
    folder.write(
        "skills.csv",
        header + std::string("Cleave;fan;80;120;\"a; b\"\r\nNova;circle;42,5;;c\r\nZap;circle;9;;d\r\n"));
    put_sheet(scene, SkillSheet::open(folder.path("skills.csv"), {}, notices));
  }

  const SkillSheet& sheet() const { return *scene.stencils.skills; }

  void change(std::size_t row, const std::string& name, double radius) {
    io::Skill skill = sheet().skills()[row];
    skill.name = name;
    skill.fields.sizes[0] = radius;
    put_skill(scene, row, skill);
  }

  void reload(const std::string& text) {
    folder.write("skills.csv", text);
    put_sheet(scene, sheet().reloaded(sheet().changed_file().value(), notices));
  }

  test::Folder folder;
  io::Notices notices;
  Scene scene;
};

TEST_F(SkillFile, SavesOnlyWhatChangedAndItsCastsFollow) {
  scene.add_cast({});
  take_skill(scene, sheet().skills()[1], scene.casts[0]);
  const Scene before = scene;
  change(1, "Supernova", 50.25);
  EXPECT_EQ(scene.casts[0].name, "Supernova");
  EXPECT_EQ(scene.casts[0].cast.shape, Shape::circle(50.25));
  EXPECT_TRUE(refuses([&] { change(1, "Zap", 1); }, "duplicate skill"));
  EXPECT_TRUE(refuses([&] { change(1, "Nova", -1); }, "line 3"));
  EXPECT_TRUE(sheet().unsaved());
  sheet().save();
  EXPECT_EQ(
      folder.read("skills.csv"),
      header + std::string("Cleave;fan;80;120;\"a; b\"\r\nSupernova;circle;50,25;;c\r\nZap;circle;9;;d\r\n"));
  EXPECT_FALSE(sheet().unsaved());
  EXPECT_TRUE(before.stencils.skills->unsaved()) << "an undo leaves the file as it was saved";
  EXPECT_FALSE(before.stencils.skills->changed_file());
}

TEST_F(SkillFile, AReloadKeepsBothSidesEdits) {
  change(0, "Cleave", 90);
  change(1, "Supernova", 42.5);
  put_sheet(scene, sheet().without_skill(2));
  put_skill(scene, 2, {"Mine", io::SkillFields::of({.shape = Shape::circle(7)})});
  scene = reopened(scene);
  folder.write("skills.csv", "skill,shape\n");
  EXPECT_TRUE(refuses([&] { sheet().save(); }, "has changed"));
  reload(
      "cost,skill,shape,radius,angle,note\n1,Nova,circle,44,,c2\n2,Zap,circle,9,,d\n3,Cleave,fan,85,100,a\n4,"
      "New,circle,1,,\n");
  EXPECT_EQ(sheet().file().text,
            "cost,skill,shape,radius,angle,note\n1,Supernova,circle,44,,c2\n3,Cleave,fan,90,100,a\n4,New,"
            "circle,1,,\n,Mine,circle,7,,\n");
  EXPECT_EQ(notices, io::Notices{"The file also changed the radius of \"Cleave\"; yours is kept."});
  EXPECT_TRUE(sheet().unsaved());
}

TEST_F(SkillFile, NeitherABrokenFileNorADroppedRowLosesAnEdit) {
  change(1, "Nova", 60);
  put_sheet(scene, sheet().without_skill(2));
  EXPECT_TRUE(refuses([&] { reload("skill,shape\nNova,blob\n"); }, "line 2"));
  reload("skill,shape,radius,note\nZap,circle,10,d\n");
  EXPECT_EQ(sheet().file().text, "skill,shape,radius,note\nZap,circle,10,d\nNova,circle,60,c\n");
  EXPECT_EQ(notices.size(), 2U);
}

TEST(SkillCasts, EverySkillOfTheStudioIsCastWhereThereIsRoom) {
  const Scene scene = studio_scene();
  Frame frame;
  for (const io::Skill& skill : scene.stencils.skills->skills()) {
    SceneCast cast;
    take_skill(scene, skill, cast);
    const Box ground = find_room(scene, frame, {-900, 0}, cast);
    EXPECT_TRUE(pose_of(cast.cast)) << skill.name;
    for (const LiveCast& live : frame.casts)
      EXPECT_FALSE(footprint_of(live.cast, {}).overlaps(ground)) << skill.name;
    cast.cast.stencil = scene.stencils.find(cast.stencil).get();
    frame.casts.push_back({.cast = cast.cast});
  }
  SceneCast cast;
  take_skill(scene, {"Open", {.kind = ShapeKind::ring, .sizes = {std::nullopt, 300}}}, cast);
  EXPECT_EQ(cast.cast.shape, Shape::ring(300, 300));
  EXPECT_TRUE(
      refuses([&] { take_skill(scene, {"Lost", {.kind = ShapeKind::stencil, .stencil = "x"}, 7}, cast); },
              "line 7: unknown stencil \"x\"; known: Breath"));
}

TEST(StencilAssessment, FlagsTheBreathAndCatchesUpWithTheLatestQuestion) {
  const Scene scene = studio_scene();
  LatestAnswer<StencilSubject, StencilAssessment> latest(assess_stencil);
  latest.ask(*subject_of(scene, Shape::fan(400, 90), ""));
  while (!latest.ask(*subject_of(scene, Shape::stencil(), "Breath"))) std::this_thread::yield();
  EXPECT_FALSE(latest.answer()->fairness.fair);
  EXPECT_DOUBLE_EQ(latest.answer()->fairness.cells_spread, 1.0 / 3);
  EXPECT_TRUE(latest.answer()->fidelity);
  EXPECT_NE(assess_stencil(*subject_of(scene, Shape::circle(1e6), "")).fault.find("1,025"),
            std::string::npos);

  const StencilSubject fan = *subject_of(scene, Shape::fan(150, 90), "");
  EXPECT_EQ(heat_of({fan, 30, false, 24}).missed,
            map_errors(bake(*fan.shape), *fan.shape, {}, {30, false, 24}).missed);
}

TEST(CrowdSweep, MeasuresTheScenesShapesOnItsAgentsAndCanBeCancelled) {
  Scene scene = studio_scene();
  Frame frame;
  Random random(2);
  for (int slot = 0; slot < 2000; ++slot) frame.agents.push_back({random.inside({{}, {900, 900}})});
  const io::Encounter encounter = encounter_to_advise(scene, frame.agents);
  ASSERT_EQ(encounter.casts.size(), 1000U);
  EXPECT_EQ(encounter.casts[9].cast.shape, Shape::fan(110, 120));
  EXPECT_EQ(encounter.casts[9].cast.position, frame.agents[encounter.casts[9].cast.caster].position);

  CrowdSweep sweep;
  sweep.start(std::make_shared<const Scene>(scene), frame);
  sweep.stop();
  for (; sweep.running(); sweep.update()) std::this_thread::sleep_for(std::chrono::milliseconds(5));
  EXPECT_EQ(sweep.state(), CrowdSweep::State::stopped);
  EXPECT_LT(sweep.advice().done, sweep.advice().total);
  apply_setting(scene, {{Algorithm::stencil, {{8, 8}, 32}}});
  EXPECT_EQ(scene.grid, (BakeOptions{{8, 8}, 32}));
  EXPECT_TRUE(sweep.applies_to(scene));
  scene.casts.pop_back();
  EXPECT_FALSE(sweep.applies_to(scene));
  EXPECT_TRUE(refuses([&] { encounter_to_advise(scene, frame.agents); }, "no cast with a shape"));
}

}  // namespace
}  // namespace hitgrid::sandbox
