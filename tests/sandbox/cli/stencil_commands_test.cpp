#include <gtest/gtest.h>

#include <algorithm>

#include "support/command_line.hpp"

namespace hitgrid::test {
namespace {

constexpr std::string_view spells =
    "AREA_WAVE = {{1,1,1},{0,3,0}}\n"
    "AREADIAGONAL_WAVE = {{1,1,0},{1,1,1},{0,1,3}}\n"
    "HOOK = {{1,1},{2,0}}\n"
    "BAD = {{1,1},\n{3}}\n";

bool holds(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

TEST(BakeCommand, ListsOrDrawsTheFacingThatACastWouldUse) {
  const Folder folder;
  EXPECT_EQ(folder.run("bake --shape rect --length 40 --width 1 --facing 100 --cells").out,
            "dx,dy\n0,0\n0,1\n0,2\n");
  EXPECT_EQ(
      folder.run("bake --shape rect --length 20 --width 1 --zero y --clockwise --facing 90 --cells").out,
      "dx,dy\n0,0\n1,0\n");
  EXPECT_TRUE(holds(folder.run("bake --shape fan --radius 58 --angle 1.5708 --angles rad --facing 1.57").out,
                    "9 cells\n# # # # #\n. # # # .\n. . @ . .\n"));
}

TEST(BakeCommand, BakesASkillTableThatReadsBackAsStencils) {
  const Folder folder;
  folder.write("skills.csv", "skill,shape,length,width,stencil\nJab,rect,20,1,\n=Hook,stencil,,,HOOK\n");
  folder.write("spells.lua", spells);
  const Ran baked = folder.run("bake --skills skills.csv --stencils spells.lua --directions 4 --cells");
  EXPECT_TRUE(baked.out.starts_with("skill,facing,dx,dy\nJab,0,0,0\nJab,0,1,0\nJab,90,0,0\n")) << baked.err;
  folder.write("baked.csv", baked.out);
  EXPECT_EQ(folder.run("stencil baked.csv --name =Hook --cells").out, "dx,dy\n0,1\n1,1\n");
}

TEST(BakeCommand, RefusesBadCalls) {
  const Folder folder;
  EXPECT_TRUE(folder.run("bake").refused("--shape or --skills"));
  EXPECT_TRUE(folder.run("bake --shape fan --radius 5").refused("angle"));
  EXPECT_TRUE(folder.run("bake --shape circle --radius 1e7 --cell 1").refused("1,025"));
  EXPECT_TRUE(folder.run("bake --shape circle --radius 500 --cell 1 --directions 64 --all-facings --cells")
                  .refused("16 million"));
  EXPECT_TRUE(folder.run("bake --shape rect --length 99 --width 9 --directions 16 --export lua")
                  .refused("cannot hold"));
}

TEST(StencilCommand, ShowsListsAndExports) {
  const Folder folder;
  folder.write("spells.lua", spells);
  EXPECT_EQ(folder.run("stencil spells.lua --name HOOK --facing 0 --cells").out, "dx,dy\n1,-1\n1,0\n");
  EXPECT_TRUE(holds(folder.run("stencil spells.lua --name HOOK --all-facings").out,
                    "\no #         # #          # .           . o\n"));
  EXPECT_TRUE(holds(folder.run("stencil spells.lua --list").out, "AREA_WAVE,1,8,4,0,\n"));
  EXPECT_EQ(folder.run("stencil spells.lua --name HOOK --export rows").out, "11\n20\n");
  EXPECT_EQ(folder.run("stencil wedge --export rows").out, "11111\n01110\n00300\n");
  EXPECT_EQ(folder.run("stencil ray --export lua | hitgrid stencil - --all-facings --cells").out,
            folder.run("stencil ray --all-facings --cells").out);
  EXPECT_TRUE(folder.run("stencil spells.lua --name BAD").refused("spells.lua, line 5"));
  EXPECT_TRUE(folder.run("stencil spells.lua --name NONE").refused("HOOK"));
  EXPECT_TRUE(folder.run("stencil spells.lua").refused("HOOK"));
}

TEST(StencilCommand, ExportsHeadersThatCompileAndGiveTheSameCells) {
  const Folder folder;
  if (folder.shell("command -v c++").status != 0) GTEST_SKIP() << "there is no c++ on the path";
  const std::string bake = "bake --shape fan --radius 70 --angle 250 --inner 20 --cell 20x15 --directions 7 ";
  folder.write("fan.hpp", folder.run(bake + R"(--name 'a "b"\ ?' --export cpp)").out);
  folder.write("presets.hpp", folder.run("stencil --export cpp").out);
  folder.write("empty.hpp", folder.run("bake --shape circle --radius 1 --rule cover --export cpp").out);
  folder.write("main.cpp", R"(#include <cstdio>
#include "fan.hpp"
#include "presets.hpp"
#include "empty.hpp"
using namespace hitgrid_stencils;
void list(const Stencil& stencil, double facing) {
  std::puts("dx,dy");
  for (int x = -9; x <= 9; ++x)
    for (int y = -9; y <= 9; ++y)
      if (hits(facing_at(stencil, facing), x, y)) std::printf("%d,%d\n", x, y);
}
int main() {
  std::puts(stencil_a_b.name);
  list(stencil_a_b, 500);
  list(stencil_a_b, -5);
  list(stencil_ray, 0);
  list(stencil_circle, 0);
})");
  const Ran ran = folder.shell("c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror main.cpp -o main && ./main");
  EXPECT_EQ(ran.out, "a \"b\"\\ ?\n" + folder.run(bake + "--facing 500 --cells").out +
                         folder.run(bake + "--facing=-5 --cells").out +
                         folder.run("stencil ray --facing 0 --cells").out + "dx,dy\n")
      << ran.err;
}

TEST(FidelityCommand, MeasuresBakedAndAuthoredStencils) {
  const Folder folder;
  const Ran baked = folder.run("fidelity --shape circle --radius 50 --directions 4 --check");
  const Ran authored = folder.run("fidelity --shape circle --radius 50 --name disc");
  EXPECT_EQ(baked.status, 0);
  ASSERT_TRUE(holds(baked.out, "\ncircle,4,") && holds(authored.out, "\ndisc,4,"));
  EXPECT_EQ(baked.out.substr(baked.out.find(",4,")), authored.out.substr(authored.out.find(",4,")));
  // The cell (2, 1) takes offsets up to (60, 40), and the missing corner takes those from (20, 20).
  EXPECT_TRUE(holds(baked.out, ",21.7157,22.111,21,21,44.7214,44.7214,1\n")) << baked.out;
  EXPECT_EQ(folder.run("fidelity --shape circle --radius 50 --max-error 0.1 --check").status, 1);
  EXPECT_EQ(std::ranges::count(folder.run("fidelity --shape circle --radius 50 --map 4").out, '\n'), 17);
}

TEST(FidelityCommand, FlagsUnfairAndFaultyTables) {
  const Folder folder;
  folder.write("spells.lua", spells);
  const Ran all = folder.run("fidelity --stencils spells.lua --check");
  EXPECT_EQ(all.status, 1);
  EXPECT_TRUE(holds(all.err, "AREA_WAVE is unfair: cells from 4 at facing 0 to 7 at facing 45"));
  EXPECT_TRUE(holds(all.err, "ragged"));
  EXPECT_TRUE(holds(all.out, "HOOK,4,,,,,2,2,28.2843,28.2843,1\n"));
  EXPECT_TRUE(holds(folder.run("fidelity --stencils spells.lua --name AREA_WAVE --by facing").out,
                    "AREA_WAVE,45,,,,,7,56.5685,1\n"));
}

TEST(AdviseCommand, ChoosesExactWhenNoStencilIsRightAndCountsMessages) {
  const Folder folder;
  folder.write("tracks.csv", "time,id,x,y\n0,1,5,5\n1,1,15,5\n2,1,25,5\n0,2,39,5\n2,2,39,5\n");
  folder.write("casts.csv", "id,shape,x,y,radius,time\n1,circle,1,5,30,1\n");
  const Ran ran = folder.run(
      "advise --tracks tracks.csv --casts casts.csv --view 100 --sweep-cells 20,10x40 --max-error 0");
  ASSERT_EQ(ran.status, 0) << ran.err;
  folder.write("advice.csv", ran.out);
  EXPECT_EQ(folder.shell("cut -d, -f1-3,5-7 advice.csv").out,
            "algorithm,cell,directions,error,chosen,messages\n"
            "exact,,,0,1,\nstencil,10x40,1,1,0,4\nstencil,20,1,1,0,3\n");
  EXPECT_TRUE(holds(ran.err, "use exact"));
  EXPECT_TRUE(
      folder.run("advise --tracks tracks.csv --casts casts.csv --sweep-cells 0").refused("--sweep-cells"));
  EXPECT_TRUE(folder.run("advise --tracks tracks.csv --casts casts.csv --max-error=-1").refused("budget"));
}

}  // namespace
}  // namespace hitgrid::test
