#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <hitgrid/geometry/random.hpp>
#include <sstream>

#include "sandbox/app/sandbox_window.hpp"

namespace hitgrid::test {
namespace {

constexpr std::array workspaces{"Casts", "Stencils", "Areas", "Movement", "Profile"};

TEST(SandboxProgram, ListsItsScenesAndRefusesBadCallsWithoutADisplay) {
  const Folder folder;
  const auto run = [&](const std::string& arguments) {
    return folder.shell("unset DISPLAY WAYLAND_DISPLAY; hitgrid-sandbox " + arguments);
  };
  EXPECT_TRUE(run("--list").out.starts_with("crowd\nlattice\n"));
  EXPECT_TRUE(run("--agents many").refused("--agents"));
  EXPECT_TRUE(run("--agents 1000001").refused("1000000"));
  EXPECT_TRUE(run("--size 12").refused("WxH"));
  EXPECT_TRUE(run("--colour").refused("--colour"));
  EXPECT_TRUE(run("crowds").refused("no such scene or file"));
  EXPECT_TRUE(run("--workspace squads").refused("Movement"));
  EXPECT_TRUE(run("--frames 1 --screenshot no/where.png").refused("folder does not exist"));
  folder.write("cut.toml", "format = 1\nname = \"cut\"\n");
  EXPECT_TRUE(run("cut.toml").refused("cut short"));
  folder.write("gbk.csv",
               "area,name,x,y\n1,\xB3\xA4\xB0\xB2,0,0\n1,\xB3\xA4\xB0\xB2,9,0\n1,\xB3\xA4\xB0\xB2,0,9\n");
  EXPECT_TRUE(run("gbk.csv").refused("--encoding"));
  EXPECT_TRUE(run("gbk.csv --encoding GBK").refused("xvfb-run")) << "it reads the file, then wants a display";
  EXPECT_TRUE(run("--angles turns").refused("choose deg or rad"));
}

TEST(SandboxProgram, ExplainsADisplayWithoutOpenGl33) {
  const Screen screen;
  EXPECT_TRUE(
      screen.here("MESA_GL_VERSION_OVERRIDE=2.1 hitgrid-sandbox --frames 1").refused("no OpenGL 3.3"));
}

TEST(SandboxProgram, WritesAScreenshotAndARowOfTimingsForEachFrame) {
  const Screen screen;
  ASSERT_EQ(
      screen
          .here("hitgrid-sandbox --agents 50000 --size 640x360 --frames 4 --screenshot s.png --timings t.csv")
          .status,
      0);
  const std::string timings = screen.read("t.csv");
  EXPECT_TRUE(timings.starts_with("frame,total_ms,move_ms,index_ms,casts_ms,draw_ms,ui_ms\n1,"));
  EXPECT_EQ(std::count(timings.begin(), timings.end(), '\n'), 5);
  EXPECT_EQ(screen.read("s.png").substr(16, 8), std::string("\0\0\x02\x80\0\0\x01\x68", 8)) << "640 by 360";
}

// While a test drives the window, any OpenGL error ends the program.
TEST(SandboxProgram, ShowsEverySceneInEveryWorkspace) {
  const Screen screen;
  std::istringstream names(screen.shell("hitgrid-sandbox --list").out);
  SandboxWindow window(screen);
  int shown = 0;
  for (std::string name; std::getline(names, name); ++shown) {
    EXPECT_EQ(window.fact("scene"), name);
    EXPECT_EQ(window.fact("error"), "") << name;
    window.press("period ctrl+2 ctrl+3 ctrl+4 ctrl+5 ctrl+1 Next");
  }
  EXPECT_GT(shown, 20);
}

std::string random_input(Random& random) {
  constexpr std::array keys{
      "space",  "period",      "comma",        "n",      "f",      "g",      "m",      "x",
      "y",      "c",           "Delete",       "Escape", "Escape", "Return", "ctrl+z", "ctrl+shift+z",
      "ctrl+d", "shift+a",     "Left",         "Up",     "7",      "5",      "0",      "minus",
      "equal",  "bracketleft", "bracketright", "e",      "w",      "s",      "t",      "End"};
  // Below the menus, which could quit or write a file.
  const auto place = [&] {
    return fmt::format("mousemove {} {}", random.whole(0, 1279), random.whole(44, 719));
  };
  switch (random.below(6)) {
    case 0:
    case 1: return fmt::format("key --delay 0 {}", keys[random.below(keys.size())]);
    case 2: return place() + " mousedown 1 " + place() + " mouseup 1";
    case 3: return place() + fmt::format(" mousedown {0} mouseup {0}", random.whole(3, 5));
    default: return place() + " mousedown 1 mouseup 1";
  }
}

TEST(SandboxProgram, SurvivesSeededRandomClicksAndKeys) {
  constexpr std::array scenes{"crowd --agents 500", "stencils", "areas", "formations", "sync"};
  const Screen screen;
  Random random(1);
  for (std::size_t tab = 0; tab < workspaces.size(); ++tab) {
    screen.shell("rm -rf config/hitgrid/unsaved");
    SandboxWindow window(screen, fmt::format("{} --workspace {}", scenes[tab], workspaces[tab]));
    for (int burst = 0; burst < 6; ++burst) {
      std::string inputs = random_input(random);
      for (int input = 1; input < 10; ++input) inputs += " " + random_input(random);
      window.send(inputs + " key Escape Escape");
    }
    EXPECT_EQ(window.exit_status(), std::nullopt) << workspaces[tab];
  }
}

}  // namespace
}  // namespace hitgrid::test
