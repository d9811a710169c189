#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "support/command_line.hpp"

namespace hitgrid::test {
namespace {

/// Lines of `TYPE "key":value,...`, with ' for each quote.
std::string events(std::initializer_list<std::string_view> lines) {
  std::string text;
  for (const std::string_view line : lines)
    text +=
        fmt::format("{{'type':'{}',{}}}\n", line.substr(0, line.find(' ')), line.substr(line.find(' ') + 1));
  std::ranges::replace(text, '\'', '"');
  return text;
}

std::string nova(double time, int id, std::string_view more = "") {
  return events(
      {fmt::format("cast 'time':{},'id':{},'shape':'circle','radius':5,'x':0,'y':0{}", time, id, more)});
}

std::string gorm_at(double time, double x) {
  return events({fmt::format("agent 'time':{},'id':'Gorm','x':{},'y':0", time, x)});
}

std::string hit_gorm(int cast) { return events({fmt::format("hit 'cast':{},'agent':'Gorm'", cast)}); }

bool says(const Ran& ran, std::string_view words) { return ran.err.find(words) != std::string::npos; }

class Recordings : public testing::Test {
 protected:
  Ran run(const std::string& log, const std::string& call) const {
    folder.write("log.jsonl", log);
    return folder.run(call + " --log log.jsonl");
  }

  Folder folder;
  const std::string faults = "cast,agent,fault,gap\n";
  const std::string missed = gorm_at(0, 1) + nova(0, 1) + gorm_at(3, 1);
};

TEST_F(Recordings, ACastMeetsWhatTheServerSawUnlessItTakesTime) {
  const std::string log = gorm_at(0, 20) + gorm_at(1, 1) + nova(1, 1) + gorm_at(1, 10) + nova(1, 2) +
                          events({"agent 'time':2,'id':'Gorm','x':0,'body':1,'name':null"}) +
                          nova(2, 3, ",'rewind':0.5") + nova(2, 4, ",'rewind':1") +
                          events({"agent 'time':3,'id':'Gorm','mark':'gone'"}) + nova(3, 5) +
                          events({"agent 'time':4,'id':'Gorm','x':6"}) + nova(4, 6, ",'lands_after':9");
  const Ran ran = run(log, "hits");
  EXPECT_EQ(ran.out, "cast,agent\n1,Gorm\n3,Gorm\n6,Gorm\n");
  EXPECT_EQ(ran.err, "");
  EXPECT_EQ(run(log, "hits --motion steps").out, "cast,agent\n1,Gorm\n6,Gorm\n");
}

TEST_F(Recordings, TheHeaderGivesConventionsAndFlagsOverrideIt) {
  folder.write("s.csv", "skill,shape,radius,angle\ncleave,fan,5,1\n");
  const std::string log =
      events({"header 'format':1,'angles':'rad','plane':'xz','clockwise':true,'skills':'x.csv'",
              "agent 'time':0,'id':9007199254740993,'x':0,'y':50,'z':-3,'hp':{'now':[1]}", "emote 'id':1",
              "cast 'time':0,'id':'a','skill':'cleave','x':0,'z':0,'facing':1.2",
              "cast 'time':0,'id':'b','shape':'polygon','points':[[0,0],[9,9],[9,-9]],'x':-5,'z':0"});
  const Ran ran = run(log, "hits --skills s.csv");
  EXPECT_EQ(ran.out, "cast,agent\na,9007199254740993\nb,9007199254740993\n");
  EXPECT_TRUE(says(ran, R"(passed over: "emote", "hp" and "skills" (3))")) << ran.err;
  EXPECT_EQ(run(log, "hits --skills s.csv --angles deg").out, "cast,agent\nb,9007199254740993\n");
  EXPECT_TRUE(run(events({"header 'format':2"}), "hits").refused("reads format 1"));
}

TEST_F(Recordings, EveryCommandWithTracksOrCastsTakesOne) {
  folder.write("areas.csv", "area,name,x,y\n1,yard,-9,-9\n1,,9,-9\n1,,9,9\n1,,-9,9\n");
  folder.write("t.csv", "time,id,x,y\n0,Gorm,1,0\n3,Gorm,1,0\n");
  folder.write("c.csv", "time,id,shape,radius,x,y\n0,1,circle,5,0,0\n");
  for (const std::string call : {"visits --areas areas.csv", "sync --view 5 --policy every"})
    EXPECT_EQ(run(missed, call).out, folder.run(call + " --tracks t.csv").out) << call;
  EXPECT_EQ(run(missed, "edges").out, folder.run("edges --casts c.csv").out);
  EXPECT_EQ(run(missed, "compare --algorithms exact").status, 0);
  EXPECT_TRUE(run(missed, "hits --casts c.csv").refused("give --log or --casts, not both"));
  EXPECT_TRUE(folder.run("sync --view 5 --policy every").refused("--tracks is required, or else --log"));
}

TEST_F(Recordings, VisitsAndSyncKnowThatAnAgentIsGone) {
  folder.write("areas.csv", "area,name,x,y\n1,yard,-9,-9\n1,,9,-9\n1,,9,9\n1,,-9,9\n");
  const std::string log = R"({"type":"agent","time":0,"id":"Aria","x":0,"y":0}
{"type":"agent","time":0,"id":"Gorm","x":1,"y":0}
{"type":"agent","time":1,"id":"Gorm","mark":"gone"}
{"type":"agent","time":2,"id":"Aria"}
{"type":"agent","time":3,"id":"Gorm"}
{"type":"agent","time":4,"id":"Aria"}
)";
  folder.write("gone.jsonl", log);
  EXPECT_EQ(
      folder.run("visits --areas areas.csv --log gone.jsonl").out,
      "time,agent,event,area,name,map\n0,Aria,enter,1,yard,\n0,Gorm,enter,1,yard,\n3,Gorm,enter,1,yard,\n");
  // Nobody moves, so each sends on appearing and never else.
  EXPECT_EQ(folder.run("sync --view 5 --policy every --log gone.jsonl").out,
            "updates,messages,bytes,error_mean,error_max\n3,3,72,0,0\n");
}

TEST_F(Recordings, ABrokenLineIsNamedInAFileAndCountedInAStream) {
  for (const auto& [line, cause] : std::vector<std::pair<std::string, std::string>>{
           {"{\"type\":\"agent\",\"id\n", "not a whole JSON object"},
           {"[{\"type\":\"note\"}]\n", "no list or comment around it"},
           {"{\"type\":\"note\"}{\"type\":\"note\"}\n", "a line of its own"},
           {"{\"id\":1}\n", "has no \"type\""},
           {events({"agent 'time':1,'id':'Gorm','x':NaN"}), "column x: \"NaN\" is not a finite"},
           {events({"agent 'time':1,'id':'Gorm','z':1"}), "--plane"},
           {events({"cast 'time':1,'id':5,'y':0"}), "the cast has no x"},
           {events({"agent 'id':'" + std::string(1025, 'a') + "'"}), "1,024 bytes"},
           {std::string(1 << 21, ' ') + "\n", "1 MiB"}}) {
    const Ran file = run(gorm_at(0, 1) + line + missed, "audit");
    EXPECT_TRUE(file.refused("log.jsonl, line 2") && says(file, cause)) << file.err;
    const Ran stream = folder.shell("cat log.jsonl | hitgrid audit --log -");
    EXPECT_EQ(stream.out, faults + "1,Gorm,missed,-4\n");
    EXPECT_TRUE(says(stream, "1 broken line passed over")) << stream.err;
  }
  EXPECT_TRUE(run(events({"agent 'time':0,'id':1,'pos_x':0,'y':0"}), "audit").refused("--columns x=NAME"));
}

TEST_F(Recordings, FilesAsTheyAreSavedAndCutGiveTheSameAnswer) {
  folder.write("log.jsonl", missed);
  for (const char* change : {"gzip", "(head -n 1 | gzip; tail -n +2 log.jsonl | gzip)", "sed 's/$/\\r/'",
                             "iconv -t UTF-16", "head -c -1", "(echo '\"y\":0}'; cat)",
                             "(cat; printf '{\"type\":\"agent\",\"ti')", "gzip | head -c -4"}) {
    EXPECT_EQ(folder.shell(fmt::format("cat log.jsonl | {} > a; hitgrid audit --log a", change)).out,
              faults + "1,Gorm,missed,-4\n")
        << change;
  }
  const Ran torn = run(gorm_at(0, 1) + nova(0, 1) + R"({"type":"hit","ca)", "audit");
  EXPECT_TRUE(torn.status == 0 && says(torn, "line 3: the last line is cut short") &&
              says(torn, "1 cast not judged"))
      << torn.err;
}

TEST_F(Recordings, CastsAroundALossAreNotJudgedAndSyncedRemovesTheRest) {
  const Ran ran =
      run(events({"agent 'time':0,'id':'Old','x':0,'y':0"}) + nova(0, 1) + nova(2, 2) +
              events({"lost 'time':5,'count':9"}) + nova(5, 3) + gorm_at(6, 1) + events({"synced 'time':6"}) +
              nova(6.5, 4, ",'rewind':1") + nova(7, 5) + hit_gorm(99),
          "audit");
  EXPECT_EQ(ran.out, faults + "1,Old,missed,-5\n5,Gorm,missed,-4\n");
  EXPECT_TRUE(says(ran, "3 casts not judged, because events were lost") && says(ran, "cast was not seen"))
      << ran.err;
}

TEST_F(Recordings, SettleAndHistoryBoundWhatIsJudged) {
  const std::string log =
      gorm_at(0, 1) + nova(9, 1) + nova(9, 2, ",'rewind':6") + gorm_at(11, 1) + hit_gorm(1);
  const Ran ran = run(log, "audit");
  EXPECT_EQ(ran.out, faults + "1,Gorm,missed,-4\n");
  EXPECT_TRUE(says(ran, "1 cast not judged, because the rewind is longer")) << ran.err;
  EXPECT_EQ(run(log, "audit --settle 2 --history 6").out, faults + "2,Gorm,missed,-4\n");
}

TEST_F(Recordings, ADoorCountsAsItStandsWhenTheCastLands) {
  folder.write("w.csv", "id,x1,y1,x2,y2\n12,2,-9,2,9\n");
  const std::string log = gorm_at(0, 3) + nova(1, 1) + nova(1, 2, ",'lands_after':0.5") +
                          events({"wall 'time':1,'id':12,'open':true"}) + nova(1, 3) +
                          nova(1, 4, ",'rewind':1") + events({"wall 'time':2,'id':12,'open':false"}) +
                          nova(2, 5);
  EXPECT_EQ(run(log, "hits --walls w.csv").out, "cast,agent\n2,Gorm\n3,Gorm\n4,Gorm\n");
  EXPECT_TRUE(says(run(log, "hits"), "doors have no effect without --walls"));
}

TEST_F(Recordings, AServerThatStartsAgainIsAuditedAfresh) {
  const std::string log = missed + events({"header 'format':1"}) + gorm_at(0, 50) + nova(0, 1) + hit_gorm(1);
  EXPECT_EQ(run(log, "audit").out.substr(faults.size()).size(),
            std::string("1,Gorm,missed,-4\n1,Gorm,extra,45\n").size());
  EXPECT_TRUE(run(log, "hits").refused("line 5: the clock goes back"));
}

TEST_F(Recordings, FollowPrintsRowsAsAFileGrowsAndIsRotated) {
  folder.write("log.jsonl", missed);
  folder.write("grown", nova(3, 2) + gorm_at(5, 1));
  folder.write("rotated", nova(5, 3) + gorm_at(7, 1));
  const Ran ran = folder.shell(R"(
    hitgrid audit --log log.jsonl --follow > out & reader=$!
    row() { until grep -qs "^$1,Gorm" out; do kill -0 $reader || exit 9; sleep 0.02; done; }
    row 1; cat grown >> log.jsonl; row 2; mv log.jsonl old; mv rotated log.jsonl; row 3
    kill -s "${HITGRID_STOP_SIGNAL:-TERM}" $reader; wait $reader)");
  EXPECT_TRUE(ran.status == 1 && says(ran, "3 faults in 3 casts")) << ran.err;
}

class Arena : public testing::Test {
 protected:
  Arena() { std::filesystem::copy(source_folder() + "/docs/examples/arena", folder.path()); }

  Folder folder;
  const std::string audit = "hitgrid audit --walls walls.csv --skills skills.csv --log ";
};

TEST_F(Arena, WithoutItsBugItAuditsCleanFromAnyLine) {
  const Ran ran = folder.shell("hitgrid-arena --fast --seconds 60 --no-bug > log; " + audit + "log");
  EXPECT_EQ(ran.status, 0);
  EXPECT_TRUE(ran.err.starts_with("hitgrid: 0 faults in 3")) << ran.err;
  for (const char* feature : {"\"jump\"", "\"gone\"", "\"open\":true", "\"rewind\":0.2", "\"dodged\""})
    EXPECT_NE(folder.read("log").find(feature), std::string::npos) << feature;
  for (const char* late : {"tail -n 3000", "tail -c 123456"})
    EXPECT_EQ(folder.shell(late + (" log | " + audit) + "-").status, 0) << late;
  EXPECT_EQ(folder.shell("grep -v wall log | " + audit + "-").status, 1);
}

TEST_F(Arena, ItsBugIsFoundAndAnExcerptKeepsTheFault) {
  const Ran ran = folder.shell("hitgrid-arena --fast --seconds 30 > log; " + audit + "log");
  EXPECT_TRUE(ran.status == 1 && says(ran, "where only the body reaches")) << ran.err;
  const std::string cast = folder.shell(audit + "log | tail -n 1 | cut -d, -f1 | tr -d '\\n'").out;
  const Ran whole = folder.shell(
      fmt::format("{}log --excerpt part --excerpt-of {} | grep '^{}\\|^cast'", audit, cast, cast + ","));
  EXPECT_EQ(folder.run("audit --walls walls.csv --log part").out, whole.out);
  EXPECT_LT(folder.read("part").size(), folder.read("log").size() / 4);
}

TEST(Manual, TheRecordingsInCPythonAndLuaAuditClean) {
  const std::string page = io::read_bytes(source_folder() + "/docs/recordings.md");
  const std::string compile =
      fmt::format("cc -std=c99 -pedantic -Wall -Wextra -Werror -pthread -I'{}/engine' -x c code && ./a.out",
                  source_folder());
  for (const auto& [language, command] : std::vector<std::pair<std::string, std::string>>{
           {"c", compile}, {"python", "python3 code"}, {"lua", "luajit code"}}) {
    const Folder folder;
    const std::size_t start = page.find("```" + language + "\n") + language.size() + 4;
    folder.write("code", page.substr(start, page.find("```", start) - start));
    const Ran ran = folder.shell(command + " && hitgrid audit --log fight.jsonl");
    EXPECT_EQ(ran.err, "hitgrid: 0 faults in 1 cast with 1 true hit\n") << language;
  }
}

}  // namespace
}  // namespace hitgrid::test
