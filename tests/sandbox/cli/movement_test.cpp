#include <gtest/gtest.h>

#include "support/command_line.hpp"

namespace hitgrid {
namespace {

class SyncCommand : public testing::Test {
 protected:
  // Unsorted; agent 2 appears late and stands still, and agent 1 stops inside its first cell.
  SyncCommand() {
    folder.write("t.csv", "time,id,x,y\n3,1,30,40\n1,2,9,0\n0,1,0,0\n3,2,9,0\n1,1,30,40\n2,2,9,0\n");
  }

  test::Ran sync(const std::string& flags) const { return folder.run("sync --tracks t.csv " + flags); }

  test::Folder folder;
};

TEST_F(SyncCommand, CountsUpdatesMessagesBytesAndErrors) {
  EXPECT_EQ(sync("--view 100 --policy every").out,
            "updates,messages,bytes,error_mean,error_max\n3,2,48,0,0\n");
  EXPECT_TRUE(sync("--view 10 --policy every").out.ends_with("\n3,0,0,0,0\n"));
  EXPECT_TRUE(sync("--view 100 --policy cell --cell 100 --message-bytes 7")
                  .out.ends_with("\n2,1,7,16.666666666666668,50\n"));
}

TEST_F(SyncCommand, AFinalUpdateEndsTheError) {
  EXPECT_TRUE(sync("--view 100 --policy cell --cell 100 --final-update")
                  .out.ends_with("\n3,2,48,8.333333333333334,50\n"));
}

TEST_F(SyncCommand, AllRunsEachPolicyThatHasItsParameter) {
  const test::Ran ran = sync("--view 100 --policy all --interval 1");
  EXPECT_EQ(ran.out,
            "policy,updates,messages,bytes,error_mean,error_max\nevery,3,2,48,0,0\ntime,3,2,48,0,0\n");
  EXPECT_NE(ran.err.find("cell is left out"), std::string::npos);
}

TEST_F(SyncCommand, WarnsOfAParameterThatThePolicyIgnores) {
  EXPECT_NE(sync("--view 1 --policy every --cell 5").err.find("--cell has no effect"), std::string::npos);
}

TEST_F(SyncCommand, RefusesBadFlags) {
  EXPECT_TRUE(sync("--view 1 --policy time").refused("needs --interval"));
  EXPECT_TRUE(sync("--view 1 --policy cell").refused("needs --cell"));
  EXPECT_TRUE(sync("--view 1 --policy distance").refused("needs --distance"));
  EXPECT_TRUE(sync("--view 1 --policy reckoning --interval 1").refused("needs --distance"));
  EXPECT_TRUE(sync("--view 1 --policy often").refused("reckoning"));
  EXPECT_TRUE(sync("--view 1 --policy time --interval=-1").refused("--interval"));
  EXPECT_TRUE(sync("--view=-1 --policy every").refused("--view"));
  EXPECT_TRUE(sync("--view 1 --policy every --message-bytes=-1").refused("--message-bytes"));
}

TEST_F(SyncCommand, RefusesTwoSamplesAtOneTime) {
  folder.write("t.csv", "time,id,x,y\n0,1,0,0\n1,1,0,0\n0.0,1,5,5\n");
  EXPECT_TRUE(sync("--view 1 --policy every").refused("line 4"));
}

TEST_F(SyncCommand, AnEmptyLogCostsNothing) {
  folder.write("t.csv", "time,id,x,y\n");
  EXPECT_TRUE(sync("--view 1 --policy every").out.ends_with("\n0,0,0,0,0\n"));
}

TEST(FormationCommand, PlacesSlotsInTheUsersConventions) {
  const test::Folder folder;
  EXPECT_EQ(folder.run("formation --count 4 --at=-0.5,1 --spacing 10 --facing=-90").out,
            "slot,x,y\n1,-0.5,1\n2,19.5,1\n3,-20.5,1\n4,9.5,11\n");
  EXPECT_EQ(folder.run("formation --count 2 --spacing 3 --pattern column --zero y").out,
            "slot,x,y\n1,0,0\n2,0,-3\n");
  EXPECT_EQ(folder.run("formation --count 0 --spacing 3").out, "slot,x,y\n");
}

TEST(FormationCommand, AssignsMembersToCustomOffsets) {
  const test::Folder folder;
  folder.write("offsets.csv", "left,back\n1,0\n-1,0\n");
  folder.write("members.csv", "id,x,y\n5,3,-6\n0xA,0,2\n");
  EXPECT_EQ(folder.run("formation --spacing 2 --offsets offsets.csv --members members.csv").out,
            "slot,x,y,member,travel\n1,0,2,0xA,0\n2,0,-2,5,5\n");
  EXPECT_TRUE(folder.run("formation --spacing 2 --count 3 --members members.csv").refused("--members has 2"));
}

TEST(FormationCommand, RefusesBadInput) {
  const test::Folder folder;
  folder.write("none.csv", "left,back\n");
  EXPECT_TRUE(folder.run("formation --count 3 --spacing 0").refused("must be above 0"));
  EXPECT_TRUE(folder.run("formation --count 3 --spacing=-2").refused("must be above 0"));
  EXPECT_TRUE(folder.run("formation --spacing 1").refused("--count"));
  EXPECT_TRUE(folder.run("formation --count=-1 --spacing 1").refused("--count"));
  EXPECT_TRUE(folder.run("formation --count 16000001 --spacing 1").refused("16 million"));
  EXPECT_TRUE(folder.run("formation --count 3 --spacing 1 --pattern custom").refused("needs --offsets"));
  EXPECT_TRUE(folder.run("formation --count 3 --spacing 1 --offsets none.csv").refused("no offsets"));
  EXPECT_TRUE(
      folder.run("formation --count 3 --spacing 1 --pattern line --offsets none.csv").refused("not line"));
}

}  // namespace
}  // namespace hitgrid
