#include <gtest/gtest.h>

#include <algorithm>

#include "sandbox/app/sandbox_window.hpp"

namespace hitgrid::test {
namespace {

constexpr const char* town_table =
    "area,name,x,y\n1,Town,0,0\n1,,400,0\n1,,400,300\n1,,0,300\n2,长安,240,100\n2,,340,100\n2,,340,200\n2,,"
    "240,200\n";

bool has(const std::string& text, const std::string& words) { return text.find(words) != std::string::npos; }

TEST(AreasWindow, TheAreaUnderTheCursorLightsUpAmongTheCasts) {
  const Screen screen;
  SandboxWindow window(screen, "crowd");
  window.press("space");
  window.hover(window.on_screen({-310, 110}));
  EXPECT_EQ(window.fact("hovered area"), "Tea House");
  EXPECT_EQ(std::ranges::count(window.facts("label"), "Tea House"), 1);
}

TEST(AreasWindow, AnAreaIsTracedEditedAndSaved) {
  const Screen screen;
  screen.write("town.csv", town_table);
  SandboxWindow window(screen, "town.csv --agents 0");
  window.press("space t");
  for (const Vec2 corner : {Vec2{40, 60}, {160, 60}, {40, 200}, {40, 60}})
    window.click(window.on_screen(corner));
  EXPECT_EQ(window.fact("area"), "Area 3");
  EXPECT_EQ(window.fact("value Parent"), "Town");
  window.fill("Name", "Docks");

  window.drag(window.on_screen({100, 60}), window.on_screen({100, 35}));
  EXPECT_EQ(window.fact("vertices"), "4");
  EXPECT_NEAR(window.number("field Vertex y"), 35, 2);
  window.drag(window.on_screen({160, 60}), window.on_screen({290, 150}));
  EXPECT_TRUE(window.eventually([&] { return window.fact("findings") == "1"; }));
  window.click(window.on_screen({290, 150}), 3);
  EXPECT_EQ(window.fact("vertices"), "3");

  window.click("Save as a table…");
  window.choose_file(screen.path("out.csv"));
  EXPECT_TRUE(has(screen.run("areas --areas out.csv").out, "3,Docks,,1,"));
  window.press("Delete");
  EXPECT_EQ(window.fact("areas"), "2");
  window.press("ctrl+z");
  EXPECT_EQ(window.fact("areas"), "3");
}

TEST(AreasWindow, TheWalkerIsSteeredAndPausesOnEntering) {
  const Screen screen;
  screen.write("town.csv", town_table);
  SandboxWindow window(screen, "town.csv --agents 0");
  window.fill("Walks at", "100");
  window.click("长安");
  window.click("Pause on entering");
  window.send("keydown Right");
  EXPECT_TRUE(window.eventually([&] { return window.fact("playing") == "no"; }));
  window.send("keyup Right");
  EXPECT_EQ(window.fact("banner"), "You have entered 长安");
  EXPECT_EQ(window.fact("notice"), "Paused: The walker entered 长安");
  EXPECT_EQ(window.fact("agents in 长安"), "1");

  window.click(window.on_screen({200, 150}), 3);
  EXPECT_TRUE(window.eventually([&] { return window.facts("event").at(0) == "Walker left 长安"; }));
}

TEST(AreasWindow, FindingsAndRowsShowAndABrokenMapChangesNothing) {
  const Screen screen;
  SandboxWindow window(screen, "areas --agents 100");
  window.press("space");
  window.click("Map");
  window.click("Catacombs");
  EXPECT_TRUE(window.eventually([&] { return window.fact("findings") == "2"; }));
  window.press("l");
  EXPECT_TRUE(window.eventually([&] { return window.fact("findings") == "4"; }));
  window.hover(window.on_screen({150, 90}));
  EXPECT_EQ(window.fact("row"),
            "Row 4, 4 runs, by first column: 0 Great Hall, 3 Crypt, 12 Great Hall, 30 no area");
  window.click("finding 2");
  window.press("n");
  EXPECT_EQ(window.fact("area"), "Tunnel");
  const Vec2 clear_of_the_legend = window.spot("canvas") - Vec2{0, 20};
  EXPECT_LT(distance(window.on_screen({750, 200}), clear_of_the_legend), 2);

  window.press("ctrl+o");
  window.choose_file(screen.write(
      "broken.tmx", "<map>\n<objectgroup>\n<object id=\"1\" template=\"gone.tx\"/>\n</objectgroup></map>"));
  EXPECT_TRUE(has(window.fact("error"), "broken.tmx, line 3")) << window.fact("error");
  EXPECT_EQ(window.fact("map"), "Catacombs");
}

TEST(AreasWindow, BoxesCirclesAndHolesAreDrawn) {
  const Screen screen;
  screen.write("town.csv", town_table);
  SandboxWindow window(screen, "town.csv --agents 0");
  window.press("space");
  window.click("Box");
  window.drag(window.on_screen({140, 200}), window.on_screen({40, 60}));
  EXPECT_EQ(window.fact("area"), "Area 3");
  EXPECT_EQ(window.fact("vertices"), "4");

  window.press("h");
  window.drag(window.on_screen({70, 100}), window.on_screen({110, 160}));
  EXPECT_EQ(window.fact("vertices"), "10");
  window.hover(window.on_screen({90, 130}));
  EXPECT_EQ(window.fact("hovered area"), "Town");

  window.click("Hole");
  for (const Vec2 corner : {Vec2{300, 40}, {440, 40}, {300, 70}, {300, 40}})
    window.click(window.on_screen(corner));
  EXPECT_TRUE(has(window.fact("error"), "must lie inside")) << window.fact("error");

  window.click("Circle");
  window.drag(window.on_screen({200, 250}), window.on_screen({230, 250}));
  EXPECT_EQ(window.fact("areas"), "4");
  EXPECT_NEAR(window.number("field Size x"), 60, 4);
  EXPECT_TRUE(window.eventually([&] { return window.fact("findings") == "0"; }));
}

TEST(AreasWindow, FindingsAreFilteredByNameAndClass) {
  const Screen screen;
  screen.write("flat.csv", "area,name,x,y,class\n1,Pier,0,0,water\n2,Pond,90,0,water\n3,Inn,50,70,house\n");
  SandboxWindow window(screen, "flat.csv --agents 0");
  window.press("space");
  ASSERT_TRUE(window.eventually([&] { return window.fact("findings listed") == "3"; }));
  window.click("Filter findings");
  window.type("water");
  EXPECT_EQ(window.fact("findings listed"), "2");
  window.type(" pond");
  EXPECT_EQ(window.fact("findings listed"), "1");
  window.click("finding 1");
  EXPECT_EQ(window.fact("area"), "Pond");
}

}  // namespace
}  // namespace hitgrid::test
