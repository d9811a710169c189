#include <gtest/gtest.h>

#include <algorithm>

#include "analysis/import/log_import.hpp"
#include "document/saving/scene_file.hpp"
#include "sandbox/app/sandbox_window.hpp"

namespace hitgrid::test {
namespace {

class Recorded : public testing::Test {
 protected:
  Recorded() { std::filesystem::copy(source_folder() + "/docs/examples/arena", screen.path()); }

  /// Records the example server, and returns the count of faults that `audit` finds.
  std::string record(int seconds) const {
    screen.shell("hitgrid-arena --fast --seconds " + std::to_string(seconds) + " > fight.jsonl");
    const std::string rows = screen.run("audit --log fight.jsonl" + arena).out;
    return std::to_string(std::ranges::count(rows, '\n') - 1);
  }

  Screen screen;
  const std::string arena = " --walls walls.csv --skills skills.csv";
};

bool fact_has(const SandboxWindow& window, const std::string& name, std::string_view words) {
  return window.fact(name).find(words) != std::string::npos;
}

TEST_F(Recorded, TheWindowFollowsTheExampleServerThroughAPipeAndFindsItsBug) {
  screen.shell("mkfifo pipe; (hitgrid-arena >pipe) >/dev/null 2>&1 &");
  SandboxWindow window(screen, "- --pause-on-fault" + arena + " <pipe");
  ASSERT_TRUE(window.eventually([&] { return fact_has(window, "fault", " missed "); }));
  EXPECT_EQ(window.fact("playing"), "no");
  EXPECT_TRUE(fact_has(window, "notice", window.fact("fault")));
  EXPECT_TRUE(fact_has(window, "stream", " ago"));
  EXPECT_EQ(window.fact("agents"), "16");

  // The scene stands still while the stream goes on.
  const std::string step = window.fact("step");
  const std::string counts = window.fact("stream counts");
  EXPECT_TRUE(window.eventually([&] { return window.fact("stream counts") != counts; }));
  EXPECT_EQ(window.fact("step"), step);
  window.click("scrubber start");
  EXPECT_EQ(window.fact("step"), "0");

  window.click("Pause on a fault");
  window.click("Back to now");
  EXPECT_TRUE(window.eventually(
      [&] { return window.fact("stream") == "Live" && window.number("step") > std::stod(step); }));
  EXPECT_TRUE(window.eventually([&] { return fact_has(window, "caption", "bod"); }))
      << window.fact("caption");
  window.quit();
}

TEST_F(Recorded, AStreamsEndAndItsBrokenLinesAreToldAndASilentPipeHoldsNothingUp) {
  const std::string faults = record(10);
  screen.shell("mkfifo pipe silent; (sed '100i oops' fight.jsonl >pipe) >/dev/null 2>&1 &");
  {
    SandboxWindow window(screen, "pipe" + arena);
    EXPECT_TRUE(window.eventually(
        [&] { return window.fact("stream") == "Ended" && window.fact("faults") == faults; }));
    EXPECT_TRUE(fact_has(window, "stream warning", "1 broken line passed over; the first is pipe, line 100"));
  }
  SandboxWindow window(screen, "silent");
  EXPECT_EQ(window.fact("stream"), "Waiting");
  window.quit();
}

TEST_F(Recorded, AFileOpensAsAnArgumentOrInTheImportWhichCanFollowIt) {
  const std::string faults = record(10);
  EXPECT_TRUE(screen.here("hitgrid-sandbox fight.jsonl").refused("fight.jsonl, line"));
  SandboxWindow window(screen, "fight.jsonl" + arena);
  EXPECT_TRUE(window.eventually([&] { return window.fact("faults") == faults; }));
  EXPECT_TRUE(fact_has(window, "caption", "bod"));

  window.press("ctrl+n ctrl+o");
  window.choose_file("fight.jsonl");
  EXPECT_TRUE(window.eventually([&] { return !window.fact("preview").empty(); }));
  window.click("Import");
  EXPECT_TRUE(window.eventually([&] { return window.fact("faults") == faults; }));

  window.press("ctrl+i");
  window.click("Follow it");
  screen.shell(R"(echo '{"type":"note","time":20,"text":"end"}' >>fight.jsonl)");
  EXPECT_TRUE(window.eventually([&] { return window.fact("stream faults") == faults; }));
  window.press("ctrl+n");
  EXPECT_EQ(window.fact("stream"), "");
}

TEST_F(Recorded, ASceneAsksWhereItsLogIsAndCanBundleIt) {
  const std::string faults = record(10);
  const sandbox::Scene scene = sandbox::import_files({.recording = screen.path("fight.jsonl"),
                                                      .skills = screen.path("skills.csv"),
                                                      .walls = {{screen.path("walls.csv")}},
                                                      .most_saved_samples = 0})
                                   .scene;
  screen.write("s.toml", sandbox::write_scene({scene, {}}, screen.path("s.toml")));
  screen.shell("mv fight.jsonl moved.jsonl");
  {
    SandboxWindow window(screen, "s.toml");
    EXPECT_EQ(window.fact("walls"), "5");
    window.click("Find it…");
    window.choose_file("moved.jsonl");
    EXPECT_TRUE(window.eventually([&] { return window.fact("faults") == faults; }));
    EXPECT_EQ(window.fact("unsaved"), "yes");
    window.command("log inside");
    window.choose_file("whole.toml");
    EXPECT_TRUE(fact_has(window, "notice", "with its log inside"));
    window.quit();
  }
  screen.shell("rm moved.jsonl skills.csv walls.csv");
  SandboxWindow window(screen, "whole.toml");
  EXPECT_TRUE(window.eventually([&] { return window.fact("faults") == faults; }));
}

}  // namespace
}  // namespace hitgrid::test
