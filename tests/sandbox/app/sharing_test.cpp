#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>

#include "render/picture.hpp"
#include "sandbox/app/sandbox_window.hpp"

namespace hitgrid::test {
namespace {

namespace palette = sandbox::palette;

bool has_colour(const sandbox::Picture& picture, std::ptrdiff_t top, std::ptrdiff_t bottom,
                sandbox::Colour colour) {
  return std::any_of(picture.pixels.begin() + top * picture.width,
                     picture.pixels.begin() + bottom * picture.width,
                     [&](sandbox::Colour pixel) { return pixel.packed() == colour.packed(); });
}

TEST(SharingWindow, TheCanvasIsSavedWithItsVerdictAndLegend) {
  const Screen screen;
  SandboxWindow window(screen, "fan-across-zero");
  window.command("canvas as a picture");
  window.choose_file("shown");
  ASSERT_TRUE(window.eventually([&] { return window.fact("notice").ends_with("shown.png"); }));
  const sandbox::Picture picture = sandbox::read_picture(screen.path("shown.png"));
  int width = 0;
  int height = 0;
  std::istringstream(window.fact("canvas size")) >> width >> height;
  ASSERT_EQ(picture.width, width);
  const int verdict = picture.height - height;
  ASSERT_GT(verdict, 40);
  EXPECT_TRUE(std::any_of(picture.pixels.begin(), picture.pixels.begin() + std::ptrdiff_t{verdict} * width,
                          [](sandbox::Colour pixel) { return pixel.r > 180; }))
      << "the verdict's letters";
  EXPECT_TRUE(has_colour(picture, verdict, picture.height - 50, palette::canvas)) << "no dialog dims it";
  EXPECT_TRUE(has_colour(picture, picture.height - 40, picture.height, palette::both)) << "the legend's dot";
}

TEST(SharingWindow, AnExplanationIsCopiedWithEveryDigit) {
  const Screen screen;
  SandboxWindow window(screen, "lattice");
  window.press("space");
  window.click(window.on_screen({-110, -10}));
  window.fill("Agent x", "-110.000000001");
  const std::string reason = window.fact("reason");
  window.press("ctrl+c ctrl+p");
  window.press("ctrl+v");
  const std::string pasted = window.fact("field query");
  for (const std::string& words : std::vector<std::string>{reason, "A is exact and B is stencil",
                                                           "Gap: 19.99999", "radius = 160", "-110.000000001"})
    EXPECT_NE(pasted.find(words), std::string::npos) << words << " in " << pasted;
}

}  // namespace
}  // namespace hitgrid::test
