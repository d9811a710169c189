#include <gtest/gtest.h>

#include "sandbox/app/sandbox_window.hpp"

namespace hitgrid::test {
namespace {

TEST(FightWindow, AFightIsBuiltFromANewSceneWithTheMouse) {
  const Screen screen;
  SandboxWindow window(screen, "fan-of-0");
  const auto click_each = [&](std::initializer_list<const char*> widgets) {
    for (const char* widget : widgets) window.click(widget);
  };
  click_each({"Scene", "New", "Agent"});
  window.click(window.on_screen({-20, 0}));
  window.click("Group");
  window.click(window.on_screen({100, 0}));
  window.click("Route");
  window.click(window.on_screen({100, 120}));
  window.click("Route");
  EXPECT_EQ(window.fact("agents"), "6");
  EXPECT_TRUE(window.shows("waypoint 2"));

  window.command("add a cast shot");
  click_each(
      {"Flight", "at a speed", "Moves", "on an agent", "Looks", "at an agent", "Fires", "on the timeline"});
  EXPECT_EQ(window.fact("use of shot 1"), "winding up 0");
  EXPECT_GT(window.number("in danger"), 0);

  const Vec2 second = (window.spot("timeline end") - window.spot("timeline start")) * 0.1;
  window.drag(window.spot("bar of shot 1"), window.spot("bar of shot 1") + second * 2);
  EXPECT_EQ(window.fact("use of shot 1"), "waiting 0");
  window.click(window.spot("timeline start") + second * 3.2);
  EXPECT_TRUE(window.fact("use of shot 1").starts_with("in flight"));
  window.press("ctrl+z");
  EXPECT_EQ(window.fact("use of shot 1"), "waiting 0");

  window.command("add a cast chain");
  EXPECT_EQ(window.number("field Links"), 4);
  EXPECT_EQ(window.fact("use of chain 2"), "winding up 0");
}

}  // namespace
}  // namespace hitgrid::test
