#include <gtest/gtest.h>

#include "editing/area_edits.hpp"
#include "support/area_worlds.hpp"
#include "support/refusal.hpp"

namespace hitgrid::sandbox {
namespace {

TEST(AreaSetup, ASceneFileKeepsEverythingAndNamesABadArea) {
  Scene scene = named("areas");
  AreaSetup& setup = scene.areas;
  setup.map = "Catacombs";
  setup.hex_ids = std::make_shared<const AreaSetup::HexIds>(AreaSetup::HexIds{{{"Capital", 1}, {1, 4}}});
  setup.margin = 2.5;
  setup.scanline = true;
  setup.walker->orders = {{3, {1, 2}, true}, {9, {4, 5}}};
  setup.alarm = AreaAlarm{};
  setup.backdrops = {{"Capital", "a.png", {{0, 0}, {3, 2}}, 0.25}};
  std::string text = write_scene({scene, {}});
  const AreaSetup read = read_scene({"a.toml", text}).scene.areas;
  EXPECT_TRUE(*read.list == *setup.list);
  EXPECT_TRUE(std::tie(read.map, read.margin, read.scanline, read.walker, read.alarm, read.backdrops) ==
              std::tie(setup.map, setup.margin, setup.scanline, setup.walker, setup.alarm, setup.backdrops));
  EXPECT_EQ(io::to_text(read.id_of(read.list->front())), "0x0001");
  EXPECT_EQ(write_scene({}).find("areas"), std::string::npos);

  text.replace(text.find("size = [300"), 11, "size = [-30");
  EXPECT_TRUE(test::refuses([&] { read_scene({"a.toml", text}); }, "a.toml, line"));
}

}  // namespace
}  // namespace hitgrid::sandbox
