#include <gtest/gtest.h>

#include <algorithm>

#include "sandbox/app/sandbox_window.hpp"

namespace hitgrid::test {
namespace {

bool holds(const std::string& text, std::string_view words) { return text.find(words) != std::string::npos; }

TEST(StencilsWindow, APaintedStencilIsCastExportedAndSaved) {
  const Screen screen;
  // One agent in each of the cells (0, 1) to (0, 3) and (1, 3), and two that no painted cell holds.
  screen.write("field.toml",
               "format = 1\nname = \"field\"\n[[added]]\nat = [10, 30]\n[[added]]\nat = [10, 50]\n"
               "[[added]]\nat = [10, 70]\n[[added]]\nat = [30, 70]\n[[added]]\nat = [-90, -50]\n"
               "[[added]]\nat = [90, 10]\n[view]\nworkspace = \"Stencils\"\npaused = true\nbox = [-90, -90, "
               "110, 110]\n"
               "[end]\ncomplete = true\n");
  SandboxWindow window(screen, "field.toml");
  window.command("Blank stencil");
  window.drag(window.spot("cell 0 1"), window.spot("cell 0 3"));
  window.click("cell 1 3");
  EXPECT_EQ(window.fact("stencil cells"), "4");
  window.click(window.spot("cell 0 2"), 3);
  EXPECT_TRUE(window.eventually([&] { return window.fact("value Cells") == "3 in every facing"; }));
  window.click("Fit to the cells");
  EXPECT_TRUE(window.eventually([&] { return holds(window.fact("value Missed"), "%"); }));

  window.click("Cast it in the crowd");
  EXPECT_EQ(window.fact("hits"), "3 0 0");
  EXPECT_TRUE(window.eventually([&] { return window.fact("heat map") == "one facing"; }));
  window.click("Studio");
  window.click("cell 0 2");
  EXPECT_EQ(window.fact("hits"), "4 0 0");
  window.click("Anchor");
  window.click("cell 0 1");
  EXPECT_EQ(window.fact("stencil box"), "0 0 1 2");
  window.press("ctrl+z");
  EXPECT_EQ(window.fact("stencil box"), "0 1 1 3");

  window.command("Export this stencil as rows");
  window.choose_file("hook.txt");
  EXPECT_EQ(screen.read("hook.txt"), "11\n10\n10\n20\n");
  window.press("ctrl+s");
  EXPECT_EQ(screen.run("replay field.toml").status, 0);
}

TEST(StencilsWindow, BadStencilsAreNamedWithTheirLinesAndHideNoOthers) {
  const Screen screen;
  screen.write("spells.lua",
               "RAGGED = {\n{1, 1},\n{2},\n}\nAREA_A = {{1}, {2}}\nAREADIAGONAL_A = {{1, 1}, {1, 2}}\n");
  screen.write("twice.txt", "121\n020\n");
  SandboxWindow window(screen, "spells.lua --agents 500");
  window.press("space");
  EXPECT_EQ(window.fact("stencil"), "AREA_A");
  EXPECT_TRUE(window.eventually([&] { return holds(window.fact("value Fairness"), "unfair"); }));
  window.click("Scene");
  window.click("Scene/Stencils");
  const std::vector<std::string> refused = window.facts("refused");
  EXPECT_EQ(std::ranges::count(refused, "Export this stencil as rows of digits…"), 1);
  EXPECT_EQ(std::ranges::count(refused, "Export this stencil as JSON…"), 0);
  window.click("Export this stencil as rows of digits…");
  window.press("Escape");
  EXPECT_EQ(window.fact("error"), "") << "it cannot be chosen";
  window.click("RAGGED");
  EXPECT_TRUE(holds(window.fact("stencil fault"), "line 3")) << window.fact("stencil fault");
  window.press("ctrl+o");
  window.choose_file("twice.txt");
  EXPECT_TRUE(holds(window.fact("error"), "twice.txt, line 2")) << window.fact("error");
  EXPECT_EQ(window.fact("stencils"), "2");
}

TEST(StencilsWindow, ASkillIsCastEditedReloadedAndSaved) {
  const Screen screen;
  screen.write("skills.csv", "skill,shape,radius,cooldown\nPulse,circle,40,6\nZap,circle,9,1\n");
  SandboxWindow window(screen, "skills.csv --agents 2000");
  window.press("space");
  window.click("Cast it");
  EXPECT_EQ(window.fact("casts"), "4");
  const std::string hits = window.fact("hits");
  window.fill("Radius", "90");
  EXPECT_NE(window.fact("hits"), hits);

  screen.write("skills.csv", "skill,shape,radius,cooldown\nPulse,blob,40,6\n");
  EXPECT_TRUE(window.eventually([&] { return holds(window.fact("error"), "line 2"); }));
  screen.write("skills.csv",
               "skill,shape,radius,cooldown\nPulse,circle,40,7\nZap,circle,9,1\nNew,circle,5,2\n");
  EXPECT_TRUE(window.eventually([&] { return window.fact("skills") == "3"; }));
  EXPECT_EQ(window.fact("field Radius"), "90");
  window.click("Save skills");
  EXPECT_EQ(screen.read("skills.csv"),
            "skill,shape,radius,cooldown\nPulse,circle,90,7\nZap,circle,9,1\nNew,circle,5,2\n");
  EXPECT_EQ(window.fact("skills unsaved"), "no");
}

TEST(StencilsWindow, TheAdvisorCanBeCancelledAndItsPointsApplied) {
  const Screen screen;
  SandboxWindow window(screen, "stencils --agents 1000");
  window.press("space");
  window.command("Bake by touch");
  EXPECT_EQ(window.fact("bake rule"), "touch");
  window.command("Advise on the cell size");
  ASSERT_TRUE(window.eventually([&] { return window.number("advisor settings") >= 2; }));
  if (window.shows("Cancel")) window.click("Cancel");
  ASSERT_TRUE(window.eventually([&] { return window.fact("advisor") != "running"; }));
  ASSERT_TRUE(window.eventually([&] { return window.shows("setting cell 2, 4 facings"); }));
  window.click("setting cell 2, 4 facings");
  EXPECT_EQ(window.fact("notice"), "B is now stencil with cell 2, 4 facings.");
  window.click("setting exact");
  EXPECT_EQ(window.fact("b"), "exact");
}

TEST(StencilsWindow, APaintedStencilsRowsGiveItsErrorsAgainstItsTrueShape) {
  const Screen screen;
  SandboxWindow window(screen, "stencils");
  window.press("space");
  EXPECT_TRUE(window.eventually([&] { return holds(window.fact("row of Breath"), "% off"); }));
  window.click("Cast it in the crowd");
  EXPECT_TRUE(window.fact("hits").ends_with(" 0 0")) << "A and B agree on painted cells";
  EXPECT_TRUE(window.fact("row of Breath").ends_with(" off")) << window.fact("row of Breath");
}

}  // namespace
}  // namespace hitgrid::test
