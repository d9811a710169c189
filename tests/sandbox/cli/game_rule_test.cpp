#include <gtest/gtest.h>

#include "support/command_line.hpp"

namespace hitgrid::test {
namespace {

struct GameRule : testing::Test, Folder {
  GameRule() { write("a.csv", "id,x,y,body\n1,0,0,2\n2,11,0,0\n3,0,12,3\n4,-5,0,0\n"); }

  /// The rows, parted by spaces.
  std::string hits(const std::string& flags) const {
    return shell("hitgrid hits " + flags + " | tail -n +2 | xargs").out;
  }

  Ran with_casts(const std::string& casts, const std::string& flags = "") const {
    write("c.csv", casts);
    return run("hits --agents a.csv --casts c.csv " + flags);
  }
};

TEST_F(GameRule, ComesFromTheCastThenItsSkillThenTheFlag) {
  write("s.csv", "skill,shape,radius,bodies,extra_reach\nNova,circle,10,,\nBite,circle,10,none,caster\n");
  write("c.csv",
        "id,skill,x,y,caster,extra_reach\n1,Nova,0,0,1,\n2,Bite,0,0,1,\n3,Bite,0,0,1,0\n4,Bite,0,0,,\n");
  const std::string files = "--agents a.csv --casts c.csv --skills s.csv";
  EXPECT_EQ(hits(files), "1,3 1,4 2,2 2,3 2,4 3,4 4,1 4,4\n");
  EXPECT_EQ(hits(files + " --bodies none --extra-reach 1"), "1,2 1,4 2,2 2,3 2,4 3,4 4,1 4,4\n");
}

TEST_F(GameRule, MasksRequireAndExcludeAndAuditNamesEach) {
  write("a.csv", "id,x,y,layers\n1,0,0,1\n2,0,0,3\n3,0,0,7\n");
  write("s.csv", "skill,shape,radius,require_mask,exclude_mask\nNova,circle,10,2,0x4\n");
  write("c.csv", "id,skill,x,y,exclude_mask\n1,Nova,0,0,\n2,Nova,0,0,0\n");
  write("r.csv", "cast,agent\n1,1\n1,2\n1,3\n2,2\n2,3\n");
  const std::string files = "--agents a.csv --casts c.csv --skills s.csv";
  EXPECT_EQ(hits(files), "1,2 2,2 2,3\n");
  const std::string said = run("audit --answers r.csv " + files).err;
  for (const char* words :
       {"on an excluded layer (cast 1, agent 3", "lacks a required layer (cast 1, agent 1"})
    EXPECT_NE(said.find(words), std::string::npos) << said;
}

TEST_F(GameRule, TheCastersBodyIsThatOfTheTimeMet) {
  write("t.csv", "time,id,x,y,body\n0,1,0,0,0\n5,1,0,0,2\n9,1,0,0,2\n0,2,11,0,0\n9,2,11,0,0\n");
  write("c.csv",
        "id,time,shape,radius,x,y,caster,lands_after\n1,4,circle,10,0,0,1,\n2,4,circle,10,0,0,1,2\n");
  EXPECT_EQ(hits("--tracks t.csv --casts c.csv --extra-reach caster"), "2,2\n");
}

TEST_F(GameRule, AnOffsetTurnsAsFacingsDoButIgnoresTheirZero) {
  write("c.csv", "id,shape,radius,x,y,facing_offset,forward_offset\n1,circle,1,0,0,90,11\n");
  EXPECT_EQ(hits("--agents a.csv --casts c.csv"), "1,3\n");
  EXPECT_EQ(hits("--agents a.csv --casts c.csv --zero y --clockwise"), "1,2\n");
}

TEST_F(GameRule, BadValuesNameTheirPlace) {
  EXPECT_TRUE(with_casts("id,shape,radius,x,y\n1,chain,5,0,0\n").refused("line 2: a chain needs a limit"));
  EXPECT_TRUE(with_casts("id,shape,radius,x,y,limit\n1,chain,5,0,0,1025\n").refused("1 to 1,024"));
  EXPECT_TRUE(with_casts("id,shape,radius,length,x,y,speed\n1,shot,1,5,0,0,0\n").refused("column speed"));
  EXPECT_TRUE(
      with_casts("id,shape,radius,x,y,extra_reach\n1,circle,1,0,0,-1\n").refused("column extra_reach"));
  EXPECT_TRUE(with_casts("id,shape,x,y\n", "--bodies half").refused("--bodies: \"half\""));
}

TEST_F(GameRule, ColumnsThatMeantSomethingElseAreStillRead) {
  write("s.csv", "skill,shape,radius,speed,lands_after\nNova,circle,1,fast,soon\n");
  const Ran ran = with_casts("id,skill,x,y,bodies,speed\n1,Nova,0,0,3,slow\n", "--skills s.csv");
  EXPECT_EQ(ran.out, "cast,agent\n1,1\n");
  EXPECT_NE(ran.err.find("column bodies: \"3\" counts as blank"), std::string::npos) << ran.err;
  EXPECT_TRUE(with_casts("id,skill,shape,length,x,y\n1,Nova,shot,5,0,0\n", "--skills s.csv")
                  .refused("s.csv, line 2, column speed"));
}

TEST_F(GameRule, AnApproximateAlgorithmSaysWhatItLeftToExact) {
  const Ran ran = with_casts("id,shape,radius,x,y\n1,sphere,5,0,0\n", "--algorithm stencil");
  EXPECT_EQ(ran.out, "cast,agent\n1,1\n1,4\n");
  EXPECT_EQ(ran.err, "hitgrid: stencil answers each sphere as exact does\n");
}

TEST_F(GameRule, DetailsFollowTheLinksOfAChainAndTheWayOfAShot) {
  write("a.csv", "id,x,y,body\n1,-4,0,0\n2,3,0,0\n3,8,0,0\n4,9,3,5\n");
  EXPECT_EQ(
      with_casts("id,shape,radius,x,y,limit,bodies\n1,chain,6,0,0,3,none\n", "--details").out.substr(0, 46),
      "cast,agent,order,time,gap\n1,2,1,,-3\n1,3,2,,-1\n");
  write("c.csv", "id,shape,radius,length,x,y\n1,shot,0,20,0,0\n");
  EXPECT_EQ(hits("--agents a.csv --casts c.csv --details | cut -d, -f2,3"), "2,1 4,2 3,3\n");
}

TEST_F(GameRule, AShotMeetsAgentsWhereTheyAreWhenItGetsThere) {
  write("t.csv",
        "time,id,x,y,body,mark,map\n"
        "0,crosses,50,-500,1,,\n10,crosses,50,500,1,,\n"
        "0,jumps,50,-500,1,,\n10,jumps,50,500,1,jump,\n"
        "0,left,70,0,1,gone,\n9,left,70,0,1,,\n"
        "2,appears,20,0,1,,\n"
        "0,away,30,0,1,,cave\n10,away,30,0,1,,cave\n");
  write("c.csv", "id,time,shape,radius,length,speed,x,y,map,rewind\n1,1,shot,0,100,10,0,0,town,1\n");
  EXPECT_EQ(hits("--tracks t.csv --casts c.csv --details | cut -d, -f2,3,5"), "appears,1,-1 crosses,2,-1\n");
  EXPECT_EQ(hits("--tracks t.csv --casts c.csv --max-gap 5"), "1,appears\n");
}

TEST_F(GameRule, ALogsSweepFindsWhatOffsetsAndChainsReach) {
  std::string tracks = "time,id,x,y,body\n";
  for (int id = 0; id < 64; ++id) {
    for (const char* time : {"0,", "9,"})
      tracks += time + std::to_string(id) + "," + std::to_string(id * 100) + ",0,90\n";
  }
  write("t.csv", tracks);
  write("c.csv",
        "id,time,shape,radius,x,y,limit,forward_offset,extra_reach,bodies\n"
        "1,1,chain,11,0,0,5,,,\n2,2,circle,1,0,0,,900,,\n3,3,sphere,1,3000,500,,,499.5,none\n");
  EXPECT_EQ(hits("--tracks t.csv --casts c.csv"), "1,0 1,1 1,2 1,3 1,4 2,9 3,30\n");
}

TEST_F(GameRule, AProjectStandsForFlagsAndFlagsOverrideIt) {
  write("game/data/s.csv", "skill,shape,radius,forward_offset\nNova,circle,10.5,\nLunge,circle,1,11\n");
  write("game/w.csv", "x1,y1,x2,y2\n0,-9,0,9\n");
  write("game/hitgrid.toml",
        "zero = 'y'\nclockwise = true\nbodies = 'none'\nextra-reach = 0.5\nrewind = 0.1\nskills = "
        "'data/s.csv'\n"
        "walls = ['w.csv']\nwalls_at = [-3, 0]\n[columns]\nfacing = 'yaw'\n");
  write("c.csv", "id,skill,x,y,yaw\n1,Nova,0,0,0\n2,Lunge,0,0,90\n");
  const std::string files = "--agents a.csv --casts c.csv --project game";
  EXPECT_EQ(hits(files), "1,1 1,2 2,2\n");
  EXPECT_EQ(hits(files + "/hitgrid.toml --bodies full --clockwise=false --walls-at=-50,0"),
            "1,1 1,2 1,3 1,4\n");
  EXPECT_EQ(run("formation --count 1 --spacing 1 --project game").status, 0);
  EXPECT_EQ(run("bake --shape circle --radius 5 --project game").status, 0);
  EXPECT_EQ(run("bake --skill Nova --project game").status, 0);
}

TEST_F(GameRule, ADamagedProjectNamesTheLineAndTheCause) {
  for (const auto& [line, words] : std::vector<std::pair<std::string, std::string>>{
           {"bodies = 'half'", "bodies: \"half\""},
           {"bodys = 'none'", "bodys: a project has no such key"},
           {"plugin = 'x.so'", "plugin: a project file never loads code"},
           {"tile = [1, 2, 3]", "tile: it must be one value"},
           {"skills = 'lost.csv'", "skills: there is no file"},
           {"format = 2", "format: 2 is newer"},
           {"zero = 'y", "this is damaged"}}) {
    write("hitgrid.toml", "angles = 'deg'\n" + line + "\n");
    const Ran ran = with_casts("id,shape,x,y\n", "--project hitgrid.toml");
    EXPECT_TRUE(ran.refused("hitgrid.toml, line 2: " + words)) << ran.err;
  }
}

}  // namespace
}  // namespace hitgrid::test
