#include <gtest/gtest.h>

#include "sandbox/app/sandbox_window.hpp"

namespace hitgrid::test {
namespace {

TEST(ShellWindow, TheLegendsButtonSwitchesLayers) {
  const Screen screen;
  SandboxWindow window(screen, "fan-across-zero");
  window.click("Layers");
  window.click("Grid");
  window.press("Escape");
  window.quit();
  EXPECT_NE(screen.read("config/hitgrid/settings.toml").find("layers_off = [\"Grid\"]"), std::string::npos);
}

TEST(ShellWindow, KeysWorkAfterEscapeFromASubmenu) {
  const Screen screen;
  SandboxWindow window(screen, "fan-across-zero");
  window.click("Scene");
  window.click("Scene/Edge cases");
  ASSERT_TRUE(window.shows("fan-of-180"));
  window.press("Escape period");
  EXPECT_EQ(window.fact("step"), "1");
}

TEST(ShellWindow, ADialogAtTheStartCoversTheLegend) {
  const Screen screen;
  screen.write("agents.csv", "id,x,y\n1,0,0\n");
  screen.write("casts.csv", "id,shape,x,y,radius\n1,circle,0,0,5\n");
  SandboxWindow window(screen, "fan-across-zero agents.csv casts.csv");
  ASSERT_EQ(window.fact("dialog"), "Import");
  const std::vector<std::string> windows = window.facts("window");
  ASSERT_FALSE(windows.empty());
  EXPECT_EQ(windows.back(), "Import");
}

// xdotool finds each character's key in the layout, as a person would.
TEST(ShellWindow, PunctuationFollowsTheKeyboardLayout) {
  for (const std::string layout : {"fr", "us -variant dvorak", "de"}) {
    SCOPED_TRACE(layout);
    const Screen screen;
    // The first fake key makes the server switch keyboards, which would undo the layout.
    ASSERT_EQ(screen.here("xdotool key F11 && setxkbmap " + layout).status, 0);
    SandboxWindow window(screen, "fan-across-zero");
    window.press("period period period comma");
    EXPECT_EQ(window.fact("step"), "2");
    const double zoom = window.number("zoom");
    window.press("equal equal minus");
    EXPECT_NEAR(window.number("zoom"), 2 * zoom, 1e-6);
    EXPECT_EQ(window.fact("unsaved"), "no");
    window.press("bracketright");
    EXPECT_EQ(window.fact("field Cell width"), "40");
    window.click("Name");
    window.type("old");
    window.press("ctrl+a");
    window.type("new\n");
    EXPECT_EQ(window.fact("field Name"), "new");
  }
}

}  // namespace
}  // namespace hitgrid::test
