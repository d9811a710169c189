#include <gtest/gtest.h>

#include "support/command_line.hpp"

namespace hitgrid::test {
namespace {

struct PolygonFiles : testing::Test, Folder {
  // The triangle "0 0 10 0 10 5.5" lies ahead and to the left.
  PolygonFiles() { write("a.csv", "id,x,y\n1,9,4.9\n2,9,-3\n3,-3,9\n4,3,9\n"); }

  Ran hits(const std::string& casts, const std::string& flags = "") const {
    write("c.csv", casts);
    return run("hits --agents a.csv --casts c.csv " + flags);
  }

  const std::string header = "id,x,y,facing,shape,points\n";
  const std::string first = "cast,agent\n1,1\n";
};

TEST_F(PolygonFiles, LeftIsTowardsPlusYUnderEveryConvention) {
  const std::string casts = header + "1,0,0,0,polygon,0 0 10 0 10 5.5\n";
  for (const char* flags : {"", "--clockwise", "--angles rad", "--y-down", "--algorithm polar"}) {
    EXPECT_EQ(hits(casts, flags).out, first) << flags;
  }
  EXPECT_EQ(hits(casts, "--zero y --clockwise").out, "cast,agent\n1,3\n");
}

TEST_F(PolygonFiles, AreReadAsPeopleSaveThem) {
  for (const std::string& casts :
       {header + "1,0,0,0,Polygon,\" +0 0\t1e1 0\n10  5.5 \"\n",
        header + "1,0,0,0,polygon,'-0 0 10 0 10 5.5 0 0\n",
        std::string("id;x;y;shape;points\n1;0;0;polygon;0 0 10 0 10 5,5\n"),
        std::string("id\tx\ty\tshape\tpoints\n1\t0,0\t0\tpolygon\t0,0 0,0 10,0 0,0 10,0 5,5\n")}) {
    EXPECT_EQ(hits(casts).out, first) << casts;
  }
  EXPECT_EQ(
      hits("id,x,y,shape,outline,points\n1,0,0,polygon,0 0 10 0 10 5.5,7\n", "--columns points=outline").out,
      first);
}

TEST_F(PolygonFiles, BadPointsGetThePlaceAndTheCause) {
  std::string too_many;
  for (int point = 0; point < 1025; ++point) too_many += "1 2 ";
  const std::vector<std::pair<std::string, std::string>> faults{
      {"", "a polygon needs a value for points"},
      {"0 0 10 0 10", "points has an odd count of numbers, 5"},
      {"0 0 10 0", "a polygon has 2 points, but needs 3 or more"},
      {"0 0 10 0 10 nan", "points has \"nan\", which is not a number"},
      {"\"0,0 10,0 10,5\"", "points has \"0,0\", which is not a number; write pairs"},
      {"0 0 10 0 10 2e7", "a coordinate of the polygon's points is 2e+07"},
      {too_many, "a polygon has 1025 points, but the limit is 1,024"}};
  for (const auto& [points, cause] : faults) {
    EXPECT_TRUE(hits(header + "1,0,0,0,polygon," + points + "\n").refused("c.csv, line 2: " + cause))
        << cause;
  }
  EXPECT_TRUE(hits("id;x;y;shape;points\n1;0;0;polygon;0,0 1,0 2,1 2,2 1,3 0,3\n").refused("not a number"));
}

TEST_F(PolygonFiles, OtherShapesLeaveTheColumnUnread) {
  const Ran ran = hits("id,x,y,shape,radius,points,hit_points\n1,9,5,circle,1,lots,3\n");
  EXPECT_EQ(ran.out, first);
  EXPECT_EQ(ran.err, "");
  EXPECT_EQ(hits("id,x,y,shape,radius,points,Points\n1,9,5,circle,1,2,3\n").out, first);
}

TEST_F(PolygonFiles, ACastTakesItsSkillsPointsUnlessItHasItsOwn) {
  write("s.csv", "skill,shape,points\nSweep,polygon,0 0 10 0 10 5.5\nOpen,polygon,\n");
  EXPECT_EQ(hits("id,x,y,skill,points\n1,0,0,Sweep,\n2,0,0,Sweep,0 0 10 0 10 -5\n", "--skills s.csv").out,
            first + "2,2\n");
  write("s.csv", "skill,shape,points\nUnused,polygon,1 2 3\n");
  EXPECT_TRUE(hits(header, "--skills s.csv").refused("s.csv, line 2: points has an odd count"));
}

TEST_F(PolygonFiles, BakeAndMeasureAsTheRectOfTheSameCorners) {
  const auto rows = [&](const std::string& command) {
    const Ran ran = run(command);
    EXPECT_EQ(ran.status, 0) << ran.err;
    return ran.out.substr(ran.out.find(',', ran.out.find('\n')) + 1);  // Less the shape's name.
  };
  for (const std::string command :
       {"bake --all-facings --cells --rule cover", "bake --all-facings --cells --rule touch", "fidelity"}) {
    EXPECT_EQ(rows(command + " --shape polygon --points '-10 -24 -10 24 76 24 76 -24'"),
              rows(command + " --shape rect --length 76 --width 48 --back 10"));
  }
}

}  // namespace
}  // namespace hitgrid::test
