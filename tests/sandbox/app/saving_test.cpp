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
    window.quit();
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
  screen.write("newer.toml", "format = 99\n");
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

TEST(SavingWindow, AFileThatChangedOnDiskIsReplacedOnlyWhenAsked) {
  const Screen screen;
  SandboxWindow window(screen, "fan-across-zero");
  window.press("ctrl+s");
  window.choose_file("shared");
  window.fill("Radius", "77");
  window.press("ctrl+s");
  ASSERT_EQ(window.fact("unsaved"), "no") << "its own saving is no change";

  const std::string theirs = "# theirs\n" + screen.read("shared.toml");
  screen.write("shared.toml", theirs);
  window.fill("Radius", "78");
  window.press("ctrl+s");
  EXPECT_EQ(window.fact("dialog"), "The file has changed");
  window.press("Escape ctrl+q");
  window.click("Save");
  ASSERT_EQ(window.fact("dialog"), "The file has changed");
  window.click("Cancel");
  window.press("ctrl+s");
  window.click("Save as…");
  window.choose_file("mine");
  EXPECT_EQ(screen.read("shared.toml"), theirs);

  screen.write("mine.toml", theirs);
  window.press("ctrl+s");
  window.click("Replace it");
  EXPECT_NE(screen.read("mine.toml").find("radius = 78"), std::string::npos);
}

TEST(SavingWindow, ClosingKeepsTheSettingsThatAnotherWindowSaved) {
  const Screen screen;
  SandboxWindow window(screen, "fan-across-zero");
  screen.write("config/hitgrid/settings.toml", "format = 1\ntick_budget_ms = 9\n");
  window.command("layers grid");
  window.quit();
  const std::string settings = screen.read("config/hitgrid/settings.toml");
  EXPECT_NE(settings.find("tick_budget_ms = 9"), std::string::npos) << settings;
  EXPECT_NE(settings.find("Grid"), std::string::npos) << settings;
}

TEST(SavingWindow, NamesThatAreNotUtf8AreSavedAndOpenedAgain) {
  for (const std::string name : {"\xB3\xA4\xB0\xB2", "caf\xE9", "x😀"}) {
    const Screen screen;
    screen.write(name + ".csv", "area,name,x,y\n1,a,0,0\n1,a,9,0\n1,a,0,9\n");
    {
      SandboxWindow window(screen, name + ".csv --agents 0");
      window.press("ctrl+s");
      window.press("Return");
      EXPECT_EQ(window.fact("notice"), "Saved " + screen.path(name + ".toml"));
      window.press("ctrl+shift+s");
      window.type("typed.toml\n");
      EXPECT_EQ(window.fact("notice"), "Saved " + screen.path("typed.toml"));
      window.quit();
    }
    const SandboxWindow window(screen, name + ".toml");
    EXPECT_EQ(window.fact("scene"), name);
    EXPECT_EQ(window.fact("error"), "");
  }
}

TEST(SavingWindow, RunningOutOfMemoryLeavesTheOpenScene) {
  const Screen screen;
  if (screen.shell("grep -q __asan_init \"$(command -v hitgrid-sandbox)\"").status == 0)
    GTEST_SKIP() << "AddressSanitizer ends a program whose memory runs out";
  std::string rows;
  std::string corners;
  std::string casts;
  std::string objects;
  for (int row = 0; row < 400'000; ++row) {
    rows += "[1.5, 2.5, 3.5],\n";
    if (row % 4 == 0) casts += "[[cast]]\nshape = \"circle\"\nradius = 2.5\n";
    objects += R"({"x": 1, "y": [2]},)";
    corners +=
        std::to_string(row / 3 + 1) + ",a," + std::to_string(row) + "," + std::to_string(row % 2) + "\n";
  }
  screen.write("long.toml", "format = 1\nrows = [\n" + rows + "]\n");
  screen.write("casts.toml", "format = 1\n" + casts);
  screen.write("map.tmj", R"({"layers": [)" + objects + "{}]}");
  screen.write("map.csv", "area,name,x,y\n" + corners);
  screen.write("crowd.toml",
               "format = 1\nname = \"crowd\"\n[crowd]\ncount = 1000000\n[end]\ncomplete = true\n");
  SandboxWindow window(screen, "fan-across-zero");
  window.press("period ctrl+s");
  window.choose_file("small");
  // Room for 24 MB more than it has now.
  ASSERT_EQ(screen
                .shell("prlimit --pid $(cat .pid) --data=$((1024 * $(awk '/VmData/ {print $2 + 24000}' "
                       "/proc/$(cat .pid)/status)))")
                .status,
            0);
  for (const char* file : {"long.toml", "casts.toml", "crowd.toml", "map.tmj", "map.csv"}) {
    window.press("ctrl+o");
    window.choose_file(file);
    EXPECT_EQ(window.fact("error"), "There is not enough memory for that.") << file;
    EXPECT_EQ(window.fact("scene"), "fan-across-zero") << file;
    EXPECT_EQ(window.fact("step"), "1") << file;
    window.click("Dismiss");
  }
  window.fill("Radius", "77");
  window.press("ctrl+s");
  EXPECT_NE(screen.read("small.toml").find("radius = 77"), std::string::npos);
}

}  // namespace
}  // namespace hitgrid::test
