#include <gtest/gtest.h>

#include "io/text/iso_time.hpp"
#include "support/command_line.hpp"

namespace hitgrid::test {
namespace {

struct LogForms : testing::Test, Folder {
  LogForms() { write("c.csv", "id,shape,radius,x,y\n1,circle,5,0,0\n"); }

  Ran with_agents(const std::string& text) const {
    write("a.jsonl", text);
    return run("hits --agents a.jsonl --casts c.csv");
  }
};

TEST_F(LogForms, IsoTimesAreSecondsInUtc) {
  for (const char* time :
       {"2001-09-09T01:46:40.25Z", "2001-09-09 01:46:40,25", "2001-09-09T03:46:40.250+02:00",
        "20010908T201640.25-0530", "2001-09-09 01:46:40.25 UTC"}) {
    EXPECT_EQ(io::parse_iso_time(time), 1e9 + 0.25) << time;
  }
  for (const char* time :
       {"2001-02-29T00:00:00", "2001-09-09", "01:46:40", "2001-09-09T01:61:00", "2001-09-09T01:46:40 PM"})
    EXPECT_THROW(io::parse_iso_time(time), InputError) << time;
}

TEST_F(LogForms, TheUnitIsThatOfALogButNotOfSkillsOrFlags) {
  write("t.csv", "time,id,x,y\n0,1,0,0\n200,1,100,0\n");
  write("s.csv", "skill,shape,radius,lands_after\nSlam,circle,1,2\n");
  write("c.csv",
        "id,time,skill,x,y,lands_after,rewind\n1,20,Slam,20,0,,\n2,20,Slam,50,0,100,20\n3,20,Slam,10,0,,\n");
  EXPECT_EQ(run("hits --tracks t.csv --casts c.csv --skills s.csv --time-unit 1/20 --rewind 1").out,
            "cast,agent\n1,1\n2,1\n");
  EXPECT_TRUE(run("hits --tracks t.csv --casts c.csv --time-unit 1/0").refused("--time-unit"));
}

TEST_F(LogForms, ARecordingHasUnitsGapsAndShotsInFlightToo) {
  write("fight.jsonl", R"({"type":"header","format":1,"time_unit":"ms"}
{"type":"agent","time":0,"id":"Gorm","x":50,"y":-50,"body":1}
{"type":"cast","time":0,"id":1,"shape":"shot","x":0,"y":0,"radius":0,"length":100,"speed":10}
{"type":"note","time":4000,"text":"still flying"}
{"type":"hit","cast":1,"agent":"Gorm"}
{"type":"agent","time":10000,"id":"Gorm","y":50}
)");
  EXPECT_EQ(run("hits --log fight.jsonl").out, "cast,agent\n1,Gorm\n");
  EXPECT_EQ(run("hits --log fight.jsonl --max-gap 5").out, "cast,agent\n");
  const Ran audited = run("audit --log fight.jsonl");
  EXPECT_EQ(audited.status, 0) << audited.err;
}

TEST_F(LogForms, JsonRowsMayDifferInTheirKeys) {
  const std::string hit = "cast,agent\n1,18446744073709551615\n1,\"a,b\"\n";
  const std::string first = R"({"id":18446744073709551615,"x":1,"y":0,"buffs":[{"a":"}"}]})";
  const std::string second = R"({"y":7,"body":2,"layers":null,"dps":NaN,"x":0,"id":"a,b"})";
  EXPECT_EQ(with_agents(first + "\r\n\r\n" + second).out, hit);
  EXPECT_EQ(with_agents("[\n" + first + ",\n" + second + "\n]\n").out, hit);
  EXPECT_EQ(with_agents("[]").out, "cast,agent\n");
  const Ran torn = with_agents(first + "\n" + second + "\n{\"id\":\"\xC3");
  EXPECT_EQ(torn.out, hit);
  EXPECT_NE(torn.err.find("line 3: the last line is cut short"), std::string::npos) << torn.err;
}

TEST_F(LogForms, BrokenJsonNamesItsLine) {
  const std::string row = "{\"id\":1,\"x\":0,\"y\":0}";
  EXPECT_TRUE(with_agents(row + "\n{\"id\":2,\"x\n" + row).refused("line 2: the JSON is broken"));
  EXPECT_TRUE(with_agents(row + "\n{\"id\":2 \"x\":0}\n").refused("line 2: it is not a whole JSON"));
  EXPECT_TRUE(with_agents(row + "\n\n{\"id\":2,\"x\":\"far\",\"y\":0}").refused("line 3, column x"));
  EXPECT_TRUE(with_agents("[" + row + ",\n" + row).refused("the list is cut short"));
}

TEST_F(LogForms, OurOwnJsonReadsBack) {
  ASSERT_EQ(
      run("edges --casts c.csv --json >a.json && hitgrid hits --agents a.json --casts c.csv --json >h.json")
          .status,
      0);
  EXPECT_EQ(run("audit --agents a.json --casts c.csv --answers h.json").status, 0);
  ASSERT_EQ(run("bake --shape circle --radius 30 --json >s.json && hitgrid bake --shape circle --radius 30 "
                "--cells >s.csv")
                .status,
            0);
  EXPECT_EQ(run("stencil s.json --json").out, run("stencil s.csv --json").out);
}

TEST_F(LogForms, AnyFileMayBeCompressed) {
  write("a.csv", "id,x,y\n1,0,1\n2,4,0\n");
  write("w.jsonl", R"({"x1":2,"y1":-9,"x2":2,"y2":9})");
  ASSERT_EQ(shell("gzip a.csv c.csv w.jsonl && head -c 20 a.csv.gz >cut.gz").status, 0);
  EXPECT_EQ(run("hits --agents - --casts c.csv.gz --walls w.jsonl.gz <a.csv.gz").out, "cast,agent\n1,1\n");
  EXPECT_TRUE(run("hits --agents cut.gz --casts c.csv.gz").refused("cut.gz: the compressed data is damaged"));
}

}  // namespace
}  // namespace hitgrid::test
