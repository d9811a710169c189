#include <fmt/format.h>
#include <gtest/gtest.h>

#include <hitgrid/geometry/random.hpp>

#include "support/command_line.hpp"

namespace hitgrid::test {
namespace {

struct Maps : testing::Test, Folder {
  Maps() {
    write("a.csv", "id,x,y,map\n4,4,0,\n1,1,0,crypt\n2,2,0,town\n3,3,0,town\n");
    write("c.csv",
          "id,shape,x,y,radius,limit,map,time\n1,circle,0,0,9,,town,1\n2,circle,0,0,9,1,town,1\n"
          "3,circle,0,0,9,,,1\n4,circle,0,0,9,,crypt,1\n");
  }

  const std::string files = " --agents a.csv --casts c.csv";
  const std::string right = "cast,agent\n1,2\n1,3\n1,4\n2,2\n3,1\n3,2\n3,3\n3,4\n4,1\n4,4\n";
};

TEST_F(Maps, ACastMeetsItsOwnMapBeforeItsLimitAndABlankMatchesAll) {
  for (const char* algorithm : {"exact", "reference", "polar", "dot"})
    EXPECT_EQ(run("hits" + files + " --algorithm " + algorithm).out, right) << algorithm;
  EXPECT_TRUE(run("compare --algorithms exact" + files).out.ends_with(",10,0,0\n"));
  EXPECT_NE(run("advise --sweep-cells 1" + files).err.find("only 10 true hits"), std::string::npos);
  write("answers.csv", right);
  EXPECT_EQ(run("audit --answers answers.csv" + files).status, 0);
  write("answers.csv", right + "1,1\n");
  EXPECT_TRUE(run("audit --answers answers.csv" + files).out.starts_with("cast,agent,fault,gap\n1,1,extra,"));
}

TEST_F(Maps, AChangeOfMapIsAJump) {
  write("t.csv", "time,id,x,y,map\n0,1,1,0,town\n2,1,99,0,crypt\n3,1,99,0,crypt\n");
  write("c.csv",
        "id,shape,x,y,radius,map,time\n1,circle,0,0,2,town,1.9\n2,circle,0,0,999,crypt,1.9\n"
        "3,circle,0,0,999,town,2\n4,circle,99,0,1,crypt,2\n");
  EXPECT_EQ(run("hits --tracks t.csv --casts c.csv").out, "cast,agent\n1,1\n4,1\n");
}

TEST_F(Maps, ALogOnSeveralMapsGivesWhatEachGivesAlone) {
  Random random(3);
  const std::vector<std::string> names{"a", "b", "c"};
  std::string tracks = "time,id,x,y,map\n";
  std::string casts = "id,time,shape,x,y,radius,limit,map\n";
  const auto spot = [&] {
    return std::to_string(random.whole(0, 99)) + "," + std::to_string(random.whole(0, 99));
  };
  for (int id = 0; id < 150; ++id) {
    for (const char* time : {"0", "4"})
      tracks += time + ("," + std::to_string(id)) + "," + spot() + "," + names[id % 3] + "\n";
    const auto tenths = id / 7;
    casts += std::to_string(id) + "," + std::to_string(tenths * 0.1) + ",circle," + spot() + ",20,3," +
             names[id % 3] + "\n";
  }
  write("t.csv", tracks);
  write("c.csv", casts);
  const Ran apart = shell(
      "for m in a b c; do grep -E \"map|,$m$\" t.csv | cut -d, -f1-4 > t; grep -E \"map|,$m$\" c.csv | cut "
      "-d, -f1-7 > c\n"
      "hitgrid hits --tracks t --casts c; done | sort -u");
  EXPECT_GT(apart.out.size(), 1000U);
  EXPECT_EQ(shell("hitgrid hits --tracks t.csv --casts c.csv | sort -u").out, apart.out);
}

TEST_F(Maps, ASpellingThatNoAgentHasGetsAWarning) {
  write("c.csv", "id,shape,x,y,radius,map,target\n1,circle,0,0,3,Town,\n2,target,0,0,3,town,1\n");
  const Ran ran = run("hits" + files);
  EXPECT_EQ(ran.out, "cast,agent\n");
  EXPECT_EQ(ran.err,
            "hitgrid: c.csv, line 3: the target 1 is not among the agents on that map, so it is not hit\n"
            "hitgrid: c.csv, line 2: no agent is on the map \"Town\"; they are on crypt and town\n");
}

TEST_F(Maps, TwoSpellingsAmongTheAgentsGetAWarning) {
  write("a.csv", read("a.csv") + "5,1,0,Town\n");
  EXPECT_EQ(run("hits" + files).err,
            "hitgrid: the agents are on both \"Town\" and \"town\", which count as two maps\n");
}

TEST_F(Maps, ProbesStandOnTheMapOfTheirCast) {
  write("c.csv", "id,shape,x,y,radius,map\n1,circle,0,0,9,town\n2,circle,0,0,9,crypt\n");
  EXPECT_EQ(shell("hitgrid edges --casts c.csv | cut -d, -f6 | uniq").out, "map\ntown\ncrypt\n");
}

TEST_F(Maps, MessagesStayOnTheirMap) {
  // At time 0, 1 and 2 are apart and 3 is on both maps: 4 messages. At time 1 all three meet: 6.
  write("t.csv",
        "time,id,x,y,map\n0,1,1,0,town\n0,2,2,0,crypt\n0,3,3,0,\n1,1,2,0,town\n1,2,3,0,town\n1,3,4,0,\n");
  EXPECT_NE(run("sync --tracks t.csv --view 9 --policy every").out.find("\n6,10,"), std::string::npos);
}

struct Times : testing::Test, Folder {};

TEST_F(Times, ARewindThatRoundsStillMeetsBothEndsOfATrack) {
  for (const std::string whole : {"0", "1700000000", "1700000000000"}) {
    write("t.csv", fmt::format("time,id,x,y\n{0}.2,1,0,0\n{0}.7,1,0,0\n{0}.2,2,0,0\n", whole));
    std::string casts = "id,shape,x,y,radius,time\n";
    for (const char* tenth : {"2", "3", "8", "9"})
      casts += tenth + (",circle,0,0,1," + whole) + "." + tenth + "\n";
    write("c.csv", casts);
    EXPECT_EQ(run("hits --tracks t.csv --casts c.csv --rewind 0.1").out, "cast,agent\n3,1\n3,2\n8,1\n")
        << whole;
  }
}

TEST_F(Times, UpdatesOfOneMomentReachEachOther) {
  write("t.csv", "time,id,x,y\n0.3,1,0,0\n0.30000000000000004,2,1,0\n");
  EXPECT_NE(run("sync --tracks t.csv --view 9 --policy every").out.find("\n2,2,"), std::string::npos);
}

TEST_F(Times, CastsThatAllLieOutsideTheLogGetAWarning) {
  write("t.csv", "time,id,x,y\n1,1,0,0\n2,1,0,0\n");
  write("c.csv", "id,shape,x,y,radius,time\n1,circle,0,0,1,1500\n2,circle,0,0,1,1000\n");
  EXPECT_EQ(
      run("hits --tracks t.csv --casts c.csv").err,
      "hitgrid: c.csv: every cast lies outside the log's time, so nothing is hit: the casts run from 1000 to "
      "1500, and the tracks from 1 to 2\n");
  EXPECT_EQ(run("hits --tracks t.csv --casts c.csv --rewind 998").err, "");
}

}  // namespace
}  // namespace hitgrid::test
