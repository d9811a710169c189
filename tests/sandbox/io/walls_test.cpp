#include <gtest/gtest.h>

#include "io/tiled/picture.hpp"
#include "io/walls/map_walls.hpp"
#include "support/command_line.hpp"
#include "support/refusal.hpp"

namespace hitgrid::io {
namespace {

using Points = std::vector<Vec2>;

struct WallFiles : testing::Test, test::Folder {
  std::vector<WallRecord> walls_in(const std::string& name, const std::string& text,
                                   const WallOptions& options = {}) {
    notices.clear();
    return read_walls({path(name), text}, options, {}, notices);
  }

  testing::AssertionResult refused(const std::string& name, const std::string& text, std::string_view words,
                                   const WallOptions& options = {}) {
    return test::refuses([&] { walls_in(name, text, options); }, words);
  }

  bool noticed(std::string_view words) const {
    return std::ranges::any_of(
        notices, [&](const std::string& notice) { return notice.find(words) != std::string::npos; });
  }

  static std::string rows_of(const WallRecord& record) {
    const TileGrid& grid = record.wall.tiles;
    std::string rows;
    for (std::int64_t y = 0; y < grid.rows(); ++y, rows += '/') {
      for (std::int64_t x = 0; x < grid.columns(); ++x) rows += grid.solid({x, y}) ? '#' : '.';
    }
    return rows;
  }

  /// Of 3 by 2 tiles of 8 by 4.
  static std::string map_of(const std::string& inside, const std::string& attributes = "") {
    return "<map tilewidth='8' tileheight='4' " + attributes + ">\n" + inside + "</map>";
  }
  static std::string layer_of(const std::string& data, const std::string& attributes = "name='walls'") {
    return "<layer " + attributes + " width='3' height='2'><data " + data + "</data></layer>";
  }
  static std::string csv_layer(const std::string& tiles) { return layer_of("encoding='csv'>" + tiles); }

  /// Tile 1 holds a triangle, and tile 2 a box around all of it.
  const std::string shaped =
      "<tileset firstgid='1' tilewidth='8' tileheight='4' columns='2' margin='1' spacing='2'><image "
      "source='a.png' trans='ff00ff'/>"
      "<tile id='0'><objectgroup><object x='1' y='0'><polygon points='0,0 4,0 "
      "0,3'/></object></objectgroup></tile>"
      "<tile id='1'><objectgroup><object width='8' height='4'/></objectgroup></tile></tileset>";
  Notices notices;
};

TEST_F(WallFiles, ATableHasASegmentARow) {
  const auto records = walls_in(
      "w.txt", "Walls\nX1;Z1;X2;Z2;id;blocks;minZ;max_z;map\n0;0;1,5;2\n1;1;2;2;gate;Shots;-3;1e9;town\n",
      {.at = {10, 0}});
  Wall gate = Wall::segment({11, 1}, {12, 2});
  gate.blocks = Blocks::shots;
  gate.min_z = -3;
  EXPECT_EQ(records, (std::vector<WallRecord>{{Wall::segment({10, 0}, {11.5, 2}), "1", {}},
                                              {gate, "gate", MapName("town")}}));
  EXPECT_EQ(notices, Notices());
}

TEST_F(WallFiles, GridsOfTextAsPeopleSaveThem) {
  for (const char* saved : {"#.@\n.TO", "\r\n1.@\r\n0TO\r\n\r\n", "#.#  \n.##\n", "# #\n ##\n",
                            "1,0,1\n0,1,1\n", "1;0;1;\n0;1;1;\n", "1\t0\t1\n0\t1\t1\n", "1 0 1\n0 1 1\n",
                            "#·#\n·##\n", "type octile\rheight 2\rwidth 3\rmap\r@G@\rSTO\r"}) {
    const auto records = walls_in("room.txt", saved, {.cell = {4, 2}, .at = {-1, -1}});
    ASSERT_EQ(records.size(), 1U) << saved;
    EXPECT_EQ(rows_of(records[0]), "#.#/.##/") << saved;
    EXPECT_EQ(records[0].wall.tiles.bounds().max, (Vec2{11, 3})) << saved;
  }
  const auto records = walls_in("a.map", "type octile\nheight 1\nwidth 3\nmap\nW#@\n");
  EXPECT_EQ(rows_of(records.at(0)) + rows_of(records.at(1)), "..#/#../");
  EXPECT_EQ(records[1].wall.blocks, Blocks::walking);
  EXPECT_TRUE(noticed("line 5: tiles written as \"#\" count as open"));
}

TEST_F(WallFiles, BadTablesAndGridsNameThePlaceAndTheCause) {
  const std::string header = "type octile\nheight 2\nwidth 3\nmap\n";
  const std::vector<std::pair<std::string, std::string>> faults{
      {"", "it has no header"},
      {"x1,y1,x2,y2\n0,0,a,0\n", "line 2, column x2: \"a\" is not a number"},
      {"x1,y1,x2,y2,blocks\n0,0,1,0,cats\n",
       "column blocks: \"cats\" is unknown; choose all, walking or shots"},
      {"x1,y1,x2,y2,min_z,max_z\n0,0,1,0,5,4\n", "line 2: min_z"},
      {"x1,y1,x2\n", "no column y2"},
      {"ax,ay,bx,by\n10,20,30,40\n", "no column x1"},
      {"10,20,30,40\n10,20,30,50\n", "no column x1"},
      {"###\n##\n", "line 2: the grid is ragged: this row has 2 tiles, but the first has 3"},
      {"###\n\n###\n", "line 2: the grid is ragged"},
      {"1,0,1\n1,10,1\n", "line 2: each field of a grid must be one character"},
      {std::string(16385, '#'), "line 1: the grid has 16385 by 1 tiles, but the limit is 16,384"},
      {header + "...\n....\n", "line 6: the grid is ragged: this row has 4 tiles, but the header says 3"},
      {header + "...\n", "has 1 rows, but its header says 2"},
      {"type octile\nheight 99999\n", "line 2: the height is 99999, but the limit"},
      {"type octile\nheight two\n", "line 2: "},
      {"type octile\nheight 1\nwidth 1\n.\n", "line 4: expected type, height, width or map"}};
  for (const auto& [text, words] : faults) EXPECT_TRUE(refused("w", text, words));
}

// Tiled 1.8 wrote the four in base64.
TEST_F(WallFiles, EveryEncodingOfALayerGivesTheSameGrid) {
  const std::vector<std::string> maps{
      map_of(csv_layer("\n1,0,0,\n0,2147483649,1\n")),
      map_of(layer_of("><tile gid='1'/><tile/><tile/><tile/><tile gid='1'/><tile gid='1'/>")),
      map_of(layer_of("encoding='base64'>\n AQAAAAAAAAAAAAAAAAAAAAEAAIABAAAA\n")),
      map_of(layer_of("encoding='base64' compression='zlib'>eJxjZEAFjAwMDUDMAAACvACE")),
      map_of(layer_of("encoding='base64' compression='gzip'>H4sIAAAAAAAAA2NkQAWMDAwNQMwAAG54FOcYAAAA")),
      map_of(layer_of("encoding='base64' compression='zstd'>KLUv/SAYhQAAUAEAAQAAgAEAAAABADLAAg==")),
      R"({"tilewidth": 8, "tileheight": 4, "layers": [{"name": "Walls", "width": 3, "height": 2, "data": [1, 0, 0, 0, 1, 1]}]})",
      R"({"tilewidth": 8, "tileheight": 4, "layers": [{"name": "walls", "width": 3, "height": 2, "compression": "zlib", "data": "eJxjZEAFjAwMDUDMAAACvACE"}]})"};
  for (const std::string& map : maps) {
    const auto records = walls_in("m", map);
    ASSERT_EQ(records.size(), 1U) << map;
    EXPECT_EQ(rows_of(records[0]), "#../.##/") << map;
    EXPECT_EQ(records[0].wall.tiles.tile(), (CellSize{8, 4}));
  }
}

TEST_F(WallFiles, ChunksOffsetsAndAScalePlaceTheGrid) {
  const std::string map = map_of("<group name='COLLISION' offsetx='4' visible='0'>" +
                                 layer_of("encoding='csv'><chunk x='1' y='0' width='2' height='1'>0,1</chunk>"
                                          "<chunk x='-2' y='-1' width='1' height='2'>1,0</chunk>",
                                          "name='rocks' offsety='2'") +
                                 "</group>");
  const WallRecord record = walls_in("m.tmx", map).at(0);
  EXPECT_EQ(record.id + rows_of(record), "rocks#..../....#/");
  EXPECT_EQ(record.wall.tiles.origin(), (Vec2{-12, -2}));
  const TileGrid scaled =
      walls_in("m.tmx", map, {.tile = CellSize{1, 1}, .at = {-0.5, -0.5}}).at(0).wall.tiles;
  EXPECT_EQ(scaled.origin(), (Vec2{-2, -1}));
  EXPECT_EQ(scaled.tile(), (CellSize{1, 1}));
}

TEST_F(WallFiles, ATileIsItsCollisionShapesWithItsFlips) {
  const auto records = walls_in("m.tmx", map_of(shaped + csv_layer("1,2147483649,1073741825,536870913,2,3")));
  ASSERT_EQ(records.size(), 5U);
  EXPECT_EQ(rows_of(records[0]), ".../.##/");
  EXPECT_EQ(records[1].wall, Wall::polygon({{1, 0}, {5, 0}, {1, 3}}));
  EXPECT_EQ(records[2].wall.points, (Points{{15, 0}, {11, 0}, {15, 3}}));
  EXPECT_EQ(records[3].wall.points, (Points{{17, 4}, {21, 4}, {17, 1}}));
  // Transposed, it is 4 wide and 8 high, and still stands on the cell's bottom left corner.
  EXPECT_EQ(records[4].wall.points, (Points{{0, 1}, {0, 5}, {3, 1}}));
  EXPECT_EQ(records[4].id, "walls (0, 1)");
}

TEST_F(WallFiles, TilesetsAndTemplatesAreReadFromBesideTheirOwners) {
  write(
      "sets/t.tsj",
      R"({"tilewidth": 8, "tileheight": 4, "tiles": [{"id": 1, "objectgroup": {"objects": [{"width": 2, "height": 1}]}}]})");
  write("sets/rock.tx",
        "<template><tileset firstgid='5' source='t.tsj'/><object gid='6' width='16' height='8'/></template>");
  const auto records = walls_in(
      "m.tmx",
      map_of(
          "<tileset firstgid='1' source='sets/t.tsj'/><tileset firstgid='9' source='gone.tsx'/>"
          "<tileset firstgid='20' source='art.tsx'/>" +
          csv_layer("2,9,0,0,0,0") +
          "<objectgroup name='wall'><object id='7' template='sets/rock.tx' x='100' y='50'/></objectgroup>"));
  ASSERT_EQ(records.size(), 3U);
  EXPECT_EQ(rows_of(records[0]), ".#./.../");
  EXPECT_EQ(records[1].wall.points, (Points{{0, 0}, {2, 0}, {2, 1}, {0, 1}}));
  EXPECT_EQ(records[2].wall.points, (Points{{100, 42}, {104, 42}, {104, 44}, {100, 44}}));
  EXPECT_TRUE(noticed("gone.tsx is missing, so those tiles count as solid"));
  EXPECT_TRUE(noticed("art.tsx is missing, but not needed"));
}

TEST_F(WallFiles, ObjectsAreSolidAndPolylinesAreSegments) {
  const auto records =
      walls_in("m.tmx", map_of(R"(<objectgroup name="walls"><object width="1" height="1"/></objectgroup>
    <objectgroup name="Pits" offsetx="10"><properties><property name="blocks" value="walking"/></properties>
    <object id="3" width="4" height="2" rotation="90"/><object><point/></object>
    <object x="1"><polyline points="0,0 5,0 5,5"/><properties><property name="minZ" value="2"/></properties></object>
    <object width="200" height="100"><ellipse/></object></objectgroup>)"),
               {.layers = {"pits"}});
  ASSERT_EQ(records.size(), 3U);
  EXPECT_EQ(records[0].id, "3");
  EXPECT_EQ(records[0].wall, (Wall{.kind = WallKind::solid,
                                   .points = {{10, 0}, {10, 4}, {8, 4}, {8, 0}},
                                   .blocks = Blocks::walking}));
  EXPECT_EQ(records[1].wall,
            (Wall{.points = {{11, 0}, {16, 0}, {16, 5}}, .blocks = Blocks::walking, .min_z = 2}));
  EXPECT_LT(distance(bounds_of(records[2].wall).max, {210, 100}), 0.02);
  EXPECT_TRUE(noticed("are not walls (1)"));
}

TEST_F(WallFiles, OtherOrientationsKeepTheCoordinatesOfTheirAreas) {
  const std::string layer = csv_layer("0,0,0,0,1,0");
  const TileGrid grid = walls_in("m.tmx", map_of(layer, "orientation='isometric'")).at(0).wall.tiles;
  EXPECT_EQ(grid.tile(), (CellSize{4, 4}));
  EXPECT_EQ(walls_in("m.tmx", map_of(shaped + layer, "orientation='isometric'")).at(0).wall.points,
            (Points{{2.5, 5.5}, {4.5, 3.5}, {5.5, 8.5}}));
  EXPECT_EQ(walls_in("m.tmx", map_of(layer, "orientation='staggered'")).at(0).wall.points,
            (Points{{12, 4}, {16, 2}, {20, 4}, {16, 6}}));
  EXPECT_EQ(walls_in("m.tmx", map_of(layer, "orientation='hexagonal' staggeraxis='x' hexsidelength='4'"))
                .at(0)
                .wall.points,
            (Points{{6, 8}, {8, 6}, {12, 6}, {14, 8}, {12, 10}, {8, 10}}));
}

TEST_F(WallFiles, BadMapsNameThePlaceAndTheCause) {
  const std::string others = layer_of(">", "name='ground'") + "<objectgroup name='gates'/>";
  EXPECT_TRUE(refused("m.tmx", map_of(others),
                      R"(wall or walls; with --wall-layer, choose among "gates" and "ground")"));
  EXPECT_TRUE(
      refused("m.tmx", map_of(others), "no layer is called rocks; with", {.layers = {"ground", "rocks"}}));
  const std::vector<std::pair<std::string, std::string>> faults{
      {csv_layer("1,1"), "m.tmx, line 2: the layer \"walls\" has 2 tiles here, but its size is 3 by 2"},
      {csv_layer("1,1,1,1,1,1,1"), "more than 6 tiles"},
      {csv_layer("1,x"), "line 2: a tile is \"x\""},
      {csv_layer("4294967296"), "32 bits"},
      {layer_of("encoding='morse'>."), "\"morse\" is unknown"},
      {layer_of("encoding='base64'>*"), "not valid base64"},
      {layer_of("encoding='base64' compression='rar'>AAAA"), "choose gzip, zlib or zstd"},
      {layer_of("encoding='base64' compression='zlib'>eJxjZEAFjAwM"), "it is cut short"},
      {layer_of("encoding='base64' compression='zstd'>KLUv/SAYhQAAUAEA"), "it is cut short"},
      {layer_of("encoding='base64' compression='zstd'>AAAAAAAAAAAA"), "damaged"},
      {layer_of("encoding='csv'><chunk x='20000' width='1' height='1'/><chunk/>"),
       "spans 20001 by 1 tiles, but the limit"},
      {"<objectgroup name='walls'><object x='1e8' width='1' height='1'/></objectgroup>", "line 2: "}};
  for (const auto& [inside, words] : faults) EXPECT_TRUE(refused("m.tmx", map_of(inside), words));
  EXPECT_TRUE(refused("m.tmx", "<map>" + csv_layer("1") + "</map>", "needs a tilewidth"));
}

TEST_F(WallFiles, EachMapMeetsItsOwnWallsAndThoseOfNone) {
  const std::vector<std::string> files{
      write("a@b.csv", "x1,y1,x2,y2,map\n0,0,1,1,\n0,0,2,2,crypt\n") + "@town",
      write("all.csv", "id,x1,y1,x2,y2\nfence,5,0,5,9\n")};
  const MapWalls walls(read_wall_files(files, {}, {}, notices));
  EXPECT_EQ(walls.on({})->size(), 3U);
  EXPECT_EQ(walls.on(MapName("moon"))->size(), 1U);
  const MapName crypt("crypt");
  EXPECT_EQ(walls.record_of(crypt, walls.on(crypt)->first_wall({0, 3}, {3, 0})->wall).id, "2");
  EXPECT_EQ(walls.record_of(crypt, walls.on(crypt)->first_wall({4, 3}, {6, 3})->wall).id, "fence");
  EXPECT_TRUE(walls.on(MapName("town"))->in_sight({0, 3}, {3, 0}));
}

TEST_F(WallFiles, APictureHasTheVisibleTilesWithTheirPartsOfTheImage) {
  const std::string map = map_of(
      shaped + layer_of("encoding='csv'>0,2147483652,0,0,0,4", "name='ground' opacity='0.5'") +
      layer_of("encoding='csv'>1,1,1,1,1,1", "name='hidden' visible='0'") +
      "<objectgroup name='trees'><object gid='1' x='30' y='20' width='16' height='16'/></objectgroup>");
  const tiled::Picture picture = tiled::read_picture({"maps/m.tmx", map}, {}, "", notices);
  ASSERT_EQ(picture.layers.size(), 2U);
  EXPECT_EQ(picture.layers[0].opacity, 0.5);
  ASSERT_EQ(picture.layers[0].tiles.size(), 2U);
  EXPECT_EQ(picture.layers[0].tiles[0].anchor, (Vec2{8, 4}));
  const tiled::Sprite& flipped = picture.sprites.at(picture.layers[0].tiles[0].sprite);
  EXPECT_EQ(flipped.gid, 4U);
  EXPECT_EQ(flipped.image, "maps/a.png");
  EXPECT_EQ(flipped.transparent, 0xFF00FFU);
  EXPECT_EQ((Points{flipped.source.min, flipped.source.max}), (Points{{11, 7}, {19, 11}}));
  EXPECT_EQ(Points(flipped.corners.begin(), flipped.corners.end()),
            (Points{{8, -4}, {0, -4}, {0, 0}, {8, 0}}));
  EXPECT_EQ((Points{picture.bounds.min, picture.bounds.max}), (Points{{8, 0}, {46, 20}}));
}

}  // namespace
}  // namespace hitgrid::io
