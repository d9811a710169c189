#include <gtest/gtest.h>

#include "sandbox/app/sandbox_window.hpp"

namespace hitgrid::test {
namespace {

TEST(SavingWindow, ASavedSceneReopensOnTheSameFrameAndReplays) {
  const Screen screen;
  std::map<std::string, std::string> before;
  {
    SandboxWindow window(screen, "crowd --agents 2000 --seed 5");
    window.press("space");
    window.fill("Radius", "171");
    window.press("n ctrl+s");
    window.choose_file("kept");
    EXPECT_EQ(window.fact("unsaved"), "no");
    for (const char* name :
         {"step", "hits", "agent", "reason", "field Radius", "field Agent x", "value Gap"}) {
      before[name] = window.fact(name);
    }
    window.send_last("key ctrl+q");
    EXPECT_TRUE(window.eventually([&] { return window.exit_status() == 0; }));
  }
  const SandboxWindow window(screen, "kept.toml");
  for (const auto& [name, value] : before) {
    EXPECT_FALSE(value.empty()) << name;
    EXPECT_EQ(window.fact(name), value) << name;
  }
  EXPECT_EQ(screen.run("replay kept.toml").status, 0);
}

TEST(SavingWindow, ClosingAsksFirstAndACrashLosesNothing) {
  const Screen screen;
  {
    SandboxWindow window(screen, "lattice");
    window.press("space");
    window.fill("Radius", "77");
    window.press("ctrl+q");
    EXPECT_EQ(window.fact("dialog"), "Save your changes?");
    window.click("Cancel");
    EXPECT_EQ(window.exit_status(), std::nullopt);
    ASSERT_TRUE(window.eventually(
        [&] { return screen.shell("grep -q 'radius = 77' config/hitgrid/unsaved/*").status == 0; }));
  }
  {
    SandboxWindow window(screen, "fan-across-zero");
    ASSERT_EQ(window.fact("dialog"), "Restore unsaved work?");
    window.click("Restore");
    EXPECT_EQ(window.fact("field Radius"), "77");
    EXPECT_EQ(window.fact("unsaved"), "yes");
    window.press("c ctrl+q");
    const Vec2 discard = window.spot("Discard");
    window.hover(discard);
    window.send_last("click 1");
    EXPECT_TRUE(window.eventually([&] { return window.exit_status() == 0; }));
  }
  const SandboxWindow window(screen, "fan-across-zero");
  EXPECT_EQ(window.fact("dialog"), "");
  EXPECT_FALSE(window.shows("frame graph")) << "the closed drawer is a setting";
}

TEST(SavingWindow, ANewerOrDamagedSceneChangesNothing) {
  const Screen screen;
  screen.write("newer.toml", "format = 2\n");
  screen.write("damaged.toml", "format = 1\nname = \"x\n");
  SandboxWindow window(screen, "fan-across-zero");
  for (const auto& [file, words] :
       {std::pair{"newer.toml", "newer.toml, line 1"}, {"damaged.toml", "damaged.toml, line 2"}}) {
    window.press("ctrl+o");
    window.choose_file(file);
    EXPECT_NE(window.fact("error").find(words), std::string::npos) << window.fact("error");
    EXPECT_EQ(window.fact("scene"), "fan-across-zero");
  }
}

}  // namespace
}  // namespace hitgrid::test
