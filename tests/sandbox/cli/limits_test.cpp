#include <gtest/gtest.h>

#include "io/text/compression.hpp"
#include "support/command_line.hpp"
#include "support/repeated.hpp"

namespace hitgrid::test {
namespace {

/// Runs the tool with 1 GB of memory, so that a limit which is checked only after allocating shows.
class Limits : public testing::Test, public Folder {
 protected:
  void SetUp() override {
#ifdef HITGRID_SANITIZED
    GTEST_SKIP() << "a sanitizer needs more address space than the cap leaves";
#endif
    write("a.csv", "id,x,y\n1,0,0\n2,9999999,-9999999\n");
    write("c.csv", "id,shape,x,y,radius\n1,circle,0,0,5\n");
  }

  Ran capped(const std::string& arguments) const { return shell("ulimit -v 1000000; hitgrid " + arguments); }

  testing::AssertionResult refuses(const std::string& arguments, std::string_view words) const {
    const Ran ran = capped(arguments);
    if (ran.refused(words)) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "status " << ran.status << ": " << ran.err;
  }

  void write_one_row_too_many(const std::string& columns, const std::string& row) const {
    ASSERT_EQ(shell("{ echo " + columns + "; yes " + row + " | head -n 16000001; } >many.csv").status, 0);
  }
};

TEST_F(Limits, RefuseTooManyOfAnything) {
  write_one_row_too_many("id,x,y", "1,0,0");
  EXPECT_TRUE(refuses("hits --agents many.csv --casts c.csv", "16 million"));
  write_one_row_too_many("id,shape,x,y", "1,fan,0,0");
  EXPECT_TRUE(refuses("hits --agents a.csv --casts many.csv", "16 million"));
  write_one_row_too_many("area,name,x,y", "1,a,0,0");
  EXPECT_TRUE(refuses("areas --areas many.csv", "16 million"));
  EXPECT_TRUE(refuses("formation --count 16000001 --spacing 1", "16 million"));
}

TEST_F(Limits, HoldForCompressedJson) {
  ASSERT_EQ(shell(R"(yes '{"x":0}' | head -n 16000001 | gzip -1 >many.gz)").status, 0);
  EXPECT_TRUE(refuses("hits --agents many.gz --casts c.csv", "line 16000001: there are more agents"));
}

TEST_F(Limits, RefuseASmallFileThatUnpacksToGigabytes) {
  write("big.zst", repeated(io::compress(std::string(1 << 20, '1')), 6000));
  EXPECT_TRUE(refuses("hits --agents big.zst --casts c.csv", "big.zst: it unpacks to more than"));
  EXPECT_TRUE(refuses("audit --log big.zst", "big.zst, line 1: the line is longer than the limit of 1 MiB"));
}

TEST_F(Limits, RefuseValuesOutOfRange) {
  for (const char* value : {"10000001", "-1e300", "nan", "inf"}) {
    write("far.csv", std::string("id,x,y\n1,0,") + value + "\n");
    EXPECT_TRUE(refuses("hits --agents far.csv --casts c.csv", "far.csv, line 2")) << value;
  }
  for (const char* sizes : {"-1,0", "1e8,0", "1,2"}) {
    write("bad.csv", std::string("id,shape,x,y,radius,inner\n1,ring,0,0,") + sizes + "\n");
    EXPECT_TRUE(refuses("hits --agents a.csv --casts bad.csv", "bad.csv, line 2")) << sizes;
  }
  EXPECT_TRUE(refuses("hits --agents a.csv --casts c.csv --cell 0", "--cell"));
}

TEST_F(Limits, RefuseHugeStencilsTablesAndNesting) {
  EXPECT_TRUE(refuses("bake --shape circle --radius 1e7 --cell 1", "1,025"));
  EXPECT_TRUE(refuses("bake --shape circle --radius 5 --directions 361", "360"));
  write("wide.csv", "dx,dy\n0,0\n2000000000,0\n");
  EXPECT_TRUE(refuses("stencil wide.csv", "1,025"));
  write("map.csv", "area,name,x,y\n1,a,0,-1e7\n1,a,1,0\n1,a,0,1e7\n");
  EXPECT_TRUE(refuses("locate --areas map.csv --points a.csv --innermost --algorithm scanline --cell 1",
                      "16 million"));
  write("deep.lua", "A = " + std::string(1'000'000, '{'));
  EXPECT_TRUE(refuses("stencil deep.lua", "200 levels"));
}

TEST_F(Limits, MemoryFollowsTheDataAndNotItsSpan) {
  for (const std::string algorithm : {"exact", "snapped", "stencil", "stencil-list"}) {
    EXPECT_EQ(capped("hits --agents a.csv --casts c.csv --cell 1 --algorithm " + algorithm).out,
              "cast,agent\n1,1\n");
  }
}

TEST_F(Limits, TheLargestFormationIsWritten) {
  EXPECT_EQ(capped("formation --count 16000000 --spacing 0.5 --pattern column | tail -n 1").out,
            "16000000,-7999999.5,0\n");
}

}  // namespace
}  // namespace hitgrid::test
