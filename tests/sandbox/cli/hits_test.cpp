#include <gtest/gtest.h>

#include "base/words.hpp"
#include "support/command_line.hpp"

namespace hitgrid::test {
namespace {

/// The output of `compare` less its column of times, which is checked to be above 0.
std::string without_times(const std::string& table, std::size_t column) {
  std::string kept;
  for (const std::string_view line : split(trimmed(table), '\n')) {
    const std::vector<std::string_view> fields = split(line, ',');
    EXPECT_TRUE(kept.empty() ? fields.at(column) == "ns_per_cast"
                             : std::stod(std::string(fields.at(column))) > 0);
    for (std::size_t index = 0; index < fields.size(); ++index) {
      if (index != column) kept += std::string(fields[index]) + (index + 1 < fields.size() ? "," : "\n");
    }
  }
  return kept;
}

struct HitsCommand : testing::Test, Folder {
  HitsCommand() {
    // Agent 3 stands on the arc, 4 just beyond it and 2 in the caster's own cell but behind it.
    write("a.csv", "id,x,y,body\n0x05,10,200,141\n4,60.001,10,\n3,60,10,\n2,5,10,\n1,30,25,\n");
    write("c.csv", "id,shape,x,y,facing,radius,angle\n9,circle,10,10,,50,\n8,fan,10,10,360,50,90\n");
  }

  const std::string files = " --agents a.csv --casts c.csv";
  const std::string right = "cast,agent\n8,1\n8,3\n9,1\n9,2\n9,3\n9,0x05\n";
};

TEST_F(HitsCommand, ListsHitsByIdWithEveryExactAlgorithm) {
  for (const char* flag : {"", " --algorithm reference", " --algorithm polar", " --algorithm=dot"}) {
    const Ran ran = run("hits" + files + flag);
    EXPECT_EQ(ran.out, right) << flag;
    EXPECT_EQ(ran.err, "");
    EXPECT_EQ(ran.status, 0);
  }
  EXPECT_EQ(run("hits --agents - --casts c.csv < a.csv").out, right);
  EXPECT_TRUE(run("hits --json" + files).out.ends_with("{\"cast\": \"9\", \"agent\": \"0x05\"}\n]\n"));
  EXPECT_EQ(run("hits --algorithm stencil" + files).out, "cast,agent\n8,1\n8,2\n9,1\n9,2\n");
}

TEST_F(HitsCommand, AFullTurnInFloatsIsAFullTurn) {
  write("c.csv", "id,shape,x,y,radius,angle\n1,fan,10,10,30,360.00001\n");
  EXPECT_EQ(run("hits" + files).out, "cast,agent\n1,1\n1,2\n");
}

TEST_F(HitsCommand, CastsAuthoredStencilsWhateverTheAlgorithm) {
  write("poke.csv", "dx,dy\n0,3\n");
  write("c.csv", "id,shape,x,y,facing,stencil\n1,stencil,10,10,0,poke\n2,stencil,10,10,90,poke\n");
  EXPECT_EQ(run("hits --stencils poke.csv" + files).out, "cast,agent\n1,3\n1,4\n");
  EXPECT_EQ(run("hits --stencils poke.csv --cell 20x60" + files).out, "cast,agent\n1,3\n1,4\n2,0x05\n");
  EXPECT_TRUE(run("hits" + files).refused("c.csv, line 2: unknown stencil \"poke\""));
}

TEST_F(HitsCommand, RewindsALogInItsOwnConventions) {
  write("t.csv", "t,guid,x,y,z\n2,7,20,3,-10\n0,7,20,3,10\n1.25,8,20,3,0\n3,8,20,3,0\n");
  write("c.csv", "id,t,shape,x,z,yaw,length,width\n1,1.5,rect,0,0,1.5707963,30,2\n");
  const std::string call =
      "hits --tracks t.csv --casts c.csv --plane xz --angles rad --zero y --clockwise "
      "--columns id=guid,time=t --columns facing=yaw";
  EXPECT_EQ(run(call).out, "cast,agent\n1,8\n");
  EXPECT_EQ(run(call + " --rewind 0.5").out, "cast,agent\n1,7\n");
}

TEST_F(HitsCommand, ComparesAlgorithmsOverallAndBySkill) {
  EXPECT_EQ(without_times(run("compare --algorithms exact,stencil,wrong-no-bodies" + files).out, 1),
            "algorithm,hits,missed,extra\nexact,6,0,0\nstencil,4,3,1\nwrong-no-bodies,5,1,0\n");
  write("new.csv", "skill,shape,radius,angle\n=Nova,circle,50,\nCleave,fan,50,90\n");
  write("old.csv", "skill,shape,radius,angle\n=Nova,circle,50,\nCleave,fan,60,10\n");
  write("c.csv", "id,skill,x,y\n8,Cleave,10,10\n9,=Nova,10,10\n");
  EXPECT_EQ(without_times(run("compare --algorithms stencil --by skill --skills new.csv" + files).out, 2),
            "skill,algorithm,hits,missed,extra\n'=Nova,stencil,2,2,0\nCleave,stencil,2,1,1\n");
  EXPECT_EQ(run("compare --skills new.csv --against old.csv" + files).out,
            "skill,hits,gained,lost\n'=Nova,4,0,0\nCleave,2,1,1\n");
  EXPECT_TRUE(run("compare --against old.csv" + files).refused("needs --skills"));
  EXPECT_TRUE(run("compare" + files).refused("name the table of skills with --skills"));
}

TEST_F(HitsCommand, NamesALegacyEncoding) {
  write("s.csv", "skill,shape,radius\n\xD0\xFD\xB7\xE7\xD5\xB6,circle,6\n");
  write("c.csv", "id,skill,x,y\n1,旋风斩,10,10\n");
  EXPECT_TRUE(run("hits --skills s.csv" + files).refused("--encoding"));
  EXPECT_EQ(run("hits --skills s.csv --encoding gbk" + files).out, "cast,agent\n1,2\n");
}

TEST_F(HitsCommand, RefusesABadCallWithOneLine) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"hist", "try hits"},
      {"hits --agents a.csv --cast c.csv", "try --casts"},
      {"hits --agents a.csv", "--casts is required"},
      {"hits --casts c.csv", "--agents or --tracks"},
      {"hits --agents - --casts -", "standard input"},
      {"hits --agents none.csv --casts c.csv", "none.csv: cannot read it"},
      {"hits --tracks a.csv --casts c.csv", "no column time"},
      {"hits extra" + files, "unknown argument \"extra\""},
      {"hits --agents a.csv" + files, "--agents"},
      {"hits --tracks a.csv" + files, "not both"},
      {"hits --rewind 1" + files, "--tracks"},
      {"hits --rewind nan" + files, "--rewind: \"nan\" is not a finite number"},
      {"hits --algorithm fast" + files, "reference, polar"},
      {"hits --cell 0" + files, "--cell: "},
      {"hits --cell 0x10" + files, "above 0"},
      {"hits --cell 20x" + files, "W or WxH"},
      {"hits --directions 361" + files, "360 facings"},
      {"hits --rule all" + files, "centre, touch or cover"},
      {"hits --angles grad" + files, "deg or rad"},
      {"hits --encoding runes" + files, "--encoding: "},
      {"hits --plugin none.so" + files, "none.so"},
      {"hits --algorithm stencil --cell 0.01" + files, "c.csv, line 3: "},
      {"compare --by caster" + files, "choose skill"},
  };
  for (const auto& [call, words] : faults) {
    const Ran ran = run(call);
    EXPECT_TRUE(ran.refused(words)) << call << "\n" << ran.err;
    EXPECT_EQ(ran.err.find('\n'), ran.err.size() - 1) << call;
  }
}

TEST_F(HitsCommand, SaysWhenItCannotWrite) {
  if (std::filesystem::exists("/dev/full")) {
    EXPECT_TRUE(run("hits" + files + " > /dev/full").refused("No space left"));
  }
  std::string crowd = "id,x,y\n";  // More output than a pipe holds.
  for (int id = 0; id < 30000; ++id) crowd += std::to_string(id) + ",20,10\n";
  write("a.csv", crowd);
  const Ran ran = shell("{ hitgrid hits" + files + "; echo $? >&2; } | true");
  EXPECT_EQ(ran.err, "hitgrid: cannot write to standard output: Broken pipe; the output is incomplete\n2\n");
}

TEST_F(HitsCommand, ExplainsItself) {
  EXPECT_TRUE(run("--version").out.starts_with("hitgrid "));
  EXPECT_NE(run("--help").out.find("  compare "), std::string::npos);
  EXPECT_TRUE(run("").refused("Commands:"));
  const Ran help = run("hits --help");
  EXPECT_EQ(help.status, 0);
  EXPECT_NE(help.out.find("--clockwise"), std::string::npos);
  EXPECT_EQ(run("help hits").out, help.out);
}

}  // namespace
}  // namespace hitgrid::test
