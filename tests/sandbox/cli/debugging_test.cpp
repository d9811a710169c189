#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "io/encounter/agents.hpp"
#include "support/command_line.hpp"

namespace hitgrid::test {
namespace {

constexpr std::string_view header = "cast,agent,fault,gap\n";

constexpr std::string_view every_shape =
    "id,shape,x,y,facing,radius,inner,angle,length,width,back\n"
    "1,fan,0,0,10,100,,45,,,\n"
    "2,fan,900,0,170,120,30,135,,,\n"
    "3,rect,0,900,30,,,,150,40,\n"
    "4,rect,900,900,90,,,,100,60,20\n"
    "5,circle,-950,-950,,65,,,,,\n"
    "6,ring,-900,900,,80,50,,,,\n"
    "7,cross,900,-900,20,,,,90,30,\n";

::testing::AssertionResult says(const Ran& ran, int status, std::string_view words) {
  if (ran.status == status && ran.err.find(words) != std::string::npos) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "exit " << ran.status << ": " << ran.err;
}

std::vector<Agent> agents_in(const Ran& ran) {
  io::Notices notices;
  return io::read_agents({"edges", ran.out}, {}, notices).agents;
}

/// Audits what `hits` answers on the probes of `casts.csv`, each under its own flags.
Ran audit_of(const Folder& folder, const std::string& server_flags, const std::string& audit_flags = "") {
  return folder.shell("hitgrid edges --casts casts.csv --far " + audit_flags + " > agents.csv && " +
                      "hitgrid hits --agents agents.csv --casts casts.csv " + server_flags + " | " +
                      "hitgrid audit --agents agents.csv --casts casts.csv --answers - " + audit_flags);
}

TEST(Audit, CatchesTheWrongScriptOfTheDocsAndPassesTheRightOne) {
  const Folder folder;
  for (const std::string name : {"fans.csv", "fan_server.py"}) {
    folder.write(name, io::read_bytes(source_folder() + "/docs/examples/" + name));
  }
  folder.write("probes.csv", folder.run("edges --casts fans.csv").out);
  const std::string audit = " | hitgrid audit --agents probes.csv --casts fans.csv --answers -";
  const Ran right = folder.shell("python3 fan_server.py probes.csv fans.csv" + audit);
  EXPECT_TRUE(says(right, 0, "0 faults in 3 casts"));
  EXPECT_EQ(right.out, header);
  const Ran wrong = folder.shell("python3 fan_server.py probes.csv fans.csv --wrong" + audit);
  EXPECT_TRUE(says(wrong, 1, "wrong-no-wrap explains"));
  EXPECT_TRUE(says(wrong, 1, "fan: missed at the arc"));
}

TEST(Audit, NamesEachKnownWrongRoutineAndNoOther) {
  const Folder folder;
  folder.write("casts.csv", every_shape);
  for (const std::string bug :
       {"no-wrap", "half-angle", "integer-half-angle", "no-radius", "integer-direction", "rect-behind",
        "rect-width", "overflow", "truncation", "apex-nan"}) {
    const Ran ran = audit_of(folder, "--algorithm wrong-" + bug);
    EXPECT_TRUE(says(ran, 1, "wrong-" + bug + " explains"));
    for (auto at = ran.err.find("wrong-"); at != std::string::npos; at = ran.err.find("wrong-", at + 1)) {
      EXPECT_EQ(ran.err.substr(at + 6, bug.size()), bug) << ran.err;
    }
  }
  EXPECT_TRUE(says(audit_of(folder, "--algorithm polar"), 0, "0 faults"));
  EXPECT_TRUE(says(audit_of(folder, "--algorithm snapped"), 1, "no known-wrong routine"));
}

TEST(Audit, KnowsTheOtherFormsOfAFansBugs) {
  const Folder folder;
  const std::string names = "id,shape,x,y,radius,facing,angle\n1,fan,0,0,100,";
  const auto audit = [&](const std::string& ours, const std::string& theirs) {
    folder.write("casts.csv", names + ours);
    folder.write("theirs.csv", names + theirs);
    return folder.shell(
        "hitgrid edges --casts casts.csv > agents.csv && hitgrid hits --agents agents.csv --casts theirs.csv "
        "| "
        "hitgrid audit --agents agents.csv --casts casts.csv --answers -");
  };
  EXPECT_TRUE(says(audit("90,80", "90,40"), 1, "half as wide"));
  EXPECT_TRUE(says(audit("190,80", "205,50"), 1, "at 180 degrees as atan2 gives them"));
  EXPECT_TRUE(says(audit("190,80", "165,30"), 1, "while facings run to 360"));
}

TEST(Audit, NamesTheFlagsOfAnotherConvention) {
  const Folder folder;
  folder.write("casts.csv",
               "id,shape,x,y,facing,radius,angle,length,width\n"
               "1,fan,0,0,-0.5,100,1.5,,\n2,rect,500,0,2,,,100,30\n3,fan,0,500,4,80,3,,\n");
  for (const std::string flags : {"--zero y --clockwise", "--angles rad", "--angles rad --clockwise"}) {
    EXPECT_TRUE(says(audit_of(folder, flags), 1, ": try " + flags + "\n"));
  }
  EXPECT_TRUE(says(audit_of(folder, "--angles rad", "--angles rad --zero y"), 1,
                   "try --angles rad in place of --angles rad --zero y"));

  folder.write("agents.csv", "id,x,y,z\n1,0,0,50\n2,0,50,0\n");
  folder.write("casts.csv", "id,shape,x,y,z,radius\n1,circle,0,0,0,10\n");
  folder.write("answers.csv", "cast,agent\n1,2\n");
  EXPECT_TRUE(says(folder.run("audit --agents agents.csv --casts casts.csv --answers answers.csv --plane xy"),
                   1, "try --plane xz\n"));
}

TEST(Audit, ListsFaultsWithTheirGapsAndForgivesOnlyTheBorder) {
  const Folder folder;
  folder.write("agents.csv", "id,x,y,body\n0xA,10.25,0,\n0xB,0,9.5,\n0xC,0,0,\n0xD,-14,0,6\n0xE,-10,0,\n");
  folder.write("casts.csv", "id,shape,x,y,radius,caster\n7,circle,0,0,10,0xE\n");
  folder.write("answers.csv", "cast,agent\n7,14\n7,0xC\n7,10\n");
  const std::string call = "audit --agents agents.csv --casts casts.csv --answers answers.csv";
  const Ran strict = folder.run(call);
  EXPECT_EQ(strict.out,
            std::string(header) + "7,0xA,extra,0.25\n7,0xB,missed,-0.5\n7,0xD,missed,-2\n7,0xE,extra,0\n");
  EXPECT_TRUE(says(strict, 1, "circle: extra though the agent is the caster"));
  EXPECT_TRUE(
      says(strict, 1, "circle: missed where only the body reaches the rim (cast 7, agent 0xD, gap -2)"));
  const Ran lenient = folder.run(call + " --tolerance 0.5");
  EXPECT_EQ(lenient.out, std::string(header) + "7,0xD,missed,-2\n7,0xE,extra,0\n");
  EXPECT_TRUE(says(lenient, 1, "forgives 2 more"));
  EXPECT_TRUE(folder.run(call + " --tolerance -1").refused("--tolerance"));
  folder.write("answers.csv", "cast,agent\n7,99\n");
  EXPECT_TRUE(folder.run(call).refused("answers.csv, line 2"));
}

TEST(Audit, ForgivesThePlacesThatAForgivenAnswerFreesOrTakes) {
  const Folder folder;
  // Agent 1 is just outside the left side, 2 and 3 just inside it, and the rest are deep inside.
  folder.write("agents.csv", "id,x,y\n1,4,10.1\n2,6,9.9\n3,8,9.9\n4,40,0\n5,50,0\n6,60,0\n");
  folder.write("casts.csv", "id,shape,x,y,length,width,limit\n1,rect,0,0,100,20,3\n");
  const auto faults = [&](std::string_view agents) {
    std::string answers = "cast,agent\n";
    for (const char agent : agents) answers.append("1,").append(1, agent).append("\n");
    folder.write("answers.csv", answers);
    return folder.run("audit --agents agents.csv --casts casts.csv --answers answers.csv --tolerance 0.5")
        .out.substr(header.size());
  };
  for (const char* right : {"234", "345", "456", "123", "145"}) EXPECT_EQ(faults(right), "") << right;
  EXPECT_EQ(faults("346"), "1,6,extra,-10\n");
  EXPECT_EQ(faults("356"), "1,4,missed,-10\n1,6,extra,-10\n");
  EXPECT_EQ(faults("2345"), "1,5,extra,-10\n");
  EXPECT_EQ(faults("12"), "1,4,missed,-10\n");
}

TEST(Audit, FindsARewindNearTheOneThatItWasTold) {
  const Folder folder;
  // Each runner crosses the cast in a hundredth of a second, so no rewind but the right one fits at all.
  std::string tracks = "time,id,x,y\n";
  for (int id = 1; id <= 200; ++id) {
    const int x = 10 * id - 100;
    tracks += fmt::format("0,{},{},0\n4,{},{},0\n", id, x - 3000, id, x + 1000);
  }
  folder.write("tracks.csv", tracks);
  folder.write("casts.csv", "id,shape,x,y,radius,time\n1,circle,0,0,4,3\n2,circle,300,0,4,3\n");
  const std::string log = " --tracks tracks.csv --casts casts.csv";
  for (const auto& [used, told] : {std::pair{"0.08", "0.1"}, {"0.63", "0"}, {"0", "0.1"}, {"1.46", "1.5"}}) {
    EXPECT_TRUE(says(
        folder.shell(fmt::format("hitgrid hits --rewind {0}{1} | hitgrid audit --answers - --rewind {2}{1}",
                                 used, log, told)),
        1, fmt::format("explains 4 of 4 faults: try --rewind {}\n", used)));
  }
}

TEST(Audit, OffersNoRewindThatOnlyMovesTheCastOutOfTheLog) {
  const Folder folder;
  folder.write("tracks.csv", "time,id,x,y\n0,1,1,0\n9,1,1,0\n0,2,2,0\n9,2,2,0\n");
  folder.write("casts.csv", "id,shape,x,y,radius,time\n1,circle,0,0,5,0.2\n");
  folder.write("answers.csv", "cast,agent\n1,\n");
  const Ran ran = folder.run("audit --tracks tracks.csv --casts casts.csv --answers answers.csv");
  EXPECT_TRUE(says(ran, 1, "2 faults"));
  EXPECT_EQ(ran.err.find("--rewind"), std::string::npos) << ran.err;
}

TEST(Audit, JudgesByMapAndNoticesAServerThatIgnoresThem) {
  const Folder folder;
  folder.write("agents.csv", "id,x,y,map\n1,1,0,town\n2,4.9,0,cave\n3,3,0,\n");
  folder.write("tracks.csv",
               "time,id,x,y,map\n0,1,1,0,town\n9,1,1,0,town\n0,2,4.9,0,cave\n9,2,4.9,0,town\n"
               "0,3,3,0,\n9,3,3,0,\n");
  folder.write("casts.csv", "id,shape,x,y,radius,map,time\n1,circle,0,0,5,town,4\n");
  for (const std::string agents : {"--agents agents.csv", "--tracks tracks.csv"}) {
    const std::string call = "audit --casts casts.csv --answers answers.csv --tolerance 1 " + agents;
    folder.write("answers.csv", "cast,agent\n1,1\n1,3\n");
    EXPECT_TRUE(says(folder.run(call), 0, "0 faults"));
    folder.write("answers.csv", "cast,agent\n1,1\n1,2\n1,3\n");
    const Ran ran = folder.run(call);
    EXPECT_EQ(ran.out, std::string(header) + "1,2,extra,\n");
    EXPECT_TRUE(says(ran, 1, "circle: extra though the agent is on another map"));
    EXPECT_TRUE(says(ran, 1, "ignoring maps explains 1 of 1 faults"));
  }
}

TEST(Audit, SuggestsAToleranceForRounding) {
  const Folder folder;
  folder.write("casts.csv", "id,shape,x,y,radius\n1,circle,0,0,100\n");
  folder.write("theirs.csv", "id,shape,x,y,radius\n1,circle,0,0,100.00005\n");
  const std::string call =
      "hitgrid edges --casts casts.csv > agents.csv && hitgrid hits --agents agents.csv --casts theirs.csv | "
      "hitgrid audit --agents agents.csv --casts casts.csv --answers -";
  EXPECT_TRUE(says(folder.shell(call), 1, "--tolerance 0.00002 forgives them"));
  EXPECT_TRUE(says(folder.shell(call + " --tolerance 0.00002"), 0, "0 faults"));
}

TEST(Audit, FollowsALogAndFindsTheServersRewind) {
  const Folder folder;
  std::string tracks = "time,id,x,y\n5,99,0,0\n6,99,0,0\n";
  for (int id = 1; id <= 40; ++id) {
    const std::string name = std::to_string(id);
    tracks.append("0,").append(name).append(",").append(std::to_string(id - 120)).append(",0\n");
    tracks.append("2,").append(name).append(",").append(std::to_string(id + 80)).append(",0\n");
  }
  folder.write("tracks.csv", tracks);
  folder.write("casts.csv", "id,shape,x,y,radius,time\n1,circle,0,0,5.5,1\n");
  const std::string log = " --tracks tracks.csv --casts casts.csv";
  const std::string call = "hitgrid hits --rewind 0.12" + log + " | hitgrid audit --answers -" + log;
  EXPECT_TRUE(says(folder.shell(call), 1, "try --rewind 0.12\n"));
  EXPECT_TRUE(says(folder.shell(call + " --rewind 0.12"), 0, "0 faults"));
  folder.write("answers.csv", "cast,agent\n1,99\n");
  EXPECT_TRUE(folder.run("audit --answers answers.csv" + log).out.ends_with("1,99,extra,\n"));
}

TEST(Edges, SurroundEveryBorderAtEveryScale) {
  const Folder folder;
  for (const Shape& shape : {Shape::fan(100, 75, 20), Shape::rect(100, 30, 10), Shape::cross(100, 40),
                             Shape::ring(100, 50), Shape::fan(100, 300)}) {
    std::string row = "1," + std::string(info_of(shape.kind).name) + ",9e6,-5,33";
    std::string names = "id,shape,x,y,facing";
    for (const ShapeSize& size : info_of(shape.kind).sizes) {
      names.append(",").append(size.name);
      row.append(",").append(std::to_string(shape.*size.value));
    }
    folder.write("casts.csv", names.append("\n").append(row));
    const std::vector<Agent> probes = agents_in(folder.run("edges --casts casts.csv"));
    const PlacedShape placed(shape, {{9e6, -5}, 33});
    EXPECT_TRUE(std::ranges::all_of(probes, [](const Agent& probe) { return probe.layers == all_layers; }));
    for (const double gap : {0.0, 1e-5, -1e-5, 1.0, -1.0, 10.0, -10.0}) {
      for (const double body : {0, 5}) {
        const auto is_there = [&](const Agent& probe) {
          return probe.body == body && std::abs(placed.gap(probe.position, body) - gap) < 1e-7;
        };
        EXPECT_GE(std::ranges::count_if(probes, is_there), 4) << row << ", gap " << gap << ", body " << body;
      }
    }
  }
}

TEST(Edges, StayWithinTheLimitsAndSayWhatTheySkip) {
  const Folder folder;
  folder.write("dot.csv", "dx,dy\n0,1\n");
  folder.write(
      "casts.csv",
      "id,shape,x,y,radius,angle,target,stencil,limit\n"
      "1,circle,1e7,-1e7,1e7,,,,\n2,target,0,0,5,,3,,\n3,fan,0,0,0,0,,,2\n4,stencil,500,500,,,,dot,\n");
  const Ran ran = folder.run("edges --casts casts.csv --stencils dot.csv --cell 10");
  EXPECT_TRUE(says(ran, 0, "line 3: cast 2: skipped"));
  EXPECT_TRUE(says(ran, 0, "line 4: cast 3: a limit"));
  const std::vector<Agent> probes = agents_in(ran);
  for (const Vec2 point : {Vec2{0, -1e7}, Vec2{0, 0}, Vec2{510, 500}, Vec2{520.00001, 505}}) {
    EXPECT_NE(std::ranges::find(probes, point, &Agent::position), probes.end()) << point.x;
  }
}

TEST(Hunt, PrintsARoundFindingOrAgreement) {
  const Folder folder;
  const Ran found = folder.run("hunt --algorithms exact,wrong-rect-behind --googletest case.cpp --tries 60");
  EXPECT_TRUE(says(found, 1, "behind the near end"));
  EXPECT_NE(found.out.find("\nrect,0,0,0,,,,,,,100,40,0,"), std::string::npos) << found.out;
  EXPECT_NE(folder.read("case.cpp").find("TEST(Hitgrid, CaseExactAgainstWrongRectBehind)"),
            std::string::npos);
  EXPECT_TRUE(
      says(folder.run("hunt --algorithms polar,exact --tries 100 --seed 9"), 0, "agree on 100 casts"));
  const std::string plugin = "hunt --tries 100 --plugin '" + build_folder() + "/plugins/";
  EXPECT_TRUE(says(folder.run(plugin + "no_bodies.plugin'"), 1, "missed by plugin only"));
  EXPECT_TRUE(says(folder.run(plugin + "example.plugin'"), 0, "agree"));
  EXPECT_TRUE(folder.run("hunt --algorithms exact").refused("two names"));
  EXPECT_TRUE(folder.run("hunt --algorithms exact,plugin").refused("--plugin"));
  EXPECT_TRUE(folder.run("hunt --algorithms exact,dot --tries 0").refused("--tries"));
}

}  // namespace
}  // namespace hitgrid::test
