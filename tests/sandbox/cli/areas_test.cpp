#include <gtest/gtest.h>

#include "support/command_line.hpp"

namespace hitgrid::test {
namespace {

class AreaCommands : public testing::Test, protected Folder {
 protected:
  AreaCommands() {
    write("a.csv",
          "area,name,x,y\n0xA,长安,0,0\n0xA,,100,0\n0xA,,100,100\n0xA,,0,100\n"
          "2,\"Market, east\",12,12\n2,,28,12\n2,,28,28\n2,,12,28\n");
    write("cave.tmx",
          "<map><objectgroup><object id='1' name='Lair' class='den' width='50' height='50'/>"
          "<object id='2' name='Pit' x='40' width='20' height='20'/></objectgroup></map>");
    write("p.csv", "id,x,y\n3,-0.5,5\n1,20,20\n2,100,100\n");
  }
};

TEST_F(AreaCommands, AreasListsParentsAndBoxes) {
  EXPECT_EQ(run("areas --areas a.csv").out,
            "area,name,map,parent,min_x,min_y,max_x,max_y\n"
            "2,\"Market, east\",,0xA,12,12,28,28\n0xA,长安,,,0,0,100,100\n");
  EXPECT_TRUE(run("areas --areas cave.tmx --class den --details")
                  .out.ends_with("\n1,Lair,cave,,0,0,50,50,0,2500,den\n"));
  EXPECT_EQ(run("areas --areas a.csv --export csv | hitgrid areas --areas -").out,
            run("areas --areas a.csv").out);
  EXPECT_TRUE(run("areas --areas a.csv --memory").out.ends_with(",5,10\n"));
}

TEST_F(AreaCommands, CheckExitsWithOneWhenItFindsFaults) {
  EXPECT_EQ(run("areas --areas a.csv --check").status, 0);
  const Ran small = run("areas --areas a.csv --check --cell 20");
  EXPECT_EQ(small.status, 1);
  EXPECT_EQ(small.out, "area,map,problem,other,x,y\n2,,too-small,,20,20\n");
  EXPECT_NE(run("areas --areas cave.tmx --check").out.find("\n1,cave,overlap,2,"), std::string::npos);
}

TEST_F(AreaCommands, LocateListsAllAreasOrTheInnermost) {
  const std::string call = "locate --areas a.csv --points p.csv";
  EXPECT_EQ(run(call).out, "point,area,name,map\n1,2,\"Market, east\",\n1,0xA,长安,\n2,0xA,长安,\n");
  EXPECT_EQ(run(call + " --innermost").out,
            "point,area,name,map\n1,2,\"Market, east\",\n2,0xA,长安,\n3,,,\n");
  EXPECT_EQ(run(call + " --innermost --algorithm scanline").out,
            "point,area,name,map\n1,0xA,长安,\n2,,,\n3,,,\n");
}

TEST_F(AreaCommands, MapsAreSeparateWorlds) {
  write("q.csv", "id,x,y,map\n1,5,5,cave\n2,5,5,\n3,5,5,moon\n");
  const Ran ran = run("locate --areas a.csv --areas cave.tmx --points q.csv --innermost");
  EXPECT_EQ(ran.out, "point,area,name,map\n1,1,Lair,cave\n2,0xA,长安,\n3,,,moon\n");
  EXPECT_NE(ran.err.find("moon"), std::string::npos);
  write("den.tmx", read("cave.tmx"));
  EXPECT_TRUE(run("locate --areas den.tmx --areas cave.tmx --points p.csv").refused("--map"));
  EXPECT_EQ(run("locate --areas den.tmx --areas cave.tmx --points p.csv --map den").out,
            "point,area,name,map\n1,1,Lair,den\n");
}

TEST_F(AreaCommands, VisitsComeByTimeAndRespectTheMargin) {
  write("t.csv", "time,id,x,y\n3,1,-1,50\n0,1,20,20\n1,1,-1,50\n2,1,1,50\n0.5,2,50,50\n");
  const std::string start =
      "time,agent,event,area,name,map\n0,1,enter,0xA,长安,\n0,1,enter,2,\"Market, east\",\n"
      "0.5,2,enter,0xA,长安,\n1,1,leave,2,\"Market, east\",\n";
  EXPECT_EQ(run("visits --areas a.csv --tracks t.csv --margin 2").out, start);
  EXPECT_EQ(run("visits --areas a.csv --tracks t.csv").out,
            start + "1,1,leave,0xA,长安,\n2,1,enter,0xA,长安,\n3,1,leave,0xA,长安,\n");
  write("portal.csv", "time,id,x,y,map\n0,1,5,5,\n1,1,5,5,cave\n");
  EXPECT_EQ(run("visits --areas a.csv --areas cave.tmx --tracks portal.csv --leave-at-end").out,
            "time,agent,event,area,name,map\n0,1,enter,0xA,长安,\n1,1,leave,0xA,长安,\n"
            "1,1,enter,1,Lair,cave\n1,1,leave,1,Lair,cave\n");
}

TEST_F(AreaCommands, VisitsCountBodiesOnlyWhenAsked) {
  write("t.csv", "time,id,x,y,body\n0,1,-4,50,3\n1,1,-3,50,3\n2,1,-4,50,3\n3,1,-6,50,3\n4,1,-6,50,6\n");
  write("hitgrid.toml", "bodies = 'full'\n");
  const std::string header = "time,agent,event,area,name,map\n";
  const std::string call = "visits --areas a.csv --tracks t.csv";
  for (const char* flags : {"", " --bodies none", " --project hitgrid.toml"})
    EXPECT_EQ(run(call + flags).out, header) << flags;
  for (const char* flags : {" --bodies", " --bodies full", " --bodies --project hitgrid.toml"}) {
    EXPECT_EQ(run(call + flags).out,
              header + "1,1,enter,0xA,长安,\n2,1,leave,0xA,长安,\n4,1,enter,0xA,长安,\n")
        << flags;
  }
  EXPECT_EQ(run(call + " --bodies --margin 2").out,
            header + "1,1,enter,0xA,长安,\n3,1,leave,0xA,长安,\n4,1,enter,0xA,长安,\n");
  EXPECT_TRUE(run(call + " --bodies fat").refused("--bodies"));

  write("loft.csv", "area,name,x,y,min_z\n1,Loft,0,0,3\n1,,9,0,\n1,,0,9,\n");
  write("tall.csv", "time,id,x,y,elevation,height\n0,1,1,1,0,2\n0,2,1,1,0,3\n");
  write("tall.jsonl", R"({"type":"agent","time":0,"id":2,"x":-1,"y":1,"body":1,"elevation":0,"height":3})"
                      "\n");
  for (const char* tracks : {"--tracks tall.csv", "--log tall.jsonl"})
    EXPECT_EQ(run(std::string("visits --areas loft.csv --bodies ") + tracks).out,
              header + "0,2,enter,1,Loft,\n");
  EXPECT_NE(run("visits --areas a.csv --tracks tall.csv --bodies").err.find("no sample has a body"),
            std::string::npos);
}

TEST_F(AreaCommands, RefuseBadCalls) {
  write("twice.csv", "id,x,y\n1,0,0\n1,5,5\n");
  EXPECT_TRUE(run("locate --areas a.csv --points twice.csv").refused("line 3"));
  EXPECT_TRUE(run("locate --areas a.csv --points p.csv --algorithm scanline").refused("--innermost"));
  EXPECT_TRUE(run("areas --areas a.csv --check --cell 1e-6").refused("16 million rows"));
  EXPECT_TRUE(run("areas --areas a.csv --check --export json").refused("choose one"));
  EXPECT_TRUE(run("areas --areas a.csv --areas a.csv").refused("also in"));
  EXPECT_TRUE(run("areas --areas cave.tmx --class inn").refused("den"));
  EXPECT_TRUE(run("visits --areas a.csv --tracks p.csv --margin=-1").refused("--margin"));
}

}  // namespace
}  // namespace hitgrid::test
