#include <gtest/gtest.h>

#include "sandbox/app/sandbox_window.hpp"

namespace hitgrid::test {
namespace {

TEST(MovementWindow, SyncIsSwitchedOnInAnySceneAndItsTablePicksThePolicy) {
  const Screen screen;
  SandboxWindow window(screen, "crowd --agents 100 --workspace Movement");
  window.press("space");
  window.click("Sync positions");
  ASSERT_TRUE(window.eventually([&] { return window.fact("study") == "done"; }));
  EXPECT_TRUE(window.fact("hits lost").starts_with("At a ping of 100 ms, cell 20 loses"));
  window.fill("Latency", "1000");
  ASSERT_TRUE(window.eventually([&] {
    return window.fact("study") == "done" && window.fact("hits lost").starts_with("At a ping of 2000 ms");
  }));
  EXPECT_FALSE(window.fact("policy every").ends_with(" 0 0"));
  window.fill("Latency", "0");
  ASSERT_TRUE(window.eventually([&] {
    return window.fact("study") == "done" && window.fact("hits lost").starts_with("At a ping of 0 ms");
  }));
  EXPECT_TRUE(window.fact("policy every").ends_with(" 0 0"));
  EXPECT_FALSE(window.fact("policy cell").ends_with(" 0 0"));
  EXPECT_GT(window.number("policy every"), 10 * window.number("policy cell"));

  window.click("policy reckoning");
  EXPECT_EQ(window.fact("field Distance"), "10");
  window.click("Mark the hits that sync changes");
  EXPECT_EQ(window.fact("b"), "exact");
  window.press("s");
  EXPECT_EQ(window.fact("stalled"), "yes");
  window.fill("Latency", "20000");
  EXPECT_NE(window.fact("error").find("limit is 10 s"), std::string::npos);
}

TEST(MovementWindow, TheSelectedAgentShowsItsPositionsAndItsView) {
  const Screen screen;
  SandboxWindow window(screen, "sync");
  window.press("space");
  EXPECT_GT(window.number("value Seen by others"), 0);
  window.fill("View radius", "1000");
  EXPECT_EQ(window.fact("in view"), "69");
  window.click("It sees");
  window.click("Agent 3");
  EXPECT_EQ(window.fact("agent"), "3");
}

TEST(MovementWindow, ASquadIsSentTurnedAndThinnedAndEachIsUndone) {
  const Screen screen;
  SandboxWindow window(screen, "formations");
  window.press("space");
  EXPECT_EQ(window.fact("caught line"), "2 of 10");
  window.drag(window.spot("leader of Guard"), window.on_screen({100, -16}));
  EXPECT_NEAR(window.number("field Goes to x"), 134, 4);
  EXPECT_EQ(window.fact("squad"), "10 staggered marching");
  window.drag(window.spot("turn squad"), window.on_screen({100, -120}));
  EXPECT_NEAR(window.number("field Facing"), 270, 2);
  window.click("pattern wedge");
  window.click("One leaves");
  window.press("space");
  EXPECT_TRUE(window.eventually([&] { return window.fact("squad") == "9 wedge arrived"; }));
  window.fill("Spacing", "0");
  EXPECT_NE(window.fact("error").find("spacing"), std::string::npos);
  for (const char* label : {"Dismiss a member", "Change the formation", "Turn squad", "Send squad"}) {
    EXPECT_EQ(window.fact("undo"), label);
    window.press("ctrl+z");
  }
  EXPECT_EQ(window.fact("squad"), "10 staggered arrived");
  EXPECT_EQ(window.fact("unsaved"), "no");
  window.click("New");
  EXPECT_EQ(window.fact("agents"), "44");
}

}  // namespace
}  // namespace hitgrid::test
