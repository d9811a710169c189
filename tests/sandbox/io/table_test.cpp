#include <gtest/gtest.h>

#include <hitgrid/geometry/random.hpp>

#include "base/platform.hpp"
#include "io/encounter/agents.hpp"
#include "io/tables/table_reader.hpp"
#include "io/tables/table_writer.hpp"
#include "io/text/numbers.hpp"
#include "support/command_line.hpp"
#include "support/refusal.hpp"

namespace hitgrid::io {
namespace {

using namespace std::string_literals;
using test::refuses;
using Pairs = std::vector<std::pair<std::string, std::string>>;

const char* const clean = "id,x,y,body,layers\n1,-1.5,1000,0,1\n12,2.125,4,0.5,1\n";

/// The agents in the bytes, written out again.
std::string reread(const std::string& bytes, const Conventions& conventions = {}, Notices* kept = nullptr) {
  Notices notices;
  const AgentTable table =
      read_agents(decode_text("a.csv", bytes, conventions.encoding), conventions, notices);
  if (kept != nullptr) *kept = notices;
  return write_agents(table.ids, table.agents);
}

TEST(Table, ReadsFilesAsPeopleSaveThem) {
  for (const char* saved : {
           "\xEF\xBB\xBFid,x,y,body\r\n1,-1.5,1000,\r\n12,2.125,4,0.5\r\n",
           "id,x,y,body\r1,-1.5,1000\r12,2.125,4,.5",
           "id\tx\ty\tbody\n1\t-1.5\t1000\t\n12\t2.125\t4\t0.5\n",
           "id\tx\ty\tbody\n1\t-1,5\t1000\t\n12\t2,125\t4\t0,5\n",
           "sep=;\nid;x;y;body\n1;-1,5;1 000;\n12;2,125;4;0,5\n",
           "id;x;y;body\n1;-1,5;1.000,0;\n12;2,125;4;0,5\n",
           "id|x|y|body\n1|-1.5|1000|\n12|2.125|4|0.5\n",
           "id   x      y     body \n1    -1.5   1000  0\n12   2.125  4     0.5  \n",
           "\"id\",\"x\",\"y\",\"body\"\n\"1\",\"-1,5\",\"1000\",\"\"\n\"12\",\"2,125\",\"4\",\"0,5\"\n",
           "id,x,y,body\n1,-1.5,\"1,000.0\",\n12,2.125,4,0.5\n",
           " id , x , y , body \n 1 , -1.5 ,\u00A01000 , \n 12 , \" 2.125 \" , 4 , 0.5\n",
           "BODY,Y,X,Id\n0.5,4,2.125,12\n,1000,-1.5,1\n",
           "Agents, \"as of Friday\n\n,,,\nid,x,y,body\n\n1,-1.5,1000,\n,,,\n12,2.125,4,0.5\n\n",
           ",id,note,x,y,body,\n0,1,\"a, \"\"b\"\"\nc\",-1.5,1000,,\n1,12,5\" tall,2.125,4,0.5,,,\n",
           "id,x,y,body\n1e0,\u22121.5,1e3,\n12.0,+2.125,\uFF14,5E-1\n",
           "id,x,y,body\n'1,-1.5,1000,\n=\"12\",2.125,4,0.5\n",
           "# id,x,y,body\n1,-1.5,1000,\n# a remark\n12,2.125,4,0.5\n\x1A",
           "id,x,y,body\n1,-1.5,1000,\nid,x,y,body\n12,2.125,4,0.5\n",
           "```csv\nid,x,y,body\n1,-1.5,1000,\n12,2.125,4,0.5\n```\n",
           "id,x,z,body\n1,-1.5,1000,\n12,2.125,4,0.5\n",
       }) {
    Notices notices;
    EXPECT_EQ(reread(saved, {}, &notices), clean) << saved;
    EXPECT_EQ(notices, Notices()) << saved;
  }
}

TEST(Table, RefusesWithPlaceAndCause) {
  const Pairs faults{
      {"", "a.csv: it has no header"},
      {"1,2,3\n", "line 1: the header has no column id, x or y"},
      {"guid,x,y\n", "perhaps you need --columns id=guid"},
      {"title\nid;x\n", R"(line 2: the header has no column y, only "id" and "x")"},
      {"id,x,y,X\n", "the column x is there twice"},
      {"id,x,y,z\n", "--plane xy or --plane xz"},
      {"id,x,y\n1,2,5,3,5\n", "line 2: the row has 5 fields, but the header has 3"},
      {"id,x,y\n1,2\n", "line 2, column y: it is blank"},
      {"id,x,y,n\n1,2,3,\"a\nb\"\n2,NaN,3\n", "line 4, column x: \"NaN\" is not a finite number"},
      {"id,x,y\r\n\r\n1,1e999,3\r\n", "line 3, column x: \"1e999\" is not a finite number"},
      {"id,x,y\n1,2,\"3\n2,3,4\n", "line 2: a quote opens here"},
      {"id,x,y\n1,\"2\"5,3\n", "text follows a closing quote"},
      {"id,x,y\n1,90\u00B0,3\n", "is not a number"},
      {"id,x,y\n1,1 2,3\n", "is not a number"},
      {"id,x,y\n1,10000001,3\n", "the limit is 10,000,000"},
      {"id,x,y,body\n1,2,3,-1\n", "body is -1, but must not be negative"},
      {"id,x,y,layers\n1,2,3,4294967296\n", "32 bits"},
      {"id,x,y\n7,0,0\n8,0,0\n0x7,1,1\n", "line 4, column id: duplicate id 7, first on line 2"},
      {"id,x,y\n1,\"1,234\",3\n", "\"1,234\" is ambiguous"},
      {"id\tx\ty\n1\t1,234\t3\n", "\"1,234\" is ambiguous"},
      {"id;x;y\n1;1.234;3,5\n", "\"1.234\" is ambiguous"},
      {"id;x;y\n1;1,234;3.5\n", "\"1,234\" is ambiguous"},
      {"id,x,y,name\n1,2,3,\xD0\xFD\xB7\xE7\n",
       "line 2: the text is not UTF-8; name its encoding, as in --encoding"},
      {"id,x,y\n1,2,3\n\0"s, "line 3: there is a zero byte"},
      {"PK\3\4", "save it as CSV"},
      {"id,x,y\n" + std::string(70000, ','), "65,536 fields"},
  };
  for (const auto& fault : faults) EXPECT_TRUE(refuses([&] { reread(fault.first); }, fault.second));
}

TEST(Table, SettlesThreeDigitsAfterAMarkFromTheRestOfTheFile) {
  const auto first_x = [](const std::string& text) {
    Notices notices;
    return read_agents({"a.csv", text}, {}, notices).agents[0].position.x;
  };
  EXPECT_EQ(first_x("id;x;y\n1;1,234;3\n"), 1.234);
  EXPECT_EQ(first_x("id;x;y\n1;1.234;3\n"), 1.234);
  EXPECT_EQ(first_x("id;x;y;note\n1;1.234;3;2,5\n"), 1.234);
  EXPECT_EQ(first_x("id;x;y\n1;1.234;2.345,5\n"), 1234);
  EXPECT_EQ(first_x("id,x,y\n1,\"1,234\",\"2,345.5\"\n"), 1234);
  EXPECT_EQ(first_x("id,x,y\n1,\"1,234\",\"2,5\"\n"), 1.234);
}

TEST(Table, RenamesColumnsAndPicksThePlane) {
  const std::string rows = "1,-1.5,7,1000,\n12,2.125,7,4,0.5\n";
  EXPECT_EQ(reread("id,x,y,z,body\n" + rows, {.plane = Plane::xz}), clean);
  EXPECT_EQ(reread("id,x,z,y,body\n" + rows, {.plane = Plane::xy}), clean);
  EXPECT_EQ(reread("id,x,y,z,body\n" + rows, {.columns = parse_column_names("y=z")}), clean);
  EXPECT_EQ(reread("id,y,h,x,body\n" + rows, {.columns = parse_column_names("x=y, y=x")}), clean);
  EXPECT_EQ(
      reread("GUID,x,id,Pos Y,body\n" + rows, {.columns = parse_column_names("id=guid,y=pos_y,facing=yaw")}),
      clean);
  EXPECT_EQ(reread(clean, {.plane = Plane::xz, .columns = parse_column_names("id=guid")}), clean);
  EXPECT_TRUE(refuses([] { parse_column_names("yaw=facing"); }, "we have no column \"yaw\""));
  EXPECT_TRUE(refuses([] { parse_column_names("id"); }, "ours=theirs"));
}

TEST(Table, WarnsOfAColumnThatLooksMisspelt) {
  for (const std::string name : {"bdoy", "layer", "body (m)", "radius"}) {
    Notices notices;
    reread("id,x,y,health," + name + "\n", {}, &notices);
    ASSERT_EQ(notices.size(), 1U) << name;
    EXPECT_NE(notices[0].find("a.csv, line 1: the column \"" + name + "\" is ignored"), std::string::npos);
  }
}

TEST(Table, RefusesTooManyRowsBeforeStoringAny) {
  TextFile file{"a.csv", "id\n"};
  file.text.append(2 * (max_count + 1), '\n');
  for (std::size_t row = 0; row <= max_count; ++row) file.text[3 + 2 * row] = '1';
  Notices notices;
  const TableReader table(file, {{"id"}, {}}, {}, notices);
  EXPECT_TRUE(
      refuses([&] { table.expect_rows("agents"); }, "line 16000002: there are more agents than the limit"));
}

TEST(Ids, NeverPassThroughADouble) {
  for (const char* text : {"0", "18446744073709551615", "9007199254740993", "0xf130000000000001", "0x00AB"}) {
    EXPECT_EQ(to_text(parse_id(text)), text);
  }
  EXPECT_EQ(parse_id("9007199254740993.0").value, 9007199254740993U);
  EXPECT_EQ(parse_id("1.2e3").value, 1200U);
  for (const char* text : {"18446744073709551616", "0x10000000000000000", "1e30000", "12e345", "-1", "1.5",
                           "0x", "12ab", "10.0.0.1", "勇者"}) {
    EXPECT_EQ(parse_id(text).text.text(), text);
  }
  for (const char* text : {"9.22337E+18", "-9.22337E+18", "1.84468E+19", "1E+12"})
    EXPECT_TRUE(refuses([&] { parse_id(text); }, "lost digits"));
  EXPECT_TRUE(refuses([&] { parse_id(std::string(1025, 'a')); }, "limit of 1,024 bytes"));
  EXPECT_EQ(parse_integer("-0x10"), -16);
}

TEST(Encodings, AreRecognisedOrNamedAndWrittenBack) {
  const std::string text = "skill,shape\n旋风斩,circle\n";
  for (const std::string encoding : {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"}) {
    const std::string bytes = platform::convert_encoding("\uFEFF" + text, "UTF-8", encoding).text;
    EXPECT_EQ(decode_text("s.csv", bytes, "GBK").text, text) << encoding;
    EXPECT_EQ(encode_text(decode_text("s.csv", bytes)), bytes) << encoding;
  }
  EXPECT_EQ(decode_text("s.csv", platform::convert_encoding(text, "UTF-8", "UTF-16LE").text).text, text);
  const std::string gbk = "skill,shape\n\xD0\xFD\xB7\xE7\xD5\xB6,circle\n";
  TextFile file = decode_text("s.csv", gbk, "gbk");
  EXPECT_EQ(file.text, text);
  EXPECT_EQ(encode_text(file), gbk);
  EXPECT_EQ(decode_text("s.csv", text, "GBK").text, text);
  file.text += "🔥";
  EXPECT_TRUE(refuses([&] { encode_text(file); }, "lacks a character"));
  file.encoding = "GBK//TRANSLIT";  // As an iconv that substitutes by itself.
  EXPECT_TRUE(refuses([&] { encode_text(file); }, "lacks a character"));
  EXPECT_TRUE(refuses([] { decode_text("s.csv", "a\n\xD0", "GBK"); }, "line 2: the text is not valid GBK"));
  EXPECT_TRUE(refuses([] { decode_text("s.csv", "\xED\xA0\x80"); }, "not UTF-8"));
  EXPECT_TRUE(refuses([] { decode_text("s.csv", "a", "runes"); }, "the encoding \"runes\" is unknown"));
}

TEST(TableWriter, WritesCsvAndJson) {
  const auto written = [](TableFormat format) {
    TableWriter table({"id", "name", "n", "r"}, format);
    table.id({255, 4, true}).text("=1+\"a\"\n").number(100000).rounded(-0.001, 2);
    table.id({18446744073709551615U}).text("a\\b").blank().rounded(10.5, 3);
    return table.finish();
  };
  EXPECT_EQ(written(TableFormat::csv),
            "id,name,n,r\n0x00FF,\"'=1+\"\"a\"\"\n\",100000,0\n18446744073709551615,a\\b,,10.5\n");
  EXPECT_EQ(written(TableFormat::json), R"([
  {"id": "0x00FF", "name": "=1+\"a\"\n", "n": 100000, "r": 0},
  {"id": "18446744073709551615", "name": "a\\b", "n": null, "r": 10.5}
]
)");
  EXPECT_EQ(TableWriter({"id"}, TableFormat::json).finish(), "[]\n");
}

TEST(TableWriter, AnyNameAndNumberReadBackTheSame) {
  Random random(1);
  const std::string letters = "=+-@'\" ,;#\t\r\na1";
  for (int round = 0; round < 3000; ++round) {
    std::string name;
    for (int count = random.whole(0, 4); count > 0; --count) name += letters[random.below(letters.size())];
    const double number = random.between(-1, 1) * std::pow(10, random.whole(-20, 20));
    TableWriter writer({"name", "x"});
    const TextFile file{"t.csv", writer.text(name).number(number).finish()};
    const char first = file.text[file.text[7] == '"' ? 8 : 7];
    EXPECT_EQ(std::string_view("=+-@").find(first), std::string_view::npos) << file.text << name;
    Notices notices;
    TableReader reader(file, {{"name", "x"}, {}}, {}, notices);
    ASSERT_TRUE(reader.next());
    EXPECT_EQ(reader.text(reader.column("name")), name);
    EXPECT_EQ(reader.number(reader.column("x")), number);
  }
}

TEST(Files, AreReplacedWholeOrLeftAlone) {
  const test::Folder folder;
  folder.write("real.txt", "old");
  std::filesystem::create_symlink("real.txt", folder.path("link.txt"));
  write_atomically(folder.path("link.txt"), "new");
  EXPECT_EQ(folder.read("real.txt"), "new");
  std::filesystem::permissions(folder.path("real.txt"), std::filesystem::perms::owner_read);
  EXPECT_TRUE(refuses([&] { write_atomically(folder.path("real.txt"), "newer"); }, "read-only"));
  EXPECT_TRUE(refuses([&] { write_atomically(folder.path("no/file.txt"), "x"); }, "cannot write"));
  EXPECT_TRUE(refuses([&] { read_bytes(folder.path()); }, "cannot read"));
  EXPECT_EQ(folder.shell("ls; cat real.txt").out, "link.txt\nreal.txt\nnew");
}

TEST(Files, ASaveRemovesTheDraftsOfKilledSavesAndNothingElse) {
  const test::Folder folder;
  const std::string dead = folder.shell("printf %s $$").out;
  const std::string living = ".hitgrid-" + std::to_string(platform::process_id()) + ".0.part";
  for (const std::string& name :
       {".hitgrid-" + dead + ".1.part", "s.toml." + dead + ".part", living, "film." + dead + ".part"})
    folder.write(name, "half");
  write_atomically(folder.path("s.toml"), "whole");
  EXPECT_EQ(folder.shell("LC_ALL=C ls -A | grep -v stderr | xargs").out,
            living + " film." + dead + ".part s.toml\n");
}

TEST(Platform, RunsProgramsAndKnowsProcesses) {
  const auto result = platform::run_program({"sh", "-c", "printf %s \"$0\"; exit 3", "a b"});
  ASSERT_TRUE(result);
  EXPECT_EQ(result->output, "a b");
  EXPECT_EQ(result->status, 3);
  EXPECT_FALSE(platform::run_program({"hitgrid-no-such-program"}));
  EXPECT_TRUE(platform::has_program("sh"));
  EXPECT_FALSE(platform::has_program("hitgrid-no-such-program"));
  EXPECT_TRUE(platform::process_is_alive(platform::process_id()));
  EXPECT_FALSE(platform::process_is_alive(0));
}

}  // namespace
}  // namespace hitgrid::io
