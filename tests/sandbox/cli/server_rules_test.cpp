#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <hitgrid/geometry/random.hpp>

#include "base/words.hpp"
#include "io/encounter/agents.hpp"
#include "support/command_line.hpp"

namespace hitgrid::test {
namespace {

/// Whether the lines that name a cause have those words, in that order, and there are no others.
::testing::AssertionResult causes_are(const Ran& ran, const std::vector<std::string_view>& wanted) {
  std::vector<std::string_view> lines = split(ran.err, '\n');
  std::erase_if(lines, [](std::string_view line) {
    return line.find(" explains ") == line.npos && line.find("unexplained") == line.npos;
  });
  const auto has = [](std::string_view line, std::string_view words) {
    return line.find(words) != line.npos;
  };
  if (ran.status == 1 && std::ranges::equal(lines, wanted, has)) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "exit " << ran.status << ": " << ran.err;
}

::testing::AssertionResult mentions(const std::string& text, std::string_view words) {
  return text.find(words) != std::string::npos ? ::testing::AssertionSuccess()
                                               : ::testing::AssertionFailure() << text;
}

/// Probes `casts.csv` under `flags`, has `hits` answer with its own, and audits that under `flags`.
Ran audit_hits(const Folder& folder, const std::string& flags, const std::string& server) {
  return folder.shell(
      fmt::format("hitgrid edges --casts casts.csv {0} > agents.csv && "
                  "hitgrid hits --agents agents.csv {1} > answers.csv && "
                  "hitgrid audit --agents agents.csv --casts casts.csv --answers answers.csv --details {0}",
                  flags, server));
}

class GameServer : public ::testing::Test {
 protected:
  GameServer() {
    folder_.write("casts.csv",
                  "id,shape,x,y,facing,radius,angle,length,width,caster\n"
                  "1,fan,0,0,10,15,90,,,9001\n2,fan,100,0,200,18,120,,,9002\n3,fan,200,0,45,12,360,,,9001\n"
                  "4,circle,0,100,0,16,,,,9002\n5,rect,100,100,30,,,20,6,9001\n");
    folder_.write("agents.csv", folder_.run("edges --casts casts.csv --far").out +
                                    "9001,-90,-90,0.5,1\n9002,-80,-80,2,1\n");
  }

  Ran audit(const std::string& server, const std::string& flags = "") const {
    return folder_.shell(
        fmt::format("python3 '{}/tests/sandbox/cli/game_servers.py' {} | "
                    "hitgrid audit --agents agents.csv --casts casts.csv --answers - {}",
                    source_folder(), server, flags));
  }

 private:
  Folder folder_;
};

TEST_F(GameServer, OneOfPointsGetsItsRuleAndThenItsSeam) {
  const Ran ran = audit("points agents.csv casts.csv");
  EXPECT_TRUE(causes_are(ran, {"bodies are ignored; try --bodies none", "wrong-no-wrap explains"}));
  EXPECT_TRUE(mentions(ran.err, "to within rounding"));
}

TEST_F(GameServer, OneOfReachGetsItsRuleAndThenItsFullTurn) {
  for (const char* flags : {"", "--tolerance 0.0001"}) {
    EXPECT_TRUE(causes_are(audit("melee agents.csv casts.csv", flags),
                           {"try --bodies reach --extra-reach 1.5", "wrong-full-turn explains"}));
  }
  const Ran mended = audit("melee agents.csv casts.csv --mended", "--tolerance 0.0001");
  EXPECT_TRUE(causes_are(mended, {"bodies count only towards reach; the radius or length is 1.5 longer"}));
  EXPECT_TRUE(mentions(mended.err, "judged that way, the server has no fault"));
  const std::string their_rule = "--tolerance 0.0001 --bodies reach --extra-reach 1.5";
  EXPECT_EQ(audit("melee agents.csv casts.csv --mended", their_rule).status, 0);
  EXPECT_TRUE(causes_are(audit("melee agents.csv casts.csv", their_rule), {"wrong-full-turn explains"}));
}

TEST_F(GameServer, OneOfHitboxesGetsItsRuleAndThenItsApex) {
  const Ran ran = audit("hitboxes agents.csv casts.csv");
  EXPECT_TRUE(causes_are(ran, {"try --extra-reach caster", "wrong-apex-nan explains 3 of 3 fan faults"}));
  EXPECT_EQ(audit("hitboxes agents.csv casts.csv --mended", "--extra-reach caster").status, 0);
}

TEST(AuditCauses, OneOddCastDoesNotSpoilTheRest) {
  const Folder folder;
  const std::string casts = "id,shape,x,y,facing,radius,angle\n1,fan,0,0,10,100,45\n2,fan,900,0,350,80,60\n";
  folder.write("casts.csv", casts + "3,fan,0,900,90,100,170\n");
  folder.write("theirs.csv", casts + "3,fan,40,820,250,130,170\n");
  EXPECT_TRUE(causes_are(audit_hits(folder, "", "--casts theirs.csv --algorithm wrong-no-wrap"),
                         {"wrong-no-wrap explains", "unexplained, in cast 3"}));
}

TEST(AuditCauses, ABodyRuleOfOneShapeIsNotTheGames) {
  const Folder folder;
  folder.write("casts.csv", "id,shape,x,y,radius,length,width\n1,circle,0,0,50,,\n2,rect,500,0,,80,20\n");
  folder.write("agents.csv", folder.run("edges --casts casts.csv").out);
  const std::string hits = "hits --agents agents.csv --casts casts.csv";
  EXPECT_TRUE(causes_are(audit_hits(folder, "", "--casts casts.csv --algorithm wrong-no-bodies"),
                         {"try --bodies none"}));
  EXPECT_TRUE(causes_are(folder.shell("(hitgrid " + hits + " | grep -v ^2,; hitgrid " + hits +
                                      " --algorithm wrong-no-bodies | grep ^2,) | "
                                      "hitgrid audit --agents agents.csv --casts casts.csv --answers -"),
                         {"rect faults. For this shape bodies are ignored"}));
}

constexpr std::string_view cave =
    "..........\n"
    "...#......\n"
    "..#....#..\n"
    ".......#..\n"
    "....#.....\n"
    "..........\n";

TEST(AuditCauses, WallsAreProbedNamedAndTheirMisusesKnown) {
  const Folder folder;
  folder.write("cave.txt", cave);
  folder.write("fence.csv", "id,x1,y1,x2,y2\n12,5,47,25,47\n");
  folder.write("casts.csv",
               "id,shape,x,y,aim_x,aim_y,range,radius\n1,circle,13,8,,,,60\n2,circle,90,30,57,27,50,40\n");
  const std::string walls = "--walls cave.txt --walls fence.csv --tile 10";
  const std::string server = "--casts casts.csv " + walls;
  EXPECT_EQ(audit_hits(folder, walls, server + " --algorithm reference").status, 0);

  io::Notices notices;
  const std::vector<Agent> probes = io::read_agents({"edges", folder.read("agents.csv")}, {}, notices).agents;
  // Both sides of the fence, and of the diagonal gap at (30, 20).
  for (const Vec2 point :
       {Vec2{15, 46.99999}, Vec2{15, 47.00001}, Vec2{29.999, 19.999}, Vec2{30.001, 20.001}})
    EXPECT_NE(std::ranges::find(probes, point, &Agent::position), probes.end()) << point.x << " " << point.y;

  const Ran blind = audit_hits(folder, walls, "--casts casts.csv");
  EXPECT_TRUE(causes_are(blind, {"ignoring walls"}));
  EXPECT_TRUE(mentions(blind.out, ",through wall 12\n"));
  EXPECT_TRUE(mentions(blind.out, "through wall cave at tile (7, 2)"));
  EXPECT_TRUE(mentions(blind.err, "circle: extra though a wall is in the way"));
  for (const std::string flag :
       {"--sight caster", "--sight both", "--lines centres", "--lines bresenham", "--lines floor"})
    EXPECT_TRUE(causes_are(audit_hits(folder, walls, fmt::format("{} {}", server, flag)), {"try " + flag}));
}

TEST(AuditCauses, HeightsAreProbedAndAServerWithoutThemKnown) {
  const Folder folder;
  folder.write("casts.csv",
               "id,shape,x,y,radius,elevation,above,below\n1,circle,0,0,10,7,2,1.5\n2,sphere,90,0,10,3,,\n");
  folder.write("flat.csv", "id,shape,x,y,radius,elevation\n1,circle,0,0,10,7\n2,sphere,90,0,10,3\n");
  EXPECT_EQ(audit_hits(folder, "", "--casts casts.csv").status, 0);
  const Ran flat = audit_hits(folder, "", "--casts flat.csv");
  EXPECT_TRUE(causes_are(flat, {"ignoring height explains 20 of 20"}));
  EXPECT_TRUE(mentions(flat.out, ",3 below the cast\n"));
  EXPECT_TRUE(mentions(flat.err, "22 above the cast)"));
}

TEST(AuditCauses, ShotsAndChainsAreProbedAndWorded) {
  const Folder folder;
  const std::string names = "id,shape,x,y,radius,length,limit\n";
  folder.write("casts.csv", names + "1,chain,0,0,10,,9\n2,shot,0,500,2,60,\n");
  folder.write("theirs.csv", names + "1,circle,0,0,10,,9\n2,shot,0,500,3,60,\n");
  EXPECT_EQ(audit_hits(folder, "", "--casts casts.csv --algorithm wrong-no-wrap").status, 0);
  const Ran ran = audit_hits(folder, "", "--casts theirs.csv");
  EXPECT_TRUE(mentions(ran.err, "4  chain: missed as one of its links"));
  EXPECT_TRUE(mentions(ran.err, "1  chain: extra though it is none of its links"));
  EXPECT_TRUE(causes_are(ran, {"(declared 2)", "in cast 1"}));
}

TEST(Fit, FindsTheSizesThatAServerReallyUses) {
  const Folder folder;
  Random random(3);
  std::string agents = "id,x,y,body\n";
  for (int id = 1; id <= 900; ++id)
    agents += fmt::format("{},{},{},{}\n", id, random.between(-40, 40), random.between(-40, 40), id % 2);
  std::string casts = "id,skill,x,y,facing\n";
  for (int id = 1; id <= 12; ++id)
    casts += fmt::format("{},{},{},{},{}\n", id, id % 3 == 0 ? "Nova" : "Cleave", id, -id, 47 * id);
  folder.write("agents.csv", agents);
  folder.write("casts.csv", casts);
  folder.write("skills.csv", "skill,shape,radius,angle\nCleave,fan,20,90\nNova,circle,10,\n");
  folder.write("real.csv", "skill,shape,radius,angle\nCleave,fan,22.5,70\nNova,circle,10,\n");
  folder.write("answers.csv", folder.run("hits --agents agents.csv --casts casts.csv --skills real.csv").out);
  const std::string files =
      " --agents agents.csv --casts casts.csv --skills skills.csv --answers answers.csv";
  const Ran ran = folder.run("fit" + files);
  for (const char* row :
       {"\nCleave,radius,20,22.5,", "\nCleave,angle,90,70,", "\nCleave,inner,0,0,,", "\nNova,radius,10,10,"})
    EXPECT_TRUE(mentions(ran.out, row));
  EXPECT_TRUE(mentions(ran.err, "Nova: the declared shape gives all"));
  EXPECT_TRUE(mentions(ran.err, "with radius 22.5 (declared 20) and angle 70 (declared 90), none"));
  EXPECT_TRUE(mentions(folder.run("fit --points" + files).out, ",hit,missed\n"));
  EXPECT_TRUE(causes_are(folder.run("audit" + files), {"of Cleave: radius 22.5"}));
}

TEST(HuntScope, KeepsToTheShapesWorldAndCastsThatItIsGiven) {
  const Folder folder;
  const auto hunt = [&](const std::string& bug, const std::string& flags) {
    return folder.run("hunt --tries 40 --algorithms exact,wrong-" + bug + " " + flags);
  };
  EXPECT_EQ(hunt("overflow", "").status, 1);
  EXPECT_EQ(hunt("overflow", "--world 5000").status, 0);
  EXPECT_EQ(hunt("rect-width", "--shapes fan,circle").status, 0);
  EXPECT_EQ(hunt("no-bodies", "--bodies none --extra-reach 2").status, 0);
  EXPECT_TRUE(mentions(hunt("no-bodies", "--shapes cross --bodies reach").out, "\ncross,"));
  folder.write("casts.csv", "id,shape,x,y,radius,angle\n1,fan,5,5,17.5,360\n");
  EXPECT_TRUE(mentions(hunt("full-turn", "--casts casts.csv").out, ",17.5,0,360,"));
  EXPECT_TRUE(hunt("no-wrap", "--shapes cone").refused("--shapes"));
  EXPECT_TRUE(hunt("no-wrap", "--world 0").refused("world"));
  EXPECT_TRUE(hunt("no-wrap", "--bodies some").refused("--bodies"));
  EXPECT_TRUE(hunt("no-wrap", "--casts casts.csv --shapes rect").refused("nothing to try"));
}

TEST(HuntScope, ReportsEachDistinctBugOnce) {
  const Folder folder;
  const Ran ran = folder.run("hunt --algorithms wrong-rect-width,wrong-no-wrap --tries 60 --shapes rect,fan");
  EXPECT_EQ(std::ranges::count(ran.out, '\n'), 3) << ran.out;
  EXPECT_TRUE(mentions(ran.out, "like wrong-no-wrap\n"));
  EXPECT_TRUE(mentions(ran.out, "like wrong-rect-width\n"));
}

}  // namespace
}  // namespace hitgrid::test
