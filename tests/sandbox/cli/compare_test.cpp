#include <gtest/gtest.h>

#include "base/words.hpp"
#include "support/command_line.hpp"

namespace hitgrid::test {
namespace {

/// One column of a table, below its name.
std::string column_of(const Ran& ran, std::size_t column) {
  std::string cells;
  for (const std::string_view row : split(trimmed(ran.out), '\n'))
    cells.append(split(row, ',').at(column)).append(" ");
  return cells;
}

TEST(CompareScene, UsesTheScenesSidesAndCellsUnlessTold) {
  const Folder folder;
  const Ran plain = folder.run("compare --scene fan-across-zero");
  EXPECT_TRUE(plain.out.starts_with("algorithm,ns_per_cast,hits,missed,extra\n")) << plain.err;
  EXPECT_EQ(column_of(plain, 0), "algorithm exact wrong-no-wrap ");
  EXPECT_EQ(column_of(plain, 3), "missed 0 2 ");
  const std::string crowd = "compare --scene crowd --agents 900 --algorithms dot,stencil";
  const std::string missed = column_of(folder.run(crowd), 3);
  EXPECT_EQ(column_of(folder.run(crowd + " --cell 20"), 3), missed);
  EXPECT_NE(column_of(folder.run(crowd + " --cell 4"), 3), missed);
  EXPECT_EQ(column_of(folder.run(crowd + " --by skill"), 0), "skill   Cleave Cleave Lance Lance Nova Nova ");
  for (const char* saved : {"near-miss", "log"}) {
    const Ran ran = folder.run("compare --algorithms exact,dot --scene '" + source_folder() +
                               "/tests/release/format-1/" + saved + ".toml'");
    EXPECT_EQ(column_of(ran, 3), "missed 0 0 ") << ran.err;
  }
}

TEST(CompareTick, KeepsMapsApart) {
  const Folder folder;
  folder.write("agents.csv", "id,x,y,map\n1,1,0,town\n2,2,0,cave\n");
  folder.write("casts.csv", "id,shape,x,y,radius,map\n1,circle,0,0,5,town\n");
  EXPECT_EQ(
      column_of(folder.run("compare --agents agents.csv --casts casts.csv --algorithms exact,dot --tick"), 2),
      "hits 1 1 ");
}

TEST(CompareScene, AddsTheTickAndTheVerdictOnRequest) {
  const Folder folder;
  const Ran tiny = folder.run("compare --scene fan-across-zero --tick");
  EXPECT_TRUE(tiny.out.starts_with(
      "algorithm,ns_per_cast,hits,missed,extra,index_ns,casts_ns,tick_ns,ratio,verdict\n"));
  EXPECT_EQ(column_of(tiny, 9), "verdict  too little to time ");
  EXPECT_EQ(tiny.err, "hitgrid: wrong-no-wrap misses 50% and adds none; there is too little here to time.\n");
  const Ran crowd = folder.run("compare --scene crowd --agents 900 --tick");
  EXPECT_GT(std::stod(std::string(split(column_of(crowd, 8), ' ').at(2))), 0);
}

TEST(CompareScene, RefusesWhatItWouldHaveToIgnore) {
  const Folder folder;
  EXPECT_TRUE(folder.run("compare").refused("--casts is required"));
  EXPECT_TRUE(folder.run("compare --scene nowhere").refused("no such scene"));
  EXPECT_TRUE(folder.run("compare --scene crowd --casts a.csv").refused("takes no --casts"));
  EXPECT_TRUE(folder.run("compare --scene crowd --agents a.csv").refused("--agents"));
  EXPECT_TRUE(folder.run("compare --scene crowd --agents -5").refused("crowd"));
  EXPECT_TRUE(folder.run("compare --scene fan-of-0 --agents 5").refused("lists its agents"));
  EXPECT_TRUE(folder.run("compare --scene crowd --against old.csv").refused("takes no --scene"));
  EXPECT_TRUE(folder.run("compare --casts a.csv --seed 2").refused("--seed"));
}

}  // namespace
}  // namespace hitgrid::test
