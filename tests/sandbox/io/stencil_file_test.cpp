#include <gtest/gtest.h>

#include <hitgrid/geometry/random.hpp>
#include <hitgrid/stencil/bake.hpp>

#include "io/stencils/stencil_export.hpp"
#include "support/refusal.hpp"
#include "support/repeated.hpp"

namespace hitgrid::io {
namespace {

using test::refuses;

CellSet set_of(const std::vector<Cell>& cells) { return CellSet(cells); }

StencilLibrary library_of(const std::string& text, const Conventions& conventions = {}) {
  Notices notices;
  return read_stencils({"spells/wave.txt", text}, conventions, notices);
}

Stencil only_stencil(const std::string& text, const Conventions& conventions = {}) {
  return *library_of(text, conventions).entry({}).stencil;
}

std::string names_in(const std::string& text) {
  std::string names;
  for (const NamedStencil& entry : library_of(text).entries) names += entry.name + " ";
  return names;
}

std::string exported(const std::vector<NamedStencil>& entries, StencilFormat format,
                     const Conventions& conventions = {}) {
  Notices notices;
  return export_stencils(entries, format, conventions, notices);
}

NamedStencil entry_of(const std::string& name, const Stencil& stencil) {
  return {name, std::make_shared<Stencil>(stencil)};
}

TEST(StencilFile, ReadsOneDrawingFromEveryFormat) {
  for (const char* text :
       {"dx,dy\n1,2\n0,1\n0,0\n", "Wave\n\nDY;DX;note\r\n2;1;{tip}\r\n1;0;\r\n0;0;\r\n",
        "dx,dz\n1,2\n0,1\n0,0\n", "001\n010\n030", "0.0,0.0,1.0\n0.0,1.0,0.0\n0.0,3.0,0.0",
        ";0,0;0,0;1,0\n;0;1;0\n;0;3;0", "００１\n010\n030", "# forward is up\r0 0 1\r0 1 0\r0 3 0\r",
        "My wave;;\n0;0;1;\n0;1;0;\n\"0\";\"3\";\"0\";\n;;;\n",
        "local dx, dy = 1, 2\nWAVE = {{0,0,1};{0,1.0,0},{0,0x3,0,},}",
        "{\n{0,0,1}, -- {1,1,1}\n{0,1,0}, --[[ {1,1,1},\n]] {0,3,0}}",
        R"({"format":"hitgrid-stencils","version":1,"stencils":[{"name":"w","facings":[
               {"facing":90,"runs":[[2,1,1],[0,0,0],[1,0,0]]}]}]})"}) {
    EXPECT_EQ(only_stencil(text).at(90), set_of({{1, 2}, {0, 1}, {0, 0}})) << text;
  }
  EXPECT_EQ(only_stencil("1\n2").at(0), set_of({{1, 0}}));
  EXPECT_EQ(names_in("3"), "wave ");
}

TEST(StencilFile, ReadsFacingsInTheUsersConventions) {
  const Conventions unity{.radians = true, .zero = Axis::y, .clockwise = true};
  const Stencil stencil = only_stencil("facing,dx,dy\n0,0,1\n0.7854,2,2\n1.5708,5,0\n", unity);
  EXPECT_EQ(stencil.facings().size(), 8U);
  EXPECT_EQ(stencil.at(0), set_of({{5, 0}}));
  EXPECT_EQ(stencil.at(22.5), set_of({{2, 2}}));
  EXPECT_EQ(stencil.at(135), set_of({{-2, 2}}));
  EXPECT_EQ(only_stencil("col,row\n1,2\n", {.columns = {{"dx", "col"}, {"dy", "row"}}}).at(90),
            set_of({{1, 2}}));
}

TEST(StencilFile, NamesLuaTablesAndSkipsAllElse) {
  EXPECT_EQ(names_in("local a <const> = {{3}}\n"
                     "-- b = {{3}}\n"
                     "--[==[ c = {{3}} ]] d = {{3}} ]==]\n"
                     "say('e = {{3}}', \"\\\" f = {{3}}\", [[ g = {{3}} ]])\n"
                     "local area = create({{3}}, {{1, 2}})\n"
                     "M.h, M['i'] = {{3}}, {{3}}\n"
                     "spell = {cost = 3, j = {{3}}, [\"k l\"] = {{3}}, {id = 1}, flat = {1, 3}}\n"
                     "if m == {{3}} then n = 1 end\n"
                     "twice = {{3}}\n"
                     "twice = {{1, 3}}\n"),
            "a line-5 line-5-2 M.h M.i j k l line-8 line-9 twice ");
  EXPECT_EQ(library_of("M.WAVE = {{3}}").entry("WAVE").name, "M.WAVE");
  EXPECT_EQ(library_of("loot = {{2160, 5}}\nW = {{3}}").entry({}).name, "W");
}

TEST(StencilFile, PairsDiagonalPartners) {
  const std::string text = "AREADIAGONAL_W = {{1,1,0},{0,0,2}}\nAREA_W = {{1},{2}}";
  const Stencil stencil = only_stencil(text);
  EXPECT_EQ(stencil.facings().size(), 8U);
  EXPECT_EQ(stencil.at(90), set_of({{0, 1}}));
  EXPECT_EQ(stencil.at(135), set_of({{-2, 1}, {-1, 1}}));
  EXPECT_EQ(stencil.at(45), set_of({{1, 2}, {1, 1}}));
  const Stencil alone = *library_of(text).named("AREADIAGONAL_W");
  EXPECT_EQ(alone.facings().size(), 4U);
  EXPECT_EQ(alone.at(135), stencil.at(135));
}

TEST(StencilFile, NamesTheLineAndCauseOfEachFault) {
  const std::vector<std::pair<std::string, const char*>> faults{
      {"W = {\n{1,1},\n{3}}", "line 3: the matrix W is ragged"},
      {"\nW = {{1,1}}", "line 2: the matrix W has no anchor"},
      {"W = {{2},\n{3}}", "line 2: the matrix W has two anchors"},
      {"W = {{3},\n{4}}", "line 2: the matrix W holds"},
      {"W = {{3},\n{-1}}", "line 2: the matrix W holds"},
      {"W = {{3,x}}", "holds"},
      {"W = {{3 1}}", "lacks a comma"},
      {"W = {{3}, 1}", "outside its rows"},
      {"W = {{3},", "never closed"},
      {"AREA_W = {{3}}\nAREADIAGONAL_W = {{2}}", "line 2: one of the partners"},
      {"AREA_W = {{3}}\nAREADIAGONAL_W = {{1}}", "line 2: the matrix AREADIAGONAL_W has no anchor"},
      {"A = {{3}}\nB = {{3}}", "A and B"},
      {"x = {}", "found no matrix"},
      {"010\n0x0\n030", "line 2: the matrix wave holds"},
      {"1,1,1\n1,,3,1", "line 2: the matrix wave has a blank cell"},
      {"1,1,\n,3,1", "line 2: the matrix wave has a blank cell"},
      {"NaN,1\n0,3", "line 1: the matrix wave holds"},
      {"#DIV/0!,1\n0,3", "line 1: the matrix wave holds"},
      {"11\n3", "line 2: the matrix wave is ragged"},
      {"dx,dy\n0,0\n0.5,1", "line 3"},
      {"dx,y\n0,0", "dy is missing"},
      {"", "found no stencil"},
      {R"({"format":"hitgrid-stencils","version":2})", "version is 2"},
      {"{\"format\":\n,", "line 2"},
      {"dx,dy\n-512,0\n513,0", "line 3: the stencil spans 1026 by 1"},
      {repeated("1\n", 1025) + "3", "line 1026: the matrix wave is too large"},
      {"W = {{3" + repeated(",1", 1025) + "}}", "1,025"},
      {"W = " + repeated("{", 201), "200 levels"},
      {"{\"a\":" + repeated("[", 200), "200 levels"},
      {R"({"format":"hitgrid-stencils","version":1,"stencils":[{"name":"w","facings":[
          {"facing":0,"runs":[[0,0,1e12]]}]}]})",
       "1,025"}};
  for (const auto& fault : faults) {
    EXPECT_TRUE(refuses([&] { only_stencil(fault.first); }, fault.second)) << fault.first.substr(0, 60);
  }
  EXPECT_EQ(only_stencil(repeated("1\n", 1024) + "3").at(0).size(), 1025U);
  EXPECT_EQ(names_in(repeated("{", 200) + "3" + repeated("}", 200)), "line-1 ");
}

TEST(StencilFile, OneBadTableHidesNoOther) {
  const StencilLibrary lua = library_of("A = {{1,1},{3}}\nB = {{3}}\nC = {{3},\nD = {{1,3}}");
  EXPECT_EQ(lua.named("B")->at(0).size(), 1U);
  EXPECT_EQ(lua.named("D")->at(0).size(), 2U);
  EXPECT_TRUE(refuses([&] { lua.named("A"); }, "ragged"));
  EXPECT_TRUE(refuses([&] { lua.named("E"); }, "A, B, C and D"));
  const StencilLibrary list = library_of("skill,dx,dy\nA,x,0\nB,0,1\n");
  EXPECT_EQ(list.named("B")->at(90), set_of({{0, 1}}));
  EXPECT_TRUE(refuses([&] { list.named("A"); }, "line 2"));
}

TEST(StencilFile, ShipsTheClassics) {
  EXPECT_EQ(preset_stencils().named("wedge")->at(90), bake_facing(Shape::fan(58, 90), 90, {}));
  EXPECT_EQ(preset_stencils().named("disc")->at(90), bake_facing(Shape::circle(50), 90, {}));
  EXPECT_EQ(preset_stencils().named("ray")->at(45),
            set_of({{0, 0}, {0, 1}, {1, 1}, {1, 2}, {2, 2}, {2, 3}, {3, 3}, {3, 4}}));
}

TEST(StencilExport, ComesBackTheSame) {
  Random random(3);
  const std::vector<std::vector<double>> layouts{{90}, {135}, {90, 135}, {0, 90, 10.1, 200}};
  for (int round = 0; round < 80; ++round) {
    std::vector<Drawing> drawings;
    for (const double facing : layouts[round % 4]) {
      std::vector<Cell> cells(random.whole(1, 12));
      for (Cell& cell : cells) cell = {random.whole(-3, 3), random.whole(1, 4) * (round % 3 - 1)};
      drawings.push_back({facing, CellSet(cells)});
    }
    const Stencil stencil = Stencil::authored(drawings);
    std::vector formats{StencilFormat::cells, StencilFormat::json};
    if (round % 4 < 3) formats.push_back(StencilFormat::lua);
    if (round % 4 == 0) formats.push_back(StencilFormat::rows);
    const Conventions conventions{.radians = round % 5 == 0, .clockwise = round % 7 == 0};
    for (const StencilFormat format : formats) {
      const Stencil again =
          only_stencil(exported({entry_of("W", stencil)}, format, conventions), conventions);
      ASSERT_EQ(again.facings().size(), stencil.facings().size());
      for (int facing = 0; facing < 360; facing += 5)
        ASSERT_EQ(again.at(facing), stencil.at(facing)) << round;
    }
  }
}

TEST(StencilExport, KeepsNamesAsText) {
  const Stencil& wedge = *preset_stencils().named("wedge");
  const std::vector entries{entry_of("=1+1", wedge), entry_of("a\"]\\\n1,{}", wedge),
                            entry_of("旋风斩", wedge), entry_of("end", wedge)};
  for (const StencilFormat format : {StencilFormat::cells, StencilFormat::lua, StencilFormat::json}) {
    const StencilLibrary again = library_of(exported(entries, format));
    for (const NamedStencil& entry : entries) EXPECT_EQ(*again.named(entry.name), wedge);
  }
}

TEST(StencilExport, RefusesWhatAFormatCannotHold) {
  const auto attempt = [](const Stencil& stencil, StencilFormat format) {
    return [=] { exported({entry_of("W", stencil)}, format); };
  };
  const Shape beam = Shape::rect(100, 24);
  EXPECT_TRUE(refuses(attempt(bake(beam, {.directions = 16}), StencilFormat::lua), "90 and 135"));
  EXPECT_TRUE(refuses(attempt(bake(beam, {.cell = {20, 10}}), StencilFormat::lua), "quarter turns"));
  EXPECT_TRUE(refuses(attempt(bake(beam), StencilFormat::rows), "only facing 90"));
  EXPECT_TRUE(refuses(attempt(bake(beam, {.directions = 6}), StencilFormat::cells), "multiple of 4"));
  EXPECT_TRUE(
      refuses(attempt(bake(beam, {.rule = BakeRule::cover}), StencilFormat::cells), "empty at facing 45"));
  EXPECT_TRUE(refuses(
      [&] { exported({entry_of("W", bake(beam)), entry_of("AREA_W", bake(beam))}, StencilFormat::lua); },
      "clash"));
  const Stencil odd = bake(beam, {.cell = {20, 10}, .directions = 7, .rule = BakeRule::cover});
  EXPECT_EQ(only_stencil(exported({entry_of("W", odd)}, StencilFormat::json)), odd);
  // A circle is the same in any number of facings, so one matrix holds it.
  const Stencil round = bake(Shape::circle(50), {.directions = 7});
  EXPECT_EQ(only_stencil(exported({entry_of("W", round)}, StencilFormat::rows)).at(10), round.at(10));
}

}  // namespace
}  // namespace hitgrid::io
