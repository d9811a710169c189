#include <gtest/gtest.h>

#include "sandbox/app/sandbox_window.hpp"

namespace hitgrid::test {
namespace {

// A blast of radius 100 at the origin, with an agent 60 to each side of it.
constexpr std::string_view two_agents = R"(format = 1
[compare]
b = "dot"
[agents]
ids = [1, 2]
rows = [[60, 0, 0, 1], [-60, 0, 0, 1]]
[[cast]]
id = 1
shape = "circle"
radius = 100
at = [0, 0]
[view]
paused = true
cast = 1
[end]
complete = true
)";

TEST(WallsWindow, WallsAreDrawnDraggedOpenedUndoneAndSaved) {
  const Screen screen;
  {
    SandboxWindow window(screen, screen.write("two.toml", two_agents));
    const auto drag = [&](Vec2 from, Vec2 to) { window.drag(window.on_screen(from), window.on_screen(to)); };
    window.click("Wall");
    drag({31, -19}, {29, 21});
    EXPECT_EQ(window.fact("hits"), "1 0 0");
    EXPECT_EQ(window.fact("shadowed cast"), "1");
    window.click("Done");
    window.click("agent 1");
    EXPECT_EQ(window.fact("blocked at"), "30 0");

    drag({30, 10}, {30, 50});
    EXPECT_EQ(window.fact("field From y"), "20");
    EXPECT_EQ(window.fact("hits"), "2 0 0");
    drag({30, 20}, {40, -20});
    EXPECT_EQ(window.fact("field From x"), "40");
    EXPECT_EQ(window.fact("hits"), "1 0 0");
    window.fill("Lowest z", "5");
    EXPECT_EQ(window.fact("hits"), "2 0 0");
    window.press("ctrl+z");
    window.click("It is a door");
    window.click("Open it");
    EXPECT_EQ(window.fact("hits"), "2 0 0");
    window.press("Return");
    EXPECT_EQ(window.fact("hits"), "1 0 0");
    window.press("Delete");
    EXPECT_EQ(window.fact("walls"), "0");
    EXPECT_EQ(window.fact("casts"), "1");

    window.click("Door");
    drag({30, -20}, {30, 20});
    window.click("Pillar");
    window.click(window.on_screen({-30, 0}));
    EXPECT_EQ(window.fact("hits"), "0 0 0");
    window.press("Escape");
    window.hover(window.on_screen({30, 10}));
    window.send("click --repeat 2 --delay 30 1");
    EXPECT_EQ(window.fact("undo"), "Open the door");
    window.press("ctrl+s");
  }
  const SandboxWindow again(screen, "two.toml");
  EXPECT_EQ(again.fact("walls"), "2");
  EXPECT_EQ(again.fact("hits"), "1 0 0");
}

TEST(WallsWindow, TilesArePaintedAndTheirLinesCompared) {
  const Screen screen;
  SandboxWindow window(screen, "diagonal-gap");
  EXPECT_EQ(window.fact("hits"), "1 0 2");
  EXPECT_EQ(window.fact("blocked at"), "60 60");
  EXPECT_EQ(window.fact("tiles of B"), "3");

  window.press("t");
  window.drag(window.on_screen({70, 70}), window.on_screen({70, 10}));
  EXPECT_EQ(window.fact("hits"), "1 0 0");
  window.press("ctrl+z");
  EXPECT_EQ(window.fact("hits"), "1 0 2");
  window.drag(window.on_screen({50, 70}), window.on_screen({70, 50}));
  EXPECT_EQ(window.fact("undo"), "Erase tiles");
  EXPECT_EQ(window.fact("hits"), "2 0 1");
  window.press("ctrl+z Escape Escape");
  EXPECT_EQ(window.fact("count bresenham differs"), "2");
  window.click("bresenham differs");
  EXPECT_EQ(window.fact("agent"), "1");
  window.click("Line of A");
  window.click("bresenham");
  EXPECT_EQ(window.fact("hits"), "3 0 0");
}

TEST(WallsWindow, AMissByHeightHasASideViewAndTheFloorFollowsTheCast) {
  const Screen screen;
  SandboxWindow window(screen, "bridge");
  EXPECT_EQ(window.fact("height gap"), "20 too high");
  window.click("circle 2");
  EXPECT_EQ(window.fact("floor"), "50");
  EXPECT_EQ(window.fact("count Too high or too low"), "3");
  window.click("Floor");
  window.click("at 0");
  EXPECT_EQ(window.fact("floor"), "0");
  window.click("Too high or too low");
  EXPECT_EQ(window.fact("height gap"), "27 too low");
}

TEST(WallsWindow, AGridOpensWithACrowdAndARaggedOneLeavesTheScene) {
  const Screen screen;
  screen.write("cave.txt", "########\n#......#\n#..#...#\n#......#\n########\n");
  screen.write("bad.map", "type octile\nheight 2\nwidth 3\nmap\n...\n@@\n");
  SandboxWindow window(screen, "cave.txt --tile 32");
  window.press("space");
  EXPECT_EQ(window.fact("scene"), "cave");
  EXPECT_EQ(window.fact("y down"), "yes");
  window.press("ctrl+o");
  window.choose_file(screen.path("bad.map"));
  EXPECT_NE(window.fact("error").find("line 6"), std::string::npos) << window.fact("error");
  EXPECT_EQ(window.fact("scene"), "cave");
  EXPECT_EQ(window.fact("walls"), "1");
}

TEST(WallsWindow, TheImportTakesWallsAndTheirFlags) {
  const Screen screen;
  screen.write("agents.csv", "id,x,y\n1,60,0\n2,-60,0\n");
  screen.write("casts.csv", "id,shape,x,y,radius\n1,circle,0,0,100\n");
  screen.write("walls.csv", "x1,y1,x2,y2\n30,90,30,110\n");
  SandboxWindow window(screen, "agents.csv casts.csv --walls walls.csv --walls-at=0,-100");
  ASSERT_TRUE(window.eventually([&] { return window.fact("preview") == "1 hit"; }));
  window.fill("Walls at y", "0");
  ASSERT_TRUE(window.eventually([&] { return window.fact("preview") == "2 hits"; }));
  window.click("Import");
  EXPECT_EQ(window.fact("walls"), "1");
}

}  // namespace
}  // namespace hitgrid::test
