#include <gtest/gtest.h>

#include "support/command_line.hpp"

namespace hitgrid::test {
namespace {

TEST(IdsAndBlanks, NumbersComeFirstAndTextsFollowByTheirBytes) {
  const Folder folder;
  folder.write(
      "a.csv",
      "id,x,y,name,team\nb,1,0,Bo,red\n\"a,\"\"1\",1,0\n-5,1,0\n0xC,1,0\n9.0,1,0\n=x,1,0\né,1,0\nZ,1,0\n");
  folder.write("c.csv", "id,shape,radius,x,y,limit\nall,circle,5,0,0,0\n3,circle,5,0,0,3\n");
  const Ran ran = folder.run("hits --agents a.csv --casts c.csv");
  EXPECT_EQ(ran.out,
            "cast,agent\n3,9\n3,0xC\n3,-5\nall,9\nall,0xC\nall,-5\nall,'=x\nall,Z\nall,\"a,\"\"1\"\nall,"
            "b\nall,é\n");
  EXPECT_EQ(ran.err, "");
  folder.write("hits.csv", ran.out);
  EXPECT_EQ(folder.run("audit --agents a.csv --casts c.csv --answers hits.csv").status, 0);
}

TEST(IdsAndBlanks, TotalsAndDamagedIdsAreRefused) {
  const Folder folder;
  folder.write("c.csv", "id,shape,radius,x,y\n1,circle,5,0,0\n");
  const auto with = [&](const std::string& rows) {
    folder.write("a.csv", "id,x,y\n" + rows);
    return folder.run("hits --agents a.csv --casts c.csv");
  };
  EXPECT_TRUE(with("1,0,0\nTotal,0,0\n2,0,0\n").refused("line 3, column id: \"Total\" is not an id"));
  EXPECT_TRUE(with("Gorm,0,0\nGrand total:,0,0\n,,\n").refused("row of totals"));
  EXPECT_TRUE(with("#N/A,0,0\n").refused("spreadsheet's error"));
  EXPECT_TRUE(with("Gorm,0,0\n Gorm,1,1\n").refused("duplicate id Gorm"));
  EXPECT_EQ(with("Gorm,0,0\nSum,0,0\nAria,9,9\n").out, "cast,agent\n1,Gorm\n1,Sum\n");
}

TEST(IdsAndBlanks, MinusOneAndNullAreBlankUnlessAnAgentHasThatId) {
  const Folder folder;
  folder.write("a.csv", "id,x,y,layers\n-1,0,0,0x80000000\n2,0,0,1\n");
  folder.write("s.csv", "skill,shape,target,limit\nbolt,target,2,\nnova,circle,,1\n");
  folder.write(
      "c.csv",
      "id,skill,radius,x,y,caster,target,mask,limit\n"
      "1,nova,5,0,0,NULL,NULL,-1,0\n2,nova,5,0,0,-1,-1,-1,0\n3,bolt,5,0,0,,NULL,,\n4,bolt,5,0,0,,-1,,\n");
  const Ran ran = folder.run("hits --agents a.csv --casts c.csv --skills s.csv");
  EXPECT_EQ(ran.out, "cast,agent\n1,2\n1,-1\n2,2\n3,2\n4,-1\n");
  EXPECT_EQ(ran.err, "");
}

TEST(IdsAndBlanks, TheSparedAreNeverFaultsAndMayFreeAPlace) {
  const Folder folder;
  folder.write("a.csv", "id,x,y\nA,1,0\nB,2,0\nC,3,0\nfar,99,0\n");
  folder.write("c.csv", "id,shape,radius,x,y,limit\n1,circle,5,0,0,2\n2,circle,5,0,0,2\n3,circle,5,0,0,2\n");
  folder.write(
      "h.csv",
      "cast,agent,spared\n1,A,dodged\n1,B,\n1,far,immune\n2,A,immune\n2,B,\n2,C,\n3,A,immune\n3,C,\n");
  EXPECT_EQ(folder.run("audit --agents a.csv --casts c.csv --answers h.csv").out,
            "cast,agent,fault,gap\n3,B,missed,-3\n");
}

TEST(Marks, JumpsGapsAndEachCastsOwnTiming) {
  const Folder folder;
  folder.write("t.csv",
               "time,id,x,y,mark\n0,walks,0,0,\n2,walks,20,0,?\n0,jumps,0,0,\n2,jumps,20,0,jump\n0,left,10,0,"
               "gone\n2,left,10,0,\n");
  folder.write("c.csv",
               "id,time,shape,radius,x,y,rewind,lands_after\n"
               "1,1.5,circle,1,10,0,,\n2,1,circle,1,0,0,0,\n3,0,circle,1,10,0,1,3\n");
  const std::string call = "hits --tracks t.csv --casts c.csv --rewind 0.5";
  const Ran ran = folder.run(call);
  EXPECT_EQ(ran.out, "cast,agent\n1,walks\n2,jumps\n3,left\n");
  EXPECT_NE(ran.err.find("line 3, column mark: the mark \"?\" counts as blank"), std::string::npos);
  EXPECT_EQ(folder.run(call + " --motion steps").out, "cast,agent\n2,jumps\n2,walks\n3,left\n");
}

}  // namespace
}  // namespace hitgrid::test
