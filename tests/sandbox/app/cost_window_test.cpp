#include <gtest/gtest.h>

#include "sandbox_window.hpp"

namespace hitgrid::test {
namespace {

bool settles(SandboxWindow& window) {
  return window.eventually([&] { return window.fact("resting") == "yes"; });
}

TEST(CostWindow, EveryScreenShowsTheSameTicksAndASwapOnlyExchangesThem) {
  const Screen screen;
  SandboxWindow window(screen, "crowd --agents 600");
  window.press("space");
  ASSERT_TRUE(settles(window));
  const std::string a = window.fact("bar A");
  const std::string b = window.fact("bar B");
  EXPECT_EQ(window.fact("tick A"), a + "/tick");
  EXPECT_EQ(window.fact("tick B"), b + "/tick");
  EXPECT_TRUE(window.fact("cost verdict").starts_with("stencil "));
  EXPECT_NE(window.fact("cost verdict").find("misses"), std::string::npos);
  EXPECT_FALSE(window.shows("cost polar"));

  window.press("x");
  ASSERT_TRUE(settles(window));
  EXPECT_EQ(window.fact("bar A"), b);
  EXPECT_EQ(window.fact("bar B"), a);
  window.click("Profile");
  EXPECT_TRUE(window.fact("profile A").starts_with(b));
  window.click("Casts");

  window.click("All algorithms");
  EXPECT_TRUE(window.eventually([&] { return !window.fact("cost polar").empty(); }));
  window.click("cost stencil");
  window.click("A against B");
  ASSERT_TRUE(settles(window));
  EXPECT_TRUE(window.fact("cost verdict").starts_with("stencil costs about the same a tick as stencil"));
  window.click("Frame times");
  EXPECT_TRUE(window.shows("frame graph"));
}

TEST(CostWindow, SaysWhenThereIsTooLittleToTimeAndSweepsTheAgents) {
  const Screen screen;
  SandboxWindow window(screen, "fan-across-zero");
  ASSERT_TRUE(settles(window));
  EXPECT_EQ(window.fact("cost verdict"),
            "wrong-no-wrap misses 50% and adds none; there is too little here to time.");
  EXPECT_EQ(window.fact("tick A"), "–");
  window.click("By agents");
  window.click("Sweep the agents");
  EXPECT_TRUE(window.eventually([&] { return window.fact("sweep") == "done"; }));
  EXPECT_NE(window.fact("break-even").find("wrong-no-wrap"), std::string::npos);
  EXPECT_TRUE(window.shows("tick against agents"));
  window.press("bracketright");
  EXPECT_EQ(window.fact("sweep"), "idle") << "a sweep of other cells says nothing of these";
}

TEST(GalleryWindow, StepsThroughTheCasesAndShadesEachBug) {
  const Screen screen;
  SandboxWindow window(screen, "fan-across-zero");
  const std::string of_all = window.fact("edge case").substr(1);
  EXPECT_EQ(window.fact("edge case"), "1" + of_all);
  EXPECT_NEAR(window.number("ground of A only"), 3054, 60);  // 35 degrees of a radius of 100
  EXPECT_EQ(window.number("ground of B only"), 0);
  window.press("3");
  EXPECT_EQ(window.number("ground of A only"), 0);
  EXPECT_EQ(window.fact("unsaved"), "no");
  EXPECT_TRUE(window.fact("caption").starts_with("Right answer"));
  window.click("Next case");
  EXPECT_EQ(window.fact("edge case"), "2" + of_all);
  window.press("Next");
  EXPECT_EQ(window.fact("edge case"), "3" + of_all);
  EXPECT_GT(window.number("ground of B only"), 15'000);
  window.click("Edge cases");
  window.click("giant-body");
  EXPECT_GT(window.number("ground of A only"), 10'000) << "it shades for the body that is missed";
  window.click("Previous case");
  EXPECT_EQ(window.fact("scene"), "in-the-hole");
}

TEST(GalleryWindow, NoHandleHidesAnAgentAndTheAnswerDoesNotOutliveAnEdit) {
  const Screen screen;
  SandboxWindow window(screen, "on-the-apex");
  const Vec2 apex = window.spot("agent 1");
  EXPECT_GT(distance(window.spot("handle move"), apex), 15);
  window.drag(window.spot("handle move"), window.spot("handle move") + Vec2{60, 0});
  EXPECT_EQ(window.fact("unsaved"), "yes");
  EXPECT_FALSE(window.fact("caption").starts_with("Right answer"));
  EXPECT_EQ(window.spot("agent 1").x, apex.x) << "the cast moved, and not the agent on it";
  EXPECT_NEAR(window.spot("handle move").x, apex.x + 60, 2);
  window.press("ctrl+z");
  EXPECT_TRUE(window.fact("caption").starts_with("Right answer"));
}

}  // namespace
}  // namespace hitgrid::test
