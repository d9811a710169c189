#include <gtest/gtest.h>

#include "analysis/stencils/shape_fitting.hpp"
#include "document/saving/scene_file.hpp"
#include "editing/skill_casts.hpp"
#include "editing/stencil_edits.hpp"
#include "editing/stencil_file_kind.hpp"
#include "support/command_line.hpp"
#include "support/refusal.hpp"
#include "support/running_world.hpp"

namespace hitgrid::sandbox {
namespace {

using test::refuses;

TEST(StencilEdits, OneBadTableHidesNoOtherAndReplacesNothing) {
  io::Notices notices;
  const io::StencilLibrary file = io::read_stencils(
      {"s.lua",
       "Breath = {{1, 1},\n{2}}\nAREA_A = {{1}, {2}}\nAREADIAGONAL_A = {{1, 0}, {0, 2}}\nB = {{1}, {1}}\n"},
      {}, notices);
  Scene scene = scene_named("stencils")->make({});
  const std::size_t first = import_stencils(scene.stencils, file, notices);
  EXPECT_EQ(scene.stencils.library.entries[first].name, "AREA_A");
  EXPECT_EQ(scene.stencils.library.entries.size(), 5U);
  EXPECT_EQ(scene.stencils.find("AREA_A")->at(135), CellSet(std::vector<Cell>{{-1, 1}}));
  EXPECT_EQ(scene.stencils.find("Breath")->at(90).size(), 12U);
  EXPECT_EQ(notices.size(), 2U);
  EXPECT_TRUE(
      refuses([&] { require_stencil(test::saved_and_opened(scene).stencils, "B"); }, "s.lua, line 5"));
  EXPECT_TRUE(refuses([&] { require_stencil(scene.stencils, "C"); }, "known: Breath"));

  EXPECT_TRUE(refuses([&] { rename_stencil(scene, "Breath", "wedge"); }, "already"));
  rename_stencil(scene, "Breath", "Gust");
  EXPECT_EQ(scene.casts[0].stencil, "Gust");
  EXPECT_EQ(design_named(scene.stencils, "Gust")->true_shape, Shape::fan(100, 60));
  remove_stencil(scene, "Gust");
  EXPECT_EQ(scene.casts.size(), 1U);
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
  scene = test::saved_and_opened(scene);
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
  const Scene scene = scene_named("stencils")->make({});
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

}  // namespace
}  // namespace hitgrid::sandbox
