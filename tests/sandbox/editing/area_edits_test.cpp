#include <gtest/gtest.h>

#include "editing/area_edits.hpp"
#include "support/area_worlds.hpp"
#include "support/refusal.hpp"

namespace hitgrid::sandbox {
namespace {

TEST(AreaEdits, KeepMapsApartAndRefuseWhatWouldBreakAnArea) {
  AreaSetup setup = named("areas").areas;
  setup.map = "Catacombs";
  EXPECT_EQ(add_area(setup, box(0, "Well", {}, {1, 1})), 6U);
  remove_area(setup, 1);
  EXPECT_EQ(list_maps(setup), (std::map<std::string, std::size_t>{{"Capital", 11}, {"Catacombs", 5}}));

  Area square = box(1, "", {}, {1, 1});
  remove_vertex(square, 0);
  EXPECT_TRUE(test::refuses([&] { remove_vertex(square, 0); }, "three vertices"));
  setup.list = std::make_shared<const std::vector<Area>>(2, square);
  EXPECT_TRUE(test::refuses([&] { validate(setup); }, "have the id 1"));

  square.id = std::numeric_limits<std::uint64_t>::max();
  AreaSetup full{.list = std::make_shared<const std::vector<Area>>(1, square)};
  EXPECT_EQ(add_area(full, square), 1U);
}

}  // namespace
}  // namespace hitgrid::sandbox
