#include <gtest/gtest.h>

#include "io/areas/area_export.hpp"
#include "io/areas/area_file.hpp"
#include "support/command_line.hpp"
#include "support/refusal.hpp"
#include "support/repeated.hpp"

namespace hitgrid::io {
namespace {

AreaFile areas_in(const std::string& path, const std::string& text, Notices notices = {}) {
  return read_areas({path, text}, {}, notices);
}

testing::AssertionResult is_refused(const std::string& path, const std::string& text,
                                    std::string_view words) {
  return test::refuses([&] { areas_in(path, text); }, words);
}

std::string tmx(const std::string& objects) {
  return "<map>\n<objectgroup>\n" + objects + "</objectgroup></map>";
}

TEST(AreaTable, GathersRowsByMapAndId) {
  const AreaFile file = areas_in("a.csv",
                                 "area,name,x,y,map,priority\n0x1F,长安,0,0,east,2\n0x1F,,9,0,,\n"
                                 "31,Cave,1,1,west,\n0x1F,长安,9,9,east,2\n");
  ASSERT_EQ(file.areas.size(), 2U);
  EXPECT_EQ(file.areas[0], (Area{31, "长安", "east", 2, {{0, 0}, {9, 0}, {9, 9}}}));
  EXPECT_EQ(to_text(file.id_of(file.areas[0])), "0x1F");
  EXPECT_EQ(to_text(file.id_of(file.areas[1])), "31");
}

TEST(AreaTable, WarnsWhenOneRowNamesAnotherMap) {
  Notices notices;
  read_areas({"a.csv", "area,name,x,y,map\n1,A,0,0,cave\n1,A,9,0,Cave\n1,A,9,9,cave\n"}, {}, notices);
  ASSERT_FALSE(notices.empty());
  EXPECT_TRUE(notices.back().starts_with("a.csv, line 3: area 1 changes from the map"));
}

TEST(AreaTable, NamesThePlaceOfAFault) {
  EXPECT_TRUE(is_refused("a.csv", "area,name,x,y\n0,A,0,0\n", "a.csv, line 2, column area"));
  EXPECT_TRUE(is_refused("a.csv", "area,name,x,y\n1,A,0,0\n1,B,1,1\n", "on line 2"));
  EXPECT_TRUE(
      is_refused("a.csv", "area,name,x,y,priority\n1,A,0,0,1\n1,A,1,1,2\n", "line 3, column priority"));
  EXPECT_TRUE(is_refused("a.csv", "area,name,x,y\n1,A,0,2e7\n", "10,000,000"));
  EXPECT_TRUE(is_refused("a.csv", "area,name,x,y,outline\n1,A,0,0,ellipse\n", "width and height"));
}

TEST(AreaTable, ReadsBackWhatItWrites) {
  const AreaFile file{{{1, "=SUM(A1), \"east\"", "m", -1.5, {{0.1, 0}, {1e7, 1e-9}, {3, 4}}},
                       {.id = UINT64_MAX,
                        .name = "Пруд",
                        .kind = OutlineKind::capsule,
                        .frame = {{1, 2}, {3, 0.7}, 33},
                        .category = "water"}}};
  EXPECT_EQ(areas_in("a.csv", write_area_table(file)).areas, file.areas);
}

TEST(AreaTable, SavingKeepsHeightsThatCouldNotBeRead) {
  const std::string text = "area,name,x,y,map,priority,minZ\n1,A,0,0,,0,ground\n2,B,0,0,,0,5\n";
  Notices notices;
  EXPECT_EQ(write_area_table(read_areas({"a.csv", text}, {}, notices, true)), text);
}

TEST(Tiled, BothSyntaxesGiveTheSameAreas) {
  const std::string xml = R"(<map orientation="orthogonal" infinite="1" nextobjectid="20">
    <tileset firstgid="1" name="missing"><tile id="0"><objectgroup><object id="1" width="5" height="5"/>
    </objectgroup></tile></tileset>
    <group offsetx="100" offsety="50"><objectgroup offsetx="10" offsety="-5" visible="0">
     <object id="1" name="A &amp; B" type="town" x="1" y="2" width="40" height="20" rotation="90">
      <properties><property name="priority" type="int" value="3"/></properties></object>
     <object id="2" class="lake" width="40" height="20" rotation="90"><ellipse/></object>
     <object id="3" width="-16" height="48"><capsule/></object>
     <object><polygon points="0,0 8,0 0,8.5"/></object>
     <object id="5"><point/></object><object id="6" gid="3221225517" width="9" height="9"/>
    </objectgroup></group></map>)";
  const std::string json = R"({"nextobjectid": 20, "layers": [{"offsetx": 100, "offsety": 50, "layers": [
    {"offsetx": 10, "offsety": -5, "objects": [
     {"id": 1, "name": "A & B", "type": "town", "x": 1, "y": 2, "width": 40, "height": 20, "rotation": 90,
      "properties": [{"name": "priority", "type": "int", "value": 3}]},
     {"id": 2, "class": "lake", "width": 40, "height": 20, "rotation": 90, "ellipse": true},
     {"id": 3, "width": -16, "height": 48, "capsule": true},
     {"polygon": [{"x": 0, "y": 0}, {"x": 8, "y": 0}, {"x": 0, "y": 8.5}]},
     {"id": 5, "point": true}, {"id": 6, "gid": 3221225517}]}]}]})";
  const std::vector<Area> expected{
      {1, "A & B", "town", 3, {{111, 47}, {111, 87}, {91, 87}, {91, 47}}, OutlineKind::polygon, {}, "town"},
      {2, "", "town", 0, {}, OutlineKind::ellipse, {{100, 65}, {20, 10}, 90}, "lake"},
      {3, "", "town", 0, {}, OutlineKind::capsule, {{102, 69}, {8, 24}, 0}},
      {20, "", "town", 0, {{110, 45}, {118, 45}, {110, 53.5}}}};
  Notices notices;
  EXPECT_EQ(read_areas({"maps/town.tmx", xml}, {}, notices).areas, expected);
  EXPECT_EQ(notices, Notices{"maps/town.tmx: 2 objects are not areas: 1 point and 1 tile object"});
  EXPECT_EQ(areas_in("town.tmj", json).areas, expected);
  EXPECT_TRUE(areas_in("town.tmj", json).from_tiled);
}

// The right values are those that Tiled 1.8 writes when it detaches these templates.
TEST(Tiled, InstancesOverrideTheirTemplatesAsTiledHasIt) {
  const test::Folder folder;
  folder.write("parts/pond.tx", R"(<template><object name="Pond" x="7" y="9" width="40" height="20"
    rotation="90"><ellipse/></object></template>)");
  folder.write("parts/mere.tj", R"({"type": "template", "object": {"name": "Mere", "template": "pond.tx"}})");
  folder.write("parts/tree.tx", R"(<template><object gid="4" width="8" height="8"/></template>)");
  const AreaFile file = areas_in(folder.path("m.tmx"), tmx(R"(
    <object id="1" template="parts/pond.tx" name="" width="80"/>
    <object id="2" template="parts\pond.tx" x="100" width="8" height="6" rotation="0"/>
    <object id="3" template="parts/mere.tj"><polygon points="0,0 3,0 0,3"/></object>
    <object id="4" template="parts/tree.tx"/>)"));
  ASSERT_EQ(file.areas.size(), 3U);
  EXPECT_EQ(file.areas[0].name, "Pond");
  EXPECT_EQ(file.areas[0].frame, (OutlineFrame{{-10, 20}, {20, 10}, 90}));
  EXPECT_EQ(file.areas[1].frame, (OutlineFrame{{104, 3}, {4, 3}, 0}));
  EXPECT_EQ(file.areas[2].name, "Mere");
  EXPECT_EQ(file.areas[2].vertices, (std::vector<Vec2>{{0, 0}, {0, 3}, {-3, 0}}));
}

TEST(Tiled, ARepeatedIdGetsAFreeOne) {
  Notices notices;
  const AreaFile file = read_areas(
      {"m.tmx", tmx("<object id='2'/>\n<object id='2'/><object/><object id='7'/><object id='7'/>")}, {},
      notices);
  std::vector<std::uint64_t> ids(file.areas.size());
  std::ranges::transform(file.areas, ids.begin(), &Area::id);
  EXPECT_EQ(ids, (std::vector<std::uint64_t>{2, 9, 8, 7, 10}));
  EXPECT_EQ(notices, Notices{"m.tmx, line 4: the id 2 was used before, so this object gets the id 9; 1 more "
                             "repeated ids follow it"});
}

TEST(Tiled, AnEmptyClassDoesNotHideTheType) {
  EXPECT_EQ(areas_in("m.tmx", tmx("<object class='' type='pvp'/>")).areas.at(0).category, "pvp");
  EXPECT_EQ(
      areas_in("m.tmj", R"({"layers": [{"objects": [{"class": "", "type": "pvp"}]}]})").areas.at(0).category,
      "pvp");
}

TEST(Tiled, OnAnIsometricMapRotationAndOffsetsApplyOnTheScreen) {
  const auto area_of = [](const std::string& rotation, const std::string& shape) {
    return areas_in("m.tmx",
                    "<map orientation='isometric' tilewidth='64' tileheight='32'><objectgroup offsetx='64' "
                    "offsety='8'>"
                    "<object x='10' y='20' width='64' height='16' rotation='" +
                        rotation + "'>" + shape + "</object></objectgroup></map>")
        .areas.at(0);
  };
  EXPECT_EQ(area_of("90", "").vertices, (std::vector<Vec2>{{50, -4}, {98, 76}, {78, 64}, {30, -16}}));
  // A curve fills its turned box as it filled the upright one.
  const std::vector<Vec2> box = area_of("25", "").vertices;
  for (const char* shape : {"<ellipse/>", "<capsule/>"}) {
    const Area upright = area_of("0", shape);
    const Area turned = area_of("25", shape);
    for (const Vec2 point : outline_points(upright, 12)) {
      const Vec2 local = point - Vec2{50, -4};
      const Vec2 moved = box[0] + (box[1] - box[0]) * (local.x / 64) + (box[3] - box[0]) * (local.y / 16);
      EXPECT_LT(distance_to_outline(turned, moved), turned.kind == OutlineKind::ellipse ? 1e-6 : 0.01)
          << shape;
    }
  }
}

TEST(Tiled, RefusesTemplatesThatAreMissingBrokenOrEndless) {
  const test::Folder folder;
  const auto link = [&](const std::string& from, const std::string& to) {
    folder.write(from, "<template><object template='" + to + "'/></template>");
  };
  const auto refuses = [&](const std::string& name, std::string_view words) {
    return is_refused(folder.path("m.tmx"), tmx("<object id='1' template='" + name + "'/>"), words);
  };
  link("a.tx", "sub/b.tx");
  link("sub/b.tx", "../a.tx");
  folder.write("torn.tx", "<template>\n<object");
  for (int step = 0; step <= 200; ++step) link(std::to_string(step), std::to_string(step + 1));
  EXPECT_TRUE(refuses("gone.tx", "m.tmx, line 3: cannot find the template"));
  EXPECT_TRUE(refuses("a.tx", "includes itself"));
  EXPECT_TRUE(refuses("torn.tx", "torn.tx, line 2"));
  EXPECT_TRUE(refuses("sub", "is not a file"));
  EXPECT_TRUE(refuses("0", "200 levels"));

  folder.write("big.tx",
               "<template><object><polygon points='" + repeated("1,1 ", 20'000) + "'/></object></template>");
  EXPECT_TRUE(
      is_refused(folder.path("m.tmx"), tmx(repeated("<object template='big.tx'/>", 801)), "16 million"));
}

TEST(Tiled, NamesThePlaceOfAFault) {
  EXPECT_TRUE(is_refused("m.tmx", tmx("<object x='nan'/>"), "m.tmx, line 3: x is"));
  EXPECT_TRUE(is_refused("m.tmx", tmx("<object x='1e8'/>"), "10,000,000"));
  EXPECT_TRUE(is_refused("m.tmx", tmx("<object><polygon points='0,0 5'/></object>"), "line 3"));
  EXPECT_TRUE(is_refused("m.tmx", "<map>\n<objectgroup>\n</map>", "line 3: the XML is broken"));
  EXPECT_TRUE(is_refused("m.tmx", "", "the XML is broken"));
  EXPECT_TRUE(is_refused("m.tsx", "<tileset/>", "not a Tiled map"));
  EXPECT_TRUE(is_refused("m.tmj", "{\n\"layers\": [,]}", "line 2"));
  EXPECT_TRUE(is_refused("m.json", "[1]", "not a Tiled map"));
  EXPECT_TRUE(
      is_refused("m.tmj", R"({"layers": [{"objects": [{}, {"x": []}]}]})", "layers[0].objects[1]: x"));
}

TEST(Tiled, GroupsNestToTheLimitAndNoFurther) {
  const auto xml = [](int depth) {
    return "<map>" + repeated("<group offsetx='1'>", depth) + "<objectgroup><object/></objectgroup>" +
           repeated("</group>", depth) + "</map>";
  };
  const auto json = [](int depth) {
    return R"({"layers": [)" + repeated(R"({"offsetx": 1, "layers": [)", depth) + R"({"objects": [{}]})" +
           repeated("]}", depth + 1);
  };
  for (const auto& text_at : {+xml, +json}) {
    EXPECT_EQ(areas_in("m", text_at(200)).areas.at(0).vertices[0].x, 200);
    EXPECT_TRUE(is_refused("m", text_at(201), "200 levels"));
    EXPECT_TRUE(is_refused("m", text_at(100'000), "200 levels"));
  }
  EXPECT_TRUE(is_refused("m.tmj", repeated("[", 100'000), "200 levels"));
}

TEST(AreaExport, ListsAreasFromTheInnermostAndKeepsNamesAsText) {
  const std::vector<AreaMap> maps{
      AreaMap({{7, "Out", "m", 0, {{0, 0}, {4, 0}, {4, 2}, {0, 2}}},
               {9, "\"In\"\n1", "m", 0, {}, OutlineKind::capsule, {{1, 1}, {1, 0}, 0}}})};
  EXPECT_EQ(export_areas(maps, AreaExport::json, CellSize{2, 2}),
            R"({"format": "hitgrid-areas", "version": 1, "maps": [
  {"name": "m",
    "areas": [
      {"id": "9", "name": "\"In\"\n1", "class": "", "priority": 0, "parent": 2, "surface": 0, "bounds": [0, 1, 2, 1],
        "outline": "capsule", "centre": [1, 1], "size": [2, 0], "rotation": 0},
      {"id": "7", "name": "Out", "class": "", "priority": 0, "parent": 0, "surface": 8, "bounds": [0, 0, 4, 2],
        "outline": "polygon", "vertices": [0, 0, 4, 0, 4, 2, 0, 2]}],
    "scanline": {"cell": [2, 2], "bands": [
      {"first": 0, "last": 0, "columns": [0, 1, 2], "areas": [1, 2, 0]}]}}]}
)");
  const std::string lua = export_areas(maps, AreaExport::lua);
  EXPECT_TRUE(lua.starts_with("return {format = \"hitgrid-areas\", version = 1, maps = {"));
  EXPECT_NE(lua.find(R"(name = "\"In\"\0101")"), std::string::npos);
}

}  // namespace
}  // namespace hitgrid::io
