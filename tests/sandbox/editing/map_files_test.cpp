#include "editing/map_files.hpp"

#include <gtest/gtest.h>

#include "document/saving/scene_file.hpp"
#include "editing/area_edits.hpp"
#include "support/area_worlds.hpp"
#include "support/command_line.hpp"
#include "support/refusal.hpp"

namespace hitgrid::sandbox {
namespace {

class AreaTableColumns : public testing::Test {
 protected:
  Scene opened(const std::string& table, const io::Conventions& conventions = {}) const {
    io::Notices notices;
    return read_map_scene(folder_.write("in.csv", table), conventions, notices);
  }
  /// By way of a scene file.
  std::string saved(const Scene& scene) const {
    save_area_table(read_scene({"s.toml", write_scene({scene, {}})}).scene.areas, folder_.path("out.csv"));
    return folder_.read("out.csv");
  }

 private:
  test::Folder folder_;
};

TEST_F(AreaTableColumns, StayWithTheirVerticesThroughEditsAndAScene) {
  Scene scene = opened(
      "music,area,name,x,y,depth,height,note\n"
      "town.ogg,1,Town,0,0,-1.50,8,\"safe, mostly\"\ntown.ogg,1,,9,0,2,8,\ntown.ogg,1,,9,9,3,8,\n"
      "cave.ogg,2,Cave,0,0,0,1,\ncave.ogg,2,,1,0,0,1,\ncave.ogg,2,,1,1,0,1,\n");
  const std::string header = "area,name,x,y,map,priority,music,depth,height,note\n";
  EXPECT_TRUE(saved(scene).starts_with(header + "1,Town,0,0,,0,town.ogg,-1.50,8,\"safe, mostly\"\n"));

  Area town = scene.areas.list->front();
  town.vertices.insert(town.vertices.begin() + 2, {12, 4});
  put_area(scene.areas, town);
  remove_vertex(town, 0);
  put_area(scene.areas, town);
  remove_area(scene.areas, 2);
  add_area(scene.areas, {.vertices = {{5, 5}}});
  EXPECT_EQ(saved(scene), header +
                              "1,Town,9,0,,0,town.ogg,2,8,\"safe, mostly\"\n1,Town,12,4,,0,town.ogg,,8,\n"
                              "1,Town,9,9,,0,town.ogg,3,8,\n2,Area 2,5,5,,0,,,,\n");

  std::string damaged = write_scene({scene, {}});
  damaged.erase(damaged.find("\"town.ogg\","), 11);
  EXPECT_TRUE(test::refuses([&] { read_scene({"s.toml", damaged}); }, "a value for each"));
}

TEST_F(AreaTableColumns, OfTwoTablesMergeAndNeverPassForOurs) {
  Scene scene = opened("area,name,x,y,z,map\n1,A,1,77,2,a\n", {.plane = io::Plane::xz});
  add_maps(scene, opened("area,name,x,y,map,owner\n1,B,3,4,b,Aria\n").areas);
  EXPECT_EQ(saved(scene),
            "area,name,x,y,map,priority,original y,owner\n1,A,1,2,a,0,77,\n1,B,3,4,b,0,,Aria\n");
  EXPECT_TRUE(write_scene({opened("area,name,x,y,\n1,A,1,2,\n"), {}}).starts_with("format = 1"));
}

TEST(MapFiles, AreToldFromOtherFilesByTheirContents) {
  const test::Folder folder;
  EXPECT_TRUE(is_map_file(folder.write("a.txt", "Area;Name;X;Y\n")));
  EXPECT_TRUE(is_map_file(folder.write("broken.TMX", "<ma")));
  EXPECT_TRUE(is_map_file(folder.write("a.json", R"({"layers": [)")));
  EXPECT_TRUE(is_map_file(folder.write("gbk.csv", "area,name,x,y\n1,\xB3\xA4\xB0\xB2,0,0\n")));
  EXPECT_FALSE(is_map_file(folder.write("b.json", R"({"stencils": []})")));
  EXPECT_FALSE(is_map_file(folder.write("agents.csv", "id,x,y,area\n1,0,0,7\n")));
  EXPECT_FALSE(is_map_file(folder.path("missing.csv")));
}

TEST(MapFiles, ATiledMapOpensYDownIsSavedAsATableAndIsNeverRewritten) {
  const test::Folder folder;
  io::Notices notices;
  Scene scene = read_map_scene(test::source_folder() + "/docs/examples/areas/capital.tmx", {}, notices);
  EXPECT_TRUE(scene.opening.y_down);
  EXPECT_EQ(scene.crowd.ground, (Box{{40, 40}, {680, 600}}));
  ASSERT_EQ(notices.size(), 1U);
  EXPECT_NE(notices[0].find("1 object is not an area"), std::string::npos);

  save_area_table(scene.areas, folder.path("a.csv"));
  const Scene saved = read_map_scene(folder.path("a.csv"), {}, notices);
  EXPECT_TRUE(*saved.areas.list == *scene.areas.list);
  add_maps(scene, saved.areas);
  add_maps(scene, named("areas").areas);
  EXPECT_EQ(list_maps(scene.areas),
            (std::map<std::string, std::size_t>{{"Capital", 11}, {"Catacombs", 5}, {"capital", 4}}));

  const std::string tiled = R"({"tiledversion": "1.10", "layers": []})";
  EXPECT_TRUE(
      test::refuses([&] { save_area_table(scene.areas, folder.path("new.tmx")); }, "never rewritten"));
  EXPECT_TRUE(
      test::refuses([&] { save_area_export(scene, io::AreaExport::json, folder.write("map.json", tiled)); },
                    "never rewritten"));
  EXPECT_EQ(folder.read("map.json"), tiled);
  for (int time = 0; time < 2; ++time)
    save_area_export(scene, io::AreaExport::json, folder.path("ours.json"));
}

}  // namespace
}  // namespace hitgrid::sandbox
