#include <gtest/gtest.h>

#include "support/command_line.hpp"

namespace hitgrid::test {
namespace {

struct WallFlags : testing::Test, Folder {
  WallFlags() {
    write("a.csv", "id,x,y\n1,2,0\n2,8,0\n");
    write("w.csv", "x1,y1,x2,y2,min_z,max_z\n5,-9,5,9,0,3\n");
  }

  /// "cast,agent" of each hit, parted by spaces.
  std::string hits(const std::string& flags) const {
    return shell("hitgrid hits --casts c.csv " + flags + " | tail -n +2 | xargs").out;
  }
};

TEST_F(WallFlags, SightComesFromTheCastThenItsSkillThenTheFlag) {
  write("s.csv", "skill,shape,radius,range,sight\nLob,circle,9,99,\nCurse,circle,9,99,None\n");
  write("c.csv",
        "id,skill,x,y,aim_x,aim_y,sight\n1,Lob,0,0,7,0,\n2,Curse,0,0,7,0,\n3,Curse,0,0,7,0,center\n");
  const std::string files = "--agents a.csv --skills s.csv --walls w.csv";
  EXPECT_EQ(hits(files), "1,2 2,1 2,2 3,2\n");
  EXPECT_EQ(hits(files + " --sight caster --algorithm reference"), "1,1 2,1 2,2 3,2\n");
  EXPECT_EQ(hits(files + " --sight path --walls-at=4,0"), "1,1 1,2 2,1 2,2 3,1 3,2\n");
  write("s.csv", "skill,shape,radius,sight\nLob,circle,9,far\nCurse,circle,9,\n");
  EXPECT_TRUE(run("hits --casts c.csv " + files).refused("s.csv, line 2, column sight: \"far\" is unknown"));
  EXPECT_EQ(run("hits --casts c.csv --agents a.csv --skills s.csv").status,
            0);  // Without walls it is not read.
}

TEST_F(WallFlags, AWallCountsOnItsMapAndItsFloor) {
  write("c.csv",
        "id,time,shape,radius,x,y,map,elevation\n1,1,circle,9,0,0,town,\n2,1,circle,9,0,0,crypt,\n3,1,circle,"
        "9,0,0,town,4\n");
  write("t.csv", "time,id,x,y\n0,2,8,0\n2,2,8,1\n");
  EXPECT_EQ(hits("--agents a.csv --walls w.csv@town"), "1,1 2,1 2,2 3,1 3,2\n");
  EXPECT_EQ(hits("--tracks t.csv --walls w.csv@town"), "2,2 3,2\n");
  EXPECT_EQ(hits("--tracks t.csv --walls w.csv@town --walls w.csv@crypt"), "3,2\n");
  EXPECT_EQ(run("hits --agents a.csv --casts c.csv --walls w.csv@Town").err,
            "hitgrid: c.csv: there are walls on the map Town, which no cast names\n");
}

TEST_F(WallFlags, CompareCountsATileLineAgainstExactLines) {
  write("room.txt", ".#\n#.\n");
  write("a.csv", "id,x,y\n1,1,1\n");
  write("c.csv", "id,shape,radius,x,y\n1,circle,9,0,0\n");
  const std::string files = " --agents a.csv --walls room.txt --tile 1 --walls-at=-0.5,-0.5";
  EXPECT_EQ(hits(files), "\n");
  EXPECT_EQ(hits(files + " --lines bresenham"), "1,1\n");
  const std::string compared =
      run("compare --casts c.csv --algorithms exact --lines bresenham --json" + files).out;
  EXPECT_NE(compared.find(R"("hits": 1, "missed": 0, "extra": 1)"), std::string::npos) << compared;
  write("answers.csv", "cast,agent\n1,1\n");
  EXPECT_EQ(run("audit --casts c.csv --answers answers.csv" + files).status, 1);
  EXPECT_EQ(run("audit --casts c.csv --answers answers.csv --lines bresenham" + files).status, 0);
  EXPECT_NE(run("advise --casts c.csv --sweep-cells 1" + files).err.find("only 0 true hits"),
            std::string::npos);
}

TEST_F(WallFlags, AFlagThatDoesNothingSaysSo) {
  write("c.csv", "id,shape,radius,x,y\n1,circle,9,0,0\n");
  const std::string call = "hits --agents a.csv --casts c.csv ";
  EXPECT_EQ(run(call + "--tile 4").err, "hitgrid: --tile has no effect without --walls\n");
  EXPECT_NE(run(call + "--walls w.csv --lines floor").err.find("no wall is a grid"), std::string::npos);
  EXPECT_TRUE(
      run(call + "--walls w.csv --wall-layer rocks").refused("--wall-layer: no layer is called rocks"));
  EXPECT_TRUE(run(call + "--walls w.csv --lines curvy").refused("choose exact, centres, bresenham or floor"));
}

struct HeightColumns : WallFlags {};

TEST_F(HeightColumns, ACastReachesAboveAndBelowItsElevation) {
  write("a.csv", "id,x,y,z,height\n1,0,0,0,2\n2,0,4,0,\n3,0,7,0,\n");
  write("s.csv", "skill,shape,radius,above,below\nSweep,circle,1,2,1\nBall,sphere,2,,\n");
  write("c.csv", "id,skill,x,y,z,below\n1,Sweep,0,3,0,\n2,Sweep,0,5,0,0\n3,Ball,0,6,0,\n");
  EXPECT_EQ(hits("--agents a.csv --skills s.csv --plane xz"), "1,1 1,2 2,3 3,2 3,3\n");
  write("a.csv", "id,x,y,z,elevation\n1,0,99,0,3\n");
  EXPECT_EQ(hits("--agents a.csv --skills s.csv --plane xz"), "1,1\n");
}

TEST_F(HeightColumns, OnATrackElevationIsInterpolatedAndHeightIsTheLatest) {
  write("t.csv", "time,id,x,y,elevation,height\n0,1,0,0,0,1\n4,1,0,0,8,50\n");
  write("c.csv",
        "id,time,shape,radius,x,y,elevation,above,below\n1,1,circle,1,0,0,3,0,0\n2,1,circle,1,0,0,3.1,0,0\n3,"
        "1,circle,1,0,0,1.9,0,0\n");
  EXPECT_EQ(hits("--tracks t.csv"), "1,1\n");
}

TEST_F(HeightColumns, AreReadOnlyWhenACastNeedsThem) {
  write("a.csv", "id,x,y,height,elevation\n1,0,0,tall,n/a\n");
  write("c.csv", "id,skill,x,y,elevation\n1,Nova,0,0,high\n");
  write("flat.csv", "skill,shape,radius\nNova,circle,1\n");
  write("low.csv", "skill,shape,radius,above\nNova,circle,1,2\n");
  EXPECT_EQ(hits("--agents a.csv --skills flat.csv"), "1,1\n");
  write("c.csv", "id,skill,x,y\n1,Nova,0,0\n");
  EXPECT_TRUE(
      run("hits --casts c.csv --agents a.csv --skills low.csv").refused("a.csv, line 2, column elevation"));
  write("a.csv", "id,x,y,elevation\n1,0,0,5\n");
  EXPECT_EQ(run("compare --casts c.csv --agents a.csv --skills flat.csv --against low.csv").out,
            "skill,hits,gained,lost\nNova,1,1,0\n");
}

struct AreaHeights : testing::Test, Folder {
  AreaHeights() {
    write("a.csv",
          "area,name,x,y,minZ,maxZ\n1,hall,0,0,,9\n1,,40,0\n1,,0,40\n2,loft,0,0,10,14\n2,,40,0\n2,,0,40\n");
    write("p.csv", "id,x,y,z\n1,1,1,9\n2,1,1,9.5\n3,1,1,10\n4,1,1,\n");
  }
  std::string columns(const std::string& call, const std::string& fields) const {
    return shell("hitgrid " + call + " | tail -n +2 | cut -d, -f" + fields + " | xargs").out;
  }
};

TEST_F(AreaHeights, AnAreaHoldsItsRangeAndAnyPointWithoutAnElevation) {
  const std::string call = "locate --areas a.csv --points p.csv --plane xy";
  EXPECT_EQ(columns(call, "1,2"), "1,1 3,2 4,1 4,2\n");
  EXPECT_EQ(columns(call + " --innermost --algorithm scanline --cell 4", "1,2"), "1,1 2, 3,2 4,1\n");
  write("t.csv", "time,id,x,y,elevation\n0,7,1,1,0\n1,7,1,1,12\n");
  EXPECT_EQ(columns("visits --areas a.csv --tracks t.csv", "1,3,4"), "0,enter,1 1,leave,1 1,enter,2\n");
  EXPECT_EQ(run("areas --areas a.csv --check").status, 0);
}

TEST_F(AreaHeights, ExportsAndTiledKeepThem) {
  shell("hitgrid areas --areas a.csv --export csv > b.csv");
  EXPECT_EQ(columns("areas --details --areas b.csv", "12,13"), ",9 10,14\n");
  EXPECT_NE(run("areas --areas a.csv --export json").out.find(R"("min_z": 10, "max_z": 14)"),
            std::string::npos);
  write("m.tmx",
        "<map><objectgroup><object><properties><property name='minZ' "
        "value='3'/></properties></object></objectgroup></map>");
  EXPECT_EQ(columns("areas --details --areas m.tmx", "12,13"), "3,\n");
}

TEST_F(AreaHeights, ABadRangeRefusesOnlyThoseWhoNeedIt) {
  write("a.csv", "area,name,x,y,min_z\n1,hall,0,0,1\n1,,40,0,2\n1,,0,40,n/a\n");
  const Ran listed = run("areas --areas a.csv");
  EXPECT_EQ(listed.status, 0);
  EXPECT_NE(listed.err.find("line 3, column min_z: area 1 has the min_z 1 on line 2"), std::string::npos);
  EXPECT_TRUE(run("locate --areas a.csv --points p.csv --plane xy").refused("line 3, column min_z"));
}

}  // namespace
}  // namespace hitgrid::test
