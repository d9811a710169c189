#include <gtest/gtest.h>

#include <hitgrid/geometry/random.hpp>
#include <set>

#include "analysis/stencils/shape_fitting.hpp"
#include "document/skill_sheet.hpp"
#include "editing/skill_casts.hpp"
#include "editing/stencil_edits.hpp"
#include "support/refusal.hpp"
#include "support/running_world.hpp"

namespace hitgrid::sandbox {
namespace {

using test::refuses;

CellSet cells_of(const std::vector<Cell>& cells) { return CellSet(cells); }

TEST(StencilDesign, BrushingAgreesWithAPlainSetOfCells) {
  Random random(4);
  CellSet cells;
  std::set<Cell> plain;
  for (int round = 0; round < 300; ++round) {
    const auto any = [&] { return Cell{random.whole(-6, 6), random.whole(-6, 6)}; };
    const BrushStroke stroke{any(), any(), random.chance(0.5), 22.5 * random.whole(0, 15)};
    cells = brushed(cells, stroke);
    for (const Cell cell : stroke.cells()) stroke.erases ? void(plain.erase(cell)) : void(plain.insert(cell));
    ASSERT_EQ(cells, cells_of({plain.begin(), plain.end()})) << round;
  }
  EXPECT_EQ(brushed({}, {{1, 1}, {1, 3}, false, 90}),
            cells_of({{1, 1}, {1, 2}, {1, 3}, {-1, 1}, {-1, 2}, {-1, 3}}));
  EXPECT_EQ(brushed({}, {{-1, 3}, {-1, 3}, false, 135}), cells_of({{-1, 3}, {-3, 1}}));
  EXPECT_TRUE(refuses([] { brushed({}, {{0, 0}, {1025, 0}}); }, "1,025"));
}

TEST(StencilDesign, PaintingAnyFacingPaintsItsQuarterTurnsUntilUnlinked) {
  StencilDesign design;
  design.redraw(180, cells_of({{-2, 1}}));
  EXPECT_EQ(design.stencil().at(90), cells_of({{1, 2}}));
  design.unlink(180);
  design.redraw(180, cells_of({{-3, 0}}));
  EXPECT_EQ(design.linked_to(180).size(), 1U);
  EXPECT_EQ(design.stencil().at(270), cells_of({{-1, -2}}));
  design.link(180);
  EXPECT_EQ(design.stencil().at(90), cells_of({{0, 3}}));

  design.set_facing_count(8, {});
  EXPECT_EQ(design.stencil().facings().size(), 8U);
  EXPECT_EQ(design.stencil().at(45), cells_of({{2, 2}}));
  design.set_facing_count(4, {});
  EXPECT_EQ(design.drawings.size(), 1U);
  EXPECT_EQ(anchored_at(design.stencil().at(90), {1, 1}), cells_of({{-1, 2}}));
  EXPECT_TRUE(refuses([&] { anchored_at(design.stencil().at(90), {1LL << 40, 0}); }, "1,025"));
}

TEST(StencilDesign, KeepsTheAnswersOfAnyBakeAndFindsItsShapeAgain) {
  for (const Shape& shape : {Shape::circle(110), Shape::ring(150, 70), Shape::fan(170, 100),
                             Shape::rect(210, 60), Shape::cross(150, 60)}) {
    for (const BakeOptions& grid : {BakeOptions{}, {{20, 12}, 8}, {{20, 20}, 6}}) {
      const Stencil baked = bake(shape, grid);
      const Stencil again = StencilDesign::of(baked).stencil();
      for (int facing = 1; facing < 360; facing += 7) ASSERT_EQ(again.at(facing), baked.at(facing));
    }
    EXPECT_EQ(fit_shape({90, bake_facing(shape, 90, {})}, {}).kind, shape.kind);
  }
}

TEST(StencilFields, AStudioReopensAsItWasAndADamagedOneIsRefused) {
  Scene scene = scene_named("stencils")->make({});
  put_design(scene.stencils, "six \"%s\"", StencilDesign::of(bake(Shape::fan(90, 40), {{}, 6})));
  scene.stencils.library.entries.push_back(
      {"bare", std::make_shared<const Stencil>(bake(Shape::circle(30)))});
  put_sheet(scene, scene.stencils.skills->without_skill(5));
  const Scene again = test::saved_and_opened(scene);
  for (const io::NamedStencil& entry : scene.stencils.library.entries) {
    EXPECT_EQ(*again.stencils.find(entry.name), *entry.stencil) << entry.name;
    EXPECT_EQ(*design_named(again.stencils, entry.name), *design_named(scene.stencils, entry.name));
  }
  EXPECT_EQ(again.stencils.skills->file().text, scene.stencils.skills->file().text);
  EXPECT_EQ(again.stencils.skills->on_disk(), scene.stencils.skills->on_disk());
  EXPECT_EQ(write_scene({}).find("stencils"), std::string::npos);

  const auto read_runs = [](const std::string& runs) {
    read_scene(
        {"s.toml", "format = 1\n[[stencils.stencil]]\nname = \"a\"\n[[stencils.stencil.drawing]]\nruns = " +
                       runs + "\n[end]\ncomplete = true\n"});
  };
  EXPECT_TRUE(refuses([&] { read_runs("[[0, 1]]"); }, "s.toml, line 5: runs must"));
  EXPECT_TRUE(refuses([&] { read_runs("[[0, 0, 1e12]]"); }, "1,025"));
}

}  // namespace
}  // namespace hitgrid::sandbox
