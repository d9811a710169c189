#include <gtest/gtest.h>

#include "support/command_line.hpp"

namespace hitgrid::test {
namespace {

struct OtherEngines : testing::Test, Folder {
  /// "dx,dy" of each cell, parted by spaces.
  std::string cells(const std::string& arguments) const {
    return shell("hitgrid stencil --cells " + arguments + " | tail -n +2 | xargs").out;
  }
};

TEST_F(OtherEngines, FacingZeroLooksAlongAnyAxis) {
  write("a.csv", "id,x,z\n1,3,0\n2,0,3\n3,-3,0\n4,0,-3\n");
  write("c.csv",
        "id,shape,x,z,facing,aim_x,aim_z,radius,angle\n1,fan,0,0,,,,5,9\n2,fan,0,0,90,,,5,9\n3,fan,0,0,,0,0,"
        "5,9\n");
  const std::string files = " --agents a.csv --casts c.csv ";
  EXPECT_EQ(run("hits" + files + "--zero -x").out, "cast,agent\n1,3\n2,4\n3,3\n");
  EXPECT_EQ(run("hits" + files + "--zero=-y --clockwise").out, "cast,agent\n1,4\n2,3\n3,4\n");
  EXPECT_EQ(run("hits" + files + "--zero=+Z").out, "cast,agent\n1,2\n2,3\n3,2\n");
  EXPECT_TRUE(run("hits" + files + "--zero=w").refused("--zero: \"w\" is unknown; choose x, y, -x or -y"));
  shell("hitgrid hits" + files + "--zero=-y --clockwise > answers.csv");
  EXPECT_NE(run("audit --answers answers.csv" + files).err.find("try --zero=-y --clockwise"),
            std::string::npos);
}

TEST_F(OtherEngines, WithYDownAMatrixIsHitAsTypedFacingUpTheScreen) {
  write("hook.lua", "HOOK = {{0, 1, 1}, {0, 2, 0}}");
  write("hook.txt", "011\n020\n");
  for (const std::string file : {"hook.lua", "hook.txt"}) {
    EXPECT_EQ(cells(file + " --y-down --facing 270"), "0,-1 1,-1\n");
    EXPECT_EQ(cells(file + " --y-down --facing 0"), "1,0 1,1\n");
    EXPECT_NE(run("stencil --y-down " + file).out.find("# #\no .\n"), std::string::npos);
    EXPECT_EQ(run("stencil --y-down --export rows " + file).out, "11\n20\n");
  }
  write("list.csv", "dx,dy\n1,1\n");  // These are offsets in the world already.
  EXPECT_EQ(cells("list.csv --y-down --facing 90"), "1,1\n");
}

TEST_F(OtherEngines, DiagonalsCanBeMirrored) {
  write("s.lua", "AREA_A = {{1}, {2}}\nAREADIAGONAL_A = {{1, 0, 0}, {0, 0, 2}}");
  const std::string call = "s.lua --name AREA_A --diagonals mirror --facing ";
  EXPECT_EQ(cells(call + "135") + cells(call + "45") + cells(call + "225") + cells(call + "315") +
                cells(call + "0"),
            "-2,1\n2,1\n-2,-1\n2,-1\n1,0\n");
  EXPECT_EQ(cells(call + "225 --y-down") + cells(call + "315 --y-down"), "-2,-1\n2,-1\n");
  EXPECT_EQ(cells("s.lua --name AREA_A --facing 45"), "1,2\n");
  const std::string flags = " --diagonals mirror --y-down ";
  shell("hitgrid stencil s.lua --export lua" + flags + "> again.lua; hitgrid stencil s.lua --export json" +
        flags + "> s.json");
  EXPECT_EQ(run("stencil again.lua --export json" + flags).out, read("s.json"));
  EXPECT_TRUE(run("stencil s.json --export lua").refused("cannot hold"));
}

TEST_F(OtherEngines, StencilsComeFromSeveralFilesAndFolders) {
  write("a.csv", "id,x,y\n1,0,1\n2,0,2\n3,0,3\n");
  write("spells/jab.lua", "wedge = {{1}, {2}}\nOWN = {{1}, {1}, {2}}");
  write("spells/fire/poke.lua", "wedge = {{1}, {0}, {2}}");
  write("spells/heal.lua", "print('no matrix')");
  write("more/jab.lua", "wedge = {{1}, {0}, {0}, {2}}");
  const auto cast = [&](const std::string& name, const std::string& flags) {
    write("c.csv", "id,shape,x,y,facing,stencil\n1,stencil,0,0,90," + name + "\n");
    return run("hits --agents a.csv --casts c.csv --cell 1 " + flags);
  };
  const std::string two =
      "--stencils spells/jab.lua --stencils spells/fire/poke.lua --stencils spells/jab.lua";
  EXPECT_EQ(cast("OWN", two).out, "cast,agent\n1,1\n1,2\n");
  EXPECT_EQ(cast("jab:OWN", two).out, "cast,agent\n1,1\n1,2\n");
  EXPECT_EQ(cast("poke:wedge", "--stencils spells").out, "cast,agent\n1,2\n");
  EXPECT_NE(cast("OWN", "--stencils spells").err.find("1 of 3 files hold no stencil"), std::string::npos);
  EXPECT_TRUE(
      cast("wedge", two).refused("several stencils are called \"wedge\"; say jab:wedge or poke:wedge"));
  EXPECT_TRUE(cast("jab:wedge", "--stencils spells --stencils more").refused("or more/jab.lua:wedge"));
  EXPECT_EQ(cast("more/jab.lua:wedge", "--stencils spells --stencils more").out, "cast,agent\n1,3\n");
  EXPECT_EQ(cells("spells more --name poke:wedge"), "0,2\n");
  EXPECT_EQ(shell("hitgrid fidelity " + two + " | cut -d, -f1 | tail -n +2 | xargs").out,
            "jab:wedge OWN poke:wedge\n");
}

TEST_F(OtherEngines, AFileThatHasItsOwnEncodingKeepsIt) {
  const auto name_in = [&](const std::string& text, const std::string& flags) {
    write("m.tmx", text);
    return shell("hitgrid areas --areas m.tmx " + flags + " | tail -n 1 | cut -d, -f2").out;
  };
  const auto map = [](const std::string& encoding, const std::string& name) {
    return "<?xml version='1.0' encoding='" + encoding + "'?><map><objectgroup><object name='" + name +
           "'/></objectgroup></map>";
  };
  const std::string legacy = "\xD0\xFB\xED\xEE\xEA";
  EXPECT_EQ(name_in(map("UTF-8", "Рынок"), "--encoding windows-1251"), "Рынок\n");
  EXPECT_EQ(name_in(R"({"layers": [{"objects": [{"name": "Рынок"}]}]})", "--encoding windows-1251"),
            "Рынок\n");
  EXPECT_EQ(name_in(map("windows-1251", legacy), ""), "Рынок\n");
  EXPECT_EQ(name_in(map("windows-1251", legacy), "--encoding windows-1252"), "Рынок\n");
  // A declaration that cannot be true does not refuse the file.
  EXPECT_EQ(name_in(map("UTF-8", legacy), "--encoding windows-1251"), "Рынок\n");
  EXPECT_EQ(name_in(map("utf-16", "Рынок"), ""), "Рынок\n");
  EXPECT_EQ(name_in(map("runes", "Рынок"), ""), "Рынок\n");
}

TEST_F(OtherEngines, WindowsCodePagesAreRecommended) {
  EXPECT_NE(run("stencil disc --encoding Shift_JIS").err.find("use CP932"), std::string::npos);
  EXPECT_NE(run("stencil disc --encoding euc-kr").err.find("use CP949"), std::string::npos);
  EXPECT_TRUE(run("stencil disc --encoding runes").refused("CP932 (Japanese), CP949 (Korean)"));
}

TEST_F(OtherEngines, AMapOrTableWithoutAreasSaysSo) {
  write("m.tmx", "<map><layer/></map>");
  write("t.csv", "area,name,x,y\n");
  EXPECT_NE(run("areas --areas m.tmx").err.find("m.tmx: the map yields no areas"), std::string::npos);
  EXPECT_NE(run("areas --areas t.csv").err.find("t.csv: the table has no areas"), std::string::npos);
}

TEST_F(OtherEngines, ALargeLuaExportLoadsInLuaJitAsTheTreeOfTheJson) {
  // Each step of this triangle is a band of its own, with three tables.
  write("a.csv",
        "area,name,x,y,map\n1,A,0,0,a\n1,A,23000,0,a\n1,A,0,23000,a\n2,B,0,0,b\n2,B,3,0,b\n2,B,0,3,b\n");
  write("check.lua", R"(
    local export = setfenv(loadfile("a.lua"), {})()
    local bands = export.maps[1].scanline.bands
    for row, band in ipairs(bands) do assert(band.first == row - 1 and band.columns[2] == 23001 - row) end
    print(export.format, #export.maps, #bands, export.maps[2].areas[1].name, #export.maps[2].scanline.bands))");
  const Ran ran = shell("hitgrid areas --areas a.csv --export lua --cell 1 > a.lua && luajit check.lua");
  EXPECT_EQ(ran.out, "hitgrid-areas\t2\t23000\tB\t3\n") << ran.err;
}

}  // namespace
}  // namespace hitgrid::test
