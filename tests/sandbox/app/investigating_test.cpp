#include <gtest/gtest.h>

#include <algorithm>

#include "sandbox/app/sandbox_window.hpp"

namespace hitgrid::test {
namespace {

// In metres. Gorm walks along x at 0.1 a second, and is at 14.97 when Aria's Nova misses him.
constexpr const char* two_faults =
    R"({"type":"agent","time":0,"id":1,"name":"Aria","team":"blue","x":12,"y":0,"body":0.5,"map":"keep"}
{"type":"agent","time":0,"id":2,"name":"Gorm","team":"red","x":0,"y":0,"body":0.5,"map":"keep"}
{"type":"agent","time":0,"id":3,"name":"Rat","x":300,"y":0,"body":0.5,"map":"cave"}
{"type":"agent","time":0,"id":4,"name":"Bex","x":320,"y":0,"body":0.5,"map":"cave"}
{"type":"cast","time":30,"id":1,"skill":"Bite","caster":3,"x":300,"y":0,"map":"cave"}
{"type":"hit","cast":1,"agent":4}
{"type":"agent","time":62,"id":2,"x":6.2,"y":0}
{"type":"cast","time":62,"id":2,"skill":"Nova","caster":1,"x":12,"y":0,"map":"keep"}
{"type":"note","time":90,"text":"phase two"}
{"type":"agent","time":100,"id":2,"x":10,"y":0}
{"type":"cast","time":100,"id":3,"skill":"Nova","caster":1,"x":12,"y":0,"map":"keep"}
{"type":"hit","cast":3,"agent":2}
{"type":"agent","time":149.7,"id":2,"x":14.97,"y":0}
{"type":"cast","time":149.7,"id":4,"skill":"Nova","caster":1,"x":12,"y":0,"map":"keep"}
{"type":"agent","time":200,"id":2,"x":20,"y":0}
)";

using Lines = std::vector<std::string>;

class InvestigatingWindow : public testing::Test {
 protected:
  std::string arguments() const {
    screen.write("fight.jsonl", two_faults);
    screen.write("skills.csv", "skill,shape,radius\nNova,circle,5\nBite,circle,2\n");
    return "fight.jsonl --skills skills.csv";
  }
  bool labels(const std::string& name) const { return std::ranges::count(window.facts("label"), name) > 0; }
  bool frames(Vec2 point) const {
    const Vec2 offset = window.on_screen(point) - window.spot("canvas");
    return std::abs(offset.x) < 400 && std::abs(offset.y) < 250;
  }

  Screen screen;
  SandboxWindow window{screen, arguments()};
};

TEST_F(InvestigatingWindow, GoesToEachFaultFiltersTheCastsAndExportsARecording) {
  ASSERT_TRUE(window.eventually([&] { return !window.fact("fault").empty(); }));
  EXPECT_EQ(window.facts("row"),
            (Lines{"0:30.0, Bite by Rat wrongly hit Bex", "2:29.7, Nova by Aria missed Gorm"}));
  EXPECT_EQ(window.fact("fault marks"), "2");
  EXPECT_EQ(window.fact("note on the scrubber"), "phase two");
  EXPECT_EQ(window.fact("field Cell width"), "1");

  window.click("first fault mark");
  EXPECT_EQ(window.fact("map"), "cave");
  EXPECT_TRUE(window.eventually([&] { return frames({298, 0}) && frames({320, 0}) && labels("Bex"); }));
  window.press("n");
  EXPECT_EQ(window.fact("fault"), "2:29.7, Nova by Aria missed Gorm");
  EXPECT_EQ(window.fact("time"), "2:29.700");
  EXPECT_EQ(window.fact("map"), "keep");
  EXPECT_TRUE(
      window.eventually([&] { return frames({7, 0}) && frames({17, 0}) && window.number("zoom") > 20; }));

  window.click("Export a recording…");
  window.choose_file("fault.jsonl");
  const Ran audited = screen.run("audit --log fault.jsonl");
  EXPECT_EQ(audited.status, 1) << audited.err;
  EXPECT_TRUE(audited.out.starts_with("cast,agent,fault,gap\n4,2,missed,-2.5")) << audited.out;

  window.click("Cast list");
  EXPECT_EQ(window.fact("listed casts"), "3");
  window.click("Shown map");
  window.click("All maps");
  window.click("Fault");
  window.click("With a fault");
  EXPECT_EQ(window.fact("listed casts"), "2");
  window.click("Skill");
  window.click("Bite");
  EXPECT_EQ(window.facts("row"), Lines{"0:30.0, Bite by Rat 1 hit, 1 fault"});
  window.click("Cast by");
  window.click("Aria");
  EXPECT_EQ(window.fact("listed casts"), "0");
}

TEST_F(InvestigatingWindow, FindsFollowsAndTrailsAnAgentAndListsWhatHitIt) {
  ASSERT_TRUE(window.eventually([&] { return !window.fact("fault").empty(); }));
  window.click("Shown map");
  window.click("cave");
  EXPECT_FALSE(window.shows("agent 2"));
  window.press("ctrl+f");
  ASSERT_TRUE(window.eventually([&] { return window.fact("typing") == "yes"; }));
  window.type("gor");
  window.press("Return");
  EXPECT_EQ(window.fact("agent"), "2");
  EXPECT_TRUE(window.eventually([&] { return labels("Gorm"); }));
  EXPECT_EQ(window.facts("close cast"),
            (Lines{"1:02.0, Nova by Aria: missed by 0.3", "1:40.0, Nova by Aria: hit",
                   "2:29.7, Nova by Aria: should have hit"}));

  window.press("l shift+l");
  window.click("1:40.0, Nova by Aria");
  EXPECT_EQ(window.fact("centre"), "10 0");
  EXPECT_GT(window.number("lines of trails"), 0);
  window.press("shift+period");
  EXPECT_NEAR(window.number("centre"), 10.1, 0.01);
  window.drag(window.spot("canvas") + Vec2{-300, 150}, window.spot("canvas") + Vec2{-200, 150});
  const std::string panned = window.fact("centre");
  window.press("shift+period");
  EXPECT_EQ(window.fact("centre"), panned);
}

}  // namespace
}  // namespace hitgrid::test
