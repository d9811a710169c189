#include <gtest/gtest.h>

#include <algorithm>

#include "sandbox/app/sandbox_window.hpp"

namespace hitgrid::test {
namespace {

bool any_has(const std::vector<std::string>& lines, std::string_view words) {
  return std::any_of(lines.begin(), lines.end(),
                     [&](const std::string& line) { return line.find(words) != std::string::npos; });
}

TEST(DebuggerWindow, ImportsAnAuditStepsThroughItsFaultsAndExportsOne) {
  const Screen screen;
  screen.write("casts.csv", "id,shape,x,y,facing,radius,angle\n1,fan,0,0,0,100,90\n");
  screen.run("edges --casts casts.csv > agents.csv");
  screen.run("hits --agents agents.csv --casts casts.csv --algorithm wrong-no-wrap > answers.csv");
  const std::string audited =
      screen.run("audit --agents agents.csv --casts casts.csv --answers answers.csv").out;

  SandboxWindow window(screen, "casts.csv agents.csv");
  ASSERT_EQ(window.fact("dialog"), "Import");
  window.click("Choose the Answers file");
  window.choose_file("answers.csv");
  ASSERT_TRUE(window.eventually([&] { return any_has(window.facts("import"), "wrong-no-wrap"); }));
  window.click("Import");
  ASSERT_TRUE(window.eventually([&] { return !window.fact("agent").empty(); }));
  EXPECT_EQ(window.number("faults"), std::count(audited.begin(), audited.end(), '\n') - 1);

  const std::string first = window.fact("agent");
  window.press("n");
  EXPECT_NE(window.fact("agent"), first);
  EXPECT_NE(window.fact("verdict exact"), window.fact("verdict your answers"));

  window.press("ctrl+e");
  window.choose_file("fault.toml");
  EXPECT_EQ(screen.run("replay fault.toml").status, 0);
  EXPECT_EQ(screen.run("replay fault.toml --algorithm wrong-no-wrap").status, 1);
}

TEST(DebuggerWindow, ThePreviewFollowsTheConventionsAndALogJumpsToItsCasts) {
  const Screen screen;
  screen.write("tracks.csv", "time,guid,x,z\n0,1,0,10\n10,1,0,90\n");
  screen.write("casts.csv",
               "id,time,shape,x,z,facing,radius,angle\n1,2.5,fan,0,0,0,50,30\n2,7.5,fan,0,0,0,50,30\n");
  SandboxWindow window(screen, "tracks.csv");
  window.fill("Casts file", "casts.csv");
  ASSERT_TRUE(window.eventually([&] { return !window.fact("import error").empty(); }));
  window.fill("Columns", "id=guid");
  ASSERT_TRUE(window.eventually([&] { return window.fact("preview") == "0 hits"; }));
  window.click("Facing 0");
  window.click("looks along +y");
  ASSERT_TRUE(window.eventually([&] { return window.fact("preview") == "1 hit"; }));
  window.click("Import");
  EXPECT_EQ(window.fact("step"), "150");
  window.click("0:07.5, fan 2 cast 2");
  EXPECT_EQ(window.fact("step"), "450");
  EXPECT_EQ(window.fact("hits"), "0 0 0");
}

TEST(DebuggerWindow, ASkillsPlotShowsTheSizeThatFits) {
  const Screen screen;
  screen.write("casts.csv", "id,shape,x,y,radius\n1,circle,0,0,100\n");
  screen.write("agents.csv", "id,x,y\n1,89,0\n2,0,91\n3,5,5\n");
  screen.write("answers.csv", "cast,agent\n1,1\n1,3\n");
  SandboxWindow window(screen, "casts.csv agents.csv answers.csv");
  ASSERT_TRUE(window.eventually([&] { return any_has(window.facts("import"), "1 fault"); }));
  window.click("Import");
  ASSERT_TRUE(window.eventually([&] { return window.shows("Plot a skill…"); }));
  window.click("Plot a skill…");
  EXPECT_TRUE(window.eventually([&] { return window.fact("fitted radius") == "90"; }));
}

TEST(DebuggerWindow, TheHunterOpensItsFindingAsAScene) {
  const Screen screen;
  SandboxWindow window(screen, "fan-across-zero");
  window.command("hunt");
  ASSERT_TRUE(window.eventually([&] { return window.shows("Open as a scene"); }));
  window.press("F11");  // Lets the dialog settle at its new size.
  window.click("Open as a scene");
  EXPECT_EQ(window.fact("scene"), "finding");
  EXPECT_EQ(window.fact("agents"), "1");
  EXPECT_NE(window.fact("reason of B"), "");
}

TEST(DebuggerWindow, APluginJoinsThePanelsAndIsReloadedWhenRebuilt) {
  const Screen screen;
  const auto build = [&](int answer) {
    screen.write(
        "p.c",
        "#include <hitgrid/plugin.h>\n"
        "int32_t hitgrid_plugin_hits(const hitgrid_plugin_cast* cast, const hitgrid_plugin_agents* agents,\n"
        "                            uint32_t* hits) {\n"
        "  for (uint32_t i = 0; i < agents->count; ++i) hits[i] = i;\n"
        "  return agents->count * " +
            std::to_string(answer) + ";\n}\n");
    return screen.shell("cc -shared -fPIC -I'" + source_folder() + "/engine' p.c -o p.so").status;
  };
  ASSERT_EQ(build(0), 0);
  SandboxWindow window(screen, "fan-across-zero --plugin p.so");
  EXPECT_EQ(window.fact("b"), "plugin");
  EXPECT_GT(window.number("ground of A only"), 7000) << "the whole fan";
  window.click("All algorithms");
  EXPECT_TRUE(window.shows("cost plugin"));
  EXPECT_TRUE(window.fact("hits").starts_with("0 "));
  ASSERT_EQ(build(1), 0);
  EXPECT_TRUE(window.eventually([&] { return !window.fact("hits").starts_with("0 "); }));
  EXPECT_EQ(window.number("ground of A only"), 0);
}

TEST(ProfileWindow, OpensAFramePinsABaselineAndExports) {
  const Screen screen;
  SandboxWindow window(screen, "--agents 5000 --workspace profile", 1);
  ASSERT_TRUE(
      window.eventually([&] { return window.number("step") > 10 && window.fact("profile B") != "–"; }));
  const Vec2 button = window.spot("Pin these figures");
  window.click(button);
  window.press("1");
  // The verdict above it has become "Measuring…", which is shorter.
  EXPECT_EQ(window.spot("Pin these figures").y, button.y);
  EXPECT_TRUE(window.eventually([&] { return !window.fact("change of tick B").empty(); }));
  window.click("frames");
  EXPECT_NE(window.fact("opened frame"), "");
  window.press("space");
  window.click("Trace…");
  window.choose_file("t.json");
  window.click("CSV…");
  window.choose_file("p.csv");
  EXPECT_TRUE(screen.read("p.csv").starts_with("frame,zone,depth,start_ms,ms\n"));
  EXPECT_NE(screen.read("p.csv").find(",frame,0,"), std::string::npos);
  EXPECT_NE(screen.read("p.csv").find(",GPU,"), std::string::npos);
  EXPECT_EQ(screen.shell("python3 -m json.tool t.json | grep -q 'casts of B'").status, 0);
}

TEST(ProfileWindow, PausedAndUntouchedItStopsDrawing) {
  const Screen screen;
  SandboxWindow window(screen, "fan-across-zero");
  EXPECT_TRUE(window.eventually([&] { return window.fact("resting") == "yes"; }));
  window.press("space");
  EXPECT_EQ(window.fact("resting"), "no");
}

}  // namespace
}  // namespace hitgrid::test
