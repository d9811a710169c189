#include <gtest/gtest.h>

#include <sstream>

#include "sandbox/app/sandbox_window.hpp"

namespace hitgrid::test {
namespace {

Vec2 canvas_size(const SandboxWindow& window) {
  Vec2 size;
  std::istringstream(window.fact("canvas size")) >> size.x >> size.y;
  return size;
}

TEST(RoomToWork, TheCanvasStartsWithHalfOfTheWindow) {
  const Screen screen;
  screen.shell("rm -r config");
  std::istringstream names(screen.shell("hitgrid-sandbox --list").out);
  SandboxWindow window(screen, "--agents 100");
  for (std::string name; std::getline(names, name); window.press("Next")) {
    if (!window.shows("world")) continue;  // A page in place of the canvas.
    EXPECT_GE(canvas_size(window).x * canvas_size(window).y, 1280 * 720 / 2) << name;
  }
}

TEST(RoomToWork, PanelsResizeCollapseAndAreRemembered) {
  const Screen screen;
  Vec2 last;
  {
    SandboxWindow window(screen, "fan-across-zero");
    const Vec2 first = canvas_size(window);
    const auto drag_by = [&](const std::string& panel, Vec2 offset) {
      const Vec2 grip = window.spot("splitter of the " + panel);
      window.drag(grip, grip + offset);
    };
    drag_by("inspector", {-50, 0});
    EXPECT_NEAR(canvas_size(window).x, first.x - 50, 1);
    drag_by("drawer", {0, -40});
    EXPECT_NEAR(canvas_size(window).y, first.y - 40, 1);
    drag_by("list", {-170, 0});
    EXPECT_FALSE(window.shows("Delete"));
    window.hover(window.spot("splitter of the list"));
    window.send("click --repeat 2 --delay 10 1");
    EXPECT_TRUE(window.shows("Delete"));
    window.command("left panel");
    EXPECT_FALSE(window.shows("Delete"));
    last = canvas_size(window);
    window.quit();
  }
  const SandboxWindow window(screen, "fan-across-zero");
  EXPECT_EQ(canvas_size(window), last);
}

TEST(RoomToWork, AMessageLeavesTheCanvasAloneAndNamesNoFlag) {
  const Screen screen;
  screen.write("gbk.csv", "area,name,x,y\n1,\xB3\xA4,0,0\n1,\xB3\xA4,9,0\n1,\xB3\xA4,0,9\n");
  SandboxWindow window(screen, "fan-across-zero");
  const Vec2 size = canvas_size(window);
  window.press("ctrl+o");
  window.choose_file("gbk.csv");
  EXPECT_NE(window.fact("error").find("Scene > Your engine's conventions"), std::string::npos)
      << window.fact("error");
  EXPECT_EQ(window.fact("error").find("--"), std::string::npos);
  EXPECT_EQ(canvas_size(window), size);
  EXPECT_GT(window.spot("message").x, window.spot("canvas").x + size.x / 2);
  window.press("Tab");
  EXPECT_GT(window.spot("message").y, window.spot("canvas").y + canvas_size(window).y / 2);
}

TEST(RoomToWork, NumbersShowAllTheirDigitsOnRequest) {
  const Screen screen;
  SandboxWindow window(screen, "fan-across-zero");
  window.fill("Radius", "123.456789012");
  EXPECT_EQ(window.fact("shown Radius"), "≈123.457");
  window.click("Radius");
  window.press("Return");
  window.command("show all digits");
  EXPECT_EQ(window.fact("shown Radius"), "123.456789012");
}

TEST(RoomToWork, ANewSceneIsEmptyAndARecentFileIsAClickAway) {
  const Screen screen;
  {
    SandboxWindow window(screen, "fan-across-zero");
    window.press("ctrl+n");
    EXPECT_EQ(window.fact("agents") + window.fact("casts"), "00");
    window.press("shift+a ctrl+s");
    window.choose_file("mine");
    window.quit();
  }
  SandboxWindow window(screen, "fan-across-zero");
  window.click("Scene");
  window.click("Scene/Recent files");
  window.click("mine.toml  in " + std::filesystem::path(screen.path()).parent_path().string());
  EXPECT_EQ(window.fact("scene"), "untitled");
  EXPECT_EQ(window.fact("agents"), "1");
}

TEST(RoomToWork, TheCursorAndTheRulerMeasureAndTheSelectionIsFramed) {
  const Screen screen;
  SandboxWindow window(screen, "lattice");
  window.press("space r");
  // Both ends snap to agents.
  window.drag(window.on_screen({11, 9}), window.on_screen({69, 91}));
  EXPECT_EQ(window.fact("ruler"), "100 at 53.1°");
  Vec2 cursor;
  char comma = 0;
  std::istringstream(window.fact("cursor")) >> cursor.x >> comma >> cursor.y;
  EXPECT_LT(distance(cursor, {69, 91}), 3);
  window.press("Escape");
  EXPECT_EQ(window.fact("ruler"), "");

  const double zoom = window.number("zoom");
  window.press("shift+f");
  EXPECT_GT(window.number("zoom"), 1.2 * zoom);
  EXPECT_LT(distance(window.on_screen({-210, -10}), window.spot("canvas")), 40) << "the middle of the fan";
}

}  // namespace
}  // namespace hitgrid::test
