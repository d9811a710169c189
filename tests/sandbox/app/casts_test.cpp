#include <gtest/gtest.h>

#include "sandbox/app/sandbox_window.hpp"

namespace hitgrid::test {
namespace {

TEST(CastsWindow, DraggingACastAndSwitchingAlgorithmChangeItsHits) {
  const Screen screen;
  SandboxWindow window(screen, "lattice");
  window.press("space");
  // On a cell's centre, along an axis, the stencil is right.
  const std::string at_rest = window.fact("hits");
  EXPECT_TRUE(at_rest.ends_with(" 0 0")) << at_rest;

  window.drag(window.spot("handle move"), window.on_screen({-203, 57}));
  EXPECT_NEAR(window.number("field Position x"), -203, 2);
  EXPECT_NEAR(window.number("field Position y"), 57, 2);
  EXPECT_FALSE(window.fact("hits").ends_with(" 0 0"));

  window.press("3");
  EXPECT_EQ(window.fact("b"), "dot");
  EXPECT_TRUE(window.fact("hits").ends_with(" 0 0"));
  window.click("B");
  window.click("snapped");
  EXPECT_EQ(window.fact("b"), "snapped");

  window.press("ctrl+z ctrl+z");
  EXPECT_EQ(window.fact("b"), "stencil");
  window.press("ctrl+z");
  EXPECT_EQ(window.fact("hits"), at_rest);
  EXPECT_EQ(window.fact("unsaved"), "no");
  window.press("ctrl+shift+z");
  EXPECT_NEAR(window.number("field Position x"), -203, 2);
}

TEST(CastsWindow, HandlesTurnAndResizeAndFieldsTakeExactNumbers) {
  const Screen screen;
  SandboxWindow window(screen, "lattice");
  window.press("space");
  window.drag(window.spot("handle radius"), window.on_screen({-190, -10}));
  EXPECT_NEAR(window.number("field Radius"), 100, 2);
  window.drag(window.spot("handle turn"), window.on_screen({-290, 110}));
  EXPECT_NEAR(window.number("field Facing"), 90, 1);

  // The digits are also the keys of algorithms, which must not fire while typing.
  window.fill("Radius", "123.456");
  EXPECT_EQ(window.fact("field Radius"), "123.456");
  EXPECT_EQ(window.fact("b"), "stencil");

  window.fill("Angle", "400");
  EXPECT_NE(window.fact("error").find("0 to 360"), std::string::npos);
  EXPECT_EQ(window.fact("field Angle"), "90");

  window.command("add cross");
  EXPECT_EQ(window.fact("casts"), "4");
  window.press("Delete Delete");
  EXPECT_EQ(window.fact("casts"), "2");
}

TEST(CastsWindow, APolygonsPointsAreTypedDraggedAddedAndRemoved) {
  const Screen screen;
  SandboxWindow window(screen, "lattice");
  window.press("space");
  window.command("add polygon");
  window.fill("Facing", "0");
  window.fill("Points", "20 0 120 60 120 -60");
  const Vec2 origin{window.number("field Position x"), window.number("field Position y")};
  const auto points = [&] { return std::ranges::count(window.fact("field Points"), ' ') / 2 + 1; };

  window.drag(window.spot("handle point 1"), window.on_screen(origin + Vec2{-50, 0}));
  EXPECT_NEAR(window.number("field Points"), -50, 3);
  window.drag(window.spot("handle add point 3"), window.on_screen(origin + Vec2{180, 0}));
  EXPECT_EQ(points(), 4);
  EXPECT_LT(distance(window.spot("handle point 3"), window.on_screen(origin + Vec2{180, 0})), 4);
  window.press("ctrl+z");
  EXPECT_EQ(points(), 3);
  window.click("handle add point 2");
  EXPECT_EQ(points(), 4);
  window.click(window.spot("handle point 2"), 3);
  EXPECT_EQ(points(), 3);
  window.click(window.spot("handle point 2"), 3);
  EXPECT_EQ(window.fact("error"), "A polygon needs three points.");
  window.fill("Points", "1 2 3");
  EXPECT_NE(window.fact("error").find("odd count"), std::string::npos);
  EXPECT_EQ(points(), 3);
}

TEST(CastsWindow, EscapeClosesMenusAndListsAndAnEmptyFilterIsNone) {
  const Screen screen;
  SandboxWindow window(screen, "lattice");
  window.press("space");
  const std::string unfiltered = window.fact("hits");
  for (const auto& [opener, entry] : {std::pair{"Scene", "Quit"}, std::pair{"B", "wrong-no-wrap"}}) {
    window.click(opener);
    EXPECT_TRUE(window.shows(entry));
    window.press("Escape");
    EXPECT_FALSE(window.shows(entry));
  }
  EXPECT_EQ(window.fact("hits"), unfiltered) << "the cast must still be selected";

  window.fill("Limit", "2");
  EXPECT_EQ(window.fact("hits"), "2 0 0");
  window.fill("Limit", " ");
  EXPECT_EQ(window.fact("hits"), unfiltered);
  window.fill("Mask", "0x100");
  EXPECT_EQ(window.fact("hits"), "0 0 0");
}

TEST(CastsWindow, InspectingAnAgentExplainsItDownToTheTolerance) {
  const Screen screen;
  SandboxWindow window(screen, "lattice");
  window.press("space");
  window.click(window.on_screen({-110, -10}));
  EXPECT_EQ(window.fact("reason"), "missed: 20 beyond the arc");
  EXPECT_EQ(window.fact("value Cell offset"), "9, 0");

  window.fill("Agent x", "-129.9999995");
  EXPECT_EQ(window.fact("verdict exact"), "hit");
  window.click("Arrow keys");
  window.click("1e-6");
  window.press("Right");
  EXPECT_EQ(window.fact("field Agent x"), "-129.9999985");
  EXPECT_EQ(window.fact("verdict exact"), "miss");
  EXPECT_EQ(window.fact("verdict stencil"), "hit");

  window.press("g");
  EXPECT_GT(window.number("zoom") * 1e-6, 20) << "1e-6 should span many pixels";
}

TEST(CastsWindow, ScrubbingBackAndSteppingOnShowsTheSameStepAgain) {
  const Screen screen;
  SandboxWindow window(screen, "crowd --agents 2000");
  ASSERT_TRUE(window.eventually([&] { return window.number("step") > 40; }));
  window.press("space n");
  const std::string step = window.fact("step");
  const std::string place = window.fact("field Agent x");
  const std::string hits = window.fact("hits");
  ASSERT_FALSE(place.empty());

  window.drag(window.spot("scrubber"), window.spot("scrubber start"));
  EXPECT_EQ(window.fact("step"), "0");
  EXPECT_NE(window.fact("field Agent x"), place);
  window.press("End comma period");
  EXPECT_EQ(window.fact("step"), step);
  EXPECT_EQ(window.fact("field Agent x"), place);
  EXPECT_EQ(window.fact("hits"), hits);

  window.press("c");  // The drawer covers the end of the left panel.
  window.click("Pause if A and B differ");
  window.press("space");
  EXPECT_TRUE(
      window.eventually([&] { return window.fact("notice").starts_with("Paused: A and B disagree"); }));
}

TEST(CastsWindow, DeleteTakesTheSelectedAgentAndLeavesTheCast) {
  const Screen screen;
  SandboxWindow window(screen, "lattice");
  window.press("space");
  const std::string agents = window.fact("agents");
  const std::string hits = window.fact("hits");
  window.hover(window.on_screen({-200, 0}));
  window.press("shift+a");
  EXPECT_NE(window.fact("hits"), hits);
  window.press("Delete");
  EXPECT_EQ(window.fact("casts"), "3");
  EXPECT_EQ(window.fact("agents"), agents);
  EXPECT_EQ(window.fact("hits"), hits);

  window.click(window.on_screen({-210, 10}));
  window.press("Delete");
  EXPECT_EQ(std::stoi(window.fact("hits")), std::stoi(hits) - 1);
  window.command("bring back the deleted");
  EXPECT_EQ(window.fact("hits"), hits);
}

TEST(CastsWindow, GoesToACastThatHasNotBeenPlayedYet) {
  const Screen screen;
  screen.write(
      "late.toml",
      "format = 1\n[crowd]\ncount = 50\n[[cast]]\nid = 1\nshape = \"circle\"\nradius = 50\ntime = 30\n"
      "[view]\npaused = true\ncast = 1\n[end]\ncomplete = true\n");
  SandboxWindow window(screen, "late.toml");
  window.click("Go to its time");
  EXPECT_EQ(window.fact("step"), "1800");
  EXPECT_NE(window.fact("hits"), "");
}

TEST(CastsWindow, TheCastsPlaceAndFacingStayInReachUnderAnAgent) {
  const Screen screen;
  SandboxWindow window(screen, "lattice");
  window.press("space");
  window.fill("Facing", "20");
  window.press("n");
  ASSERT_NE(window.fact("reason of B"), "");
  EXPECT_NEAR(window.number("gap line"), std::abs(window.number("value Gap")), 1e-2);
  const std::string reason = window.fact("reason");
  window.fill("Facing", "200");
  window.fill("Position x", "-280");
  EXPECT_EQ(window.fact("field Facing"), "200");
  EXPECT_NE(window.fact("reason"), reason);
}

TEST(CastsWindow, LayersColoursTheCountAndBOffAreSetAndSaved) {
  const Screen screen;
  SandboxWindow window(screen, "crowd --agents 500");
  window.press("space");
  window.fill("Agents", "1234");
  EXPECT_EQ(window.fact("agents"), "1234");

  window.click("Mask: more");
  window.fill("Name of layer 2", "monsters");
  window.click("None");
  window.press("Escape");
  EXPECT_EQ(window.fact("hits"), "0 0 0");
  window.click("Mask: monsters");
  EXPECT_EQ(window.fact("field Mask"), "2");
  EXPECT_NE(window.fact("hits"), "0 0 0");
  window.click("Colour teal");

  window.click("B");
  window.click("off");
  EXPECT_TRUE(window.fact("hits").ends_with(" 0 0"));
  window.press("ctrl+s");
  window.choose_file(screen.path("s.toml"));
  for (const char* line :
       {"format = 2", "layer_names = [\"\", \"monsters\"]", "b_off = true", "colour = \"#2FC9B0\""})
    EXPECT_NE(screen.read("s.toml").find(line), std::string::npos) << line;
  window.press("0");
  EXPECT_EQ(window.fact("undo"), "Switch B on");
}

}  // namespace
}  // namespace hitgrid::test
