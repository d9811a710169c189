#include <gtest/gtest.h>

#include <hitgrid/geometry/angle.hpp>

#include "io/encounter/agents.hpp"
#include "io/encounter/answers.hpp"
#include "io/encounter/casts.hpp"
#include "io/encounter/skill_editing.hpp"
#include "support/random_shapes.hpp"
#include "support/refusal.hpp"

namespace hitgrid::io {
namespace {

using test::refuses;
using Pairs = std::vector<std::pair<std::string, std::string>>;

Conventions unity() {
  return {.radians = true,
          .zero = Axis::y,
          .clockwise = true,
          .plane = Plane::xz,
          .columns = {{"facing", "yaw"}}};
}

struct Reading : testing::Test {
  Encounter read(const std::string& casts_text, const Conventions& conventions = {}) {
    const TextFile casts{"casts.csv", casts_text};
    return read_encounter({.agents = &agents, .casts = &casts, .skills = &skills}, conventions, notices);
  }

  TextFile agents{"agents.csv", "id,x,y\n30,0,0\n10,5,0\n0x14,9,0\n"};
  TextFile skills{"skills.csv", "skill,shape,radius,angle,limit\nCleave,Cone,45,2,3\nOpen,ring,,,\n"};
  Notices notices;
};

TEST_F(Reading, SlotsFollowIdsAndCastsPointAtThem) {
  const Encounter encounter =
      read("id,shape,x,y,radius,target,caster\n2,target,0,0,9,20,30\n1,target,0,0,9,21,99\n");
  EXPECT_EQ(encounter.ids, (std::vector<Id>{{10}, {20}, {30}}));
  EXPECT_EQ(encounter.agents[1].position.x, 9);
  EXPECT_EQ(encounter.casts[1].cast.target, 1U);
  EXPECT_EQ(encounter.casts[1].cast.caster, 2U);
  EXPECT_EQ(encounter.casts[0].cast.target, no_slot);
  EXPECT_EQ(encounter.casts[0].caster_id, Id{99});
  EXPECT_EQ(notices, Notices{"casts.csv, line 3: the target 21 is not among the agents, so it is not hit"});
}

TEST_F(Reading, ACastTakesWhatItLeavesBlankFromItsSkill) {
  const Encounter encounter = read(
      "id,skill,shape,x,y,radius,inner,limit\n"
      "1,Cleave,,0,0,,,\n2,Cleave,circle,0,0,0,,1\n3,Open,,0,0,7,2,\n4,,DISC,0,0,4,,\n");
  EXPECT_EQ(encounter.casts[0].cast, (Cast{.shape = Shape::fan(45, 2), .limit = 3}));
  EXPECT_EQ(encounter.casts[1].cast, (Cast{.shape = Shape::circle(0), .limit = 1}));
  EXPECT_EQ(encounter.casts[2].cast.shape, Shape::ring(7, 2));
  EXPECT_EQ(encounter.casts[3].cast.shape, Shape::circle(4));
}

TEST_F(Reading, RefusesABadCast) {
  const Pairs faults{
      {"1,,blob,0,0", "line 2, column shape: unknown shape \"blob\"; the shapes are circle, ring, fan"},
      {"1,,,0,0", "the shape is blank"},
      {"1,,fan,0,0,5", "line 2: a fan needs a value for angle"},
      {"1,,fan,0,0,5,361", "0 to 360"},
      {"1,,circle,0,0,-5", "radius is -5"},
      {"1,,ring,0,0,5,,6", "inner is 6"},
      {"1,,circle,0,0,5,,,90,1,1", "both a facing and an aim point"},
      {"1,,circle,0,0,5,,,,1,", "needs both aim_x and aim_y"},
      {"1,,circle,0,0,5,,,,,,-2", "limit is -2"},
      {"1,,target,0,0,5", "column target"},
      {"1,,stencil,0,0", "column stencil"},
      {"1,,stencil,0,0,,,,,,,,moon", "unknown stencil \"moon\"; name its file with --stencils"},
      {"1,Opne,,0,0", "unknown skill \"Opne\"; skills.csv has Open and Cleave"},
      {"1,Open,,0,0", "needs a value for radius; its skill is \"Open\" (skills.csv, line 3)"},
      {"1,Cleave,,0,0\n0,Cleave,,0,0\n1,Cleave,,0,0", "line 4: duplicate id 1, first on line 2"},
  };
  const std::string header = "id,skill,shape,x,y,radius,angle,inner,facing,aim_x,aim_y,limit,stencil\n";
  for (const auto& fault : faults) EXPECT_TRUE(refuses([&] { read(header + fault.first); }, fault.second));
  skills.text += "Cleave,circle,1,,\n";
  EXPECT_TRUE(refuses([&] { read(header); }, "skills.csv, line 4, column skill: duplicate skill \"Cleave\""));
  skills.text = "skill,shape,angle\nUnused,fan,400\n";
  EXPECT_TRUE(refuses([&] { read(header); }, "skills.csv, line 2: angle is 400"));
}

TEST_F(Reading, ConventionsTurnTheirAnglesIntoOurs) {
  const std::string header = "id,shape,x,y,z,yaw,radius,angle,aim_x,aim_y,aim_z\n";
  const Encounter encounter =
      read(header +
               "1,fan,1,7,2,1.5707963267948966,5,6.29\n2,fan,1,7,2,,5,3.141592653589793\n"
               "3,circle,1,7,2,,5,,3,7,4\n4,circle,1,7,2,,5,,1,0,2\n5,circle,0,0,0,1e308,5\n",
           unity());
  EXPECT_EQ(encounter.casts[0].cast, (Cast{.shape = Shape::fan(5, 360), .position = {1, 2}, .facing = 0}));
  EXPECT_EQ(encounter.casts[1].cast, (Cast{.shape = Shape::fan(5, 180), .position = {1, 2}, .facing = 90}));
  EXPECT_EQ(encounter.casts[2].cast.aim, (Vec2{3, 4}));
  EXPECT_EQ(pose_of(encounter.casts[3].cast)->facing, 90);
  EXPECT_TRUE(std::isfinite(encounter.casts[4].cast.facing));
  EXPECT_TRUE(refuses([&] { read(header + "1,fan,0,0,0,0,5,6.31", unity()); }, "more than a full turn"));
  EXPECT_TRUE(refuses([&] { read(header + "1,fan,0,0,0,90°,5,1", unity()); }, "is in degrees"));
  EXPECT_EQ(read("id;shape;x;y;facing;radius;angle\n1;FAN;0;0;22,5°;5;90 °\n").casts[0].cast,
            (Cast{.shape = Shape::fan(5, 90), .facing = 22.5}));
}

TEST_F(Reading, EveryKindOfShapeIsWrittenAndReadBack) {
  Random random(1);
  std::vector<CastRecord> casts;
  for (std::uint64_t id = 1; id <= 60; ++id)
    casts.push_back({.id = {id}, .cast = {test::random_shape(random, 50)}});
  const Encounter again = read(write_casts(casts));
  for (std::size_t index = 0; index < casts.size(); ++index)
    EXPECT_EQ(again.casts.at(index).cast, casts[index].cast);
}

TEST_F(Reading, WrittenCastsReadBackTheSame) {
  const std::string text =
      "id,shape,x,y,facing,aim_x,aim_y,range,radius,inner,angle,length,width,back,target,caster,mask,limit\n"
      "1,fan,0.1,-2,45,,,,5,1,90,,,,,0x14,6,2\n2,rect,0,0,,3,4,10,,,,8,0,1,,,0,\n0x03,target,0,0,180,,,,9,,,,"
      ",,10,,,\n";
  const Encounter encounter = read(text);
  EXPECT_EQ(write_casts(encounter.casts), text);
  const std::string theirs = write_casts(encounter.casts, unity());
  EXPECT_TRUE(theirs.starts_with("id,shape,x,z,yaw,aim_x,aim_z,"));
  const Encounter again = read(theirs, unity());
  for (std::size_t index = 0; index < 3; ++index) {
    Cast cast = again.casts[index].cast;
    cast.facing = normal_facing(cast.facing);
    EXPECT_EQ(cast, encounter.casts[index].cast);
  }
  EXPECT_TRUE(read(write_casts({})).casts.empty());
}

TEST_F(Reading, AnswersComeInAnyOrder) {
  const Encounter encounter = read("id,shape,x,y,radius\n5,circle,0,0,1\n6,circle,0,0,1\n7,circle,0,0,1\n");
  const auto rewritten = [&](const std::string& rows) {
    return write_answers(read_answers({"answers.csv", "cast,agent\n" + rows}, encounter, {}, notices),
                         encounter);
  };
  EXPECT_EQ(rewritten("7,30\n5,20\n6,\n7,10\n7,30\n"), "cast,agent\n5,0x14\n7,10\n7,30\n");
  EXPECT_EQ(notices.size(), 1U);
  EXPECT_TRUE(refuses([&] { rewritten("8,10\n"); }, "line 2, column cast: there is no cast 8"));
  EXPECT_TRUE(refuses([&] { rewritten("7,11\n"); }, "line 2, column agent: there is no agent 11"));
}

TEST(Tracks, ExistFromFirstSampleToLast) {
  Notices notices;
  const std::string text = "time,id,x,y,body,layers\n3,7,10,-20,4,2\n0,9,0,0,,\n1,7,0,0,1,\n";
  const std::vector<Track> tracks = read_tracks({"t.csv", text + "1,7,0,0,1,\n"}, {}, notices);
  ASSERT_EQ(tracks.size(), 2U);
  EXPECT_EQ(notices.size(), 1U);
  EXPECT_EQ(tracks[0].at(1.5), (Agent{{2.5, -5}, 1, 1}));
  EXPECT_EQ(tracks[0].at(3), (Agent{{10, -20}, 4, 2}));
  EXPECT_FALSE(tracks[0].at(0.999));
  EXPECT_FALSE(tracks[0].at(3.001));
  EXPECT_TRUE(tracks[1].at(0));
  EXPECT_EQ(read_tracks({"t.csv", write_tracks(tracks, unity())}, unity(), notices), tracks);
  EXPECT_TRUE(refuses([&] { read_tracks({"t.csv", text + "3,7,0,0,,\n"}, {}, notices); },
                      "line 5: duplicate sample: line 2 has another for agent 7 at time 3"));
  const Track ages{{1}, {{-1e308, {{0, 0}}}, {1e308, {{2, 0}}}}};
  EXPECT_EQ(ages.at(0)->position.x, 1);
}

TEST(Tracks, TheLatestSampleIsTheExactOneOrTheLastOfTheSameMoment) {
  const Track track{{1}, {{0, {{0, 0}, 1}}, {0.2, {{5, 0}, 2}}, {1, {{6, 0}, 3}}, {1.0000005, {{7, 0}, 4}}}};
  EXPECT_EQ(track.at(0.3 - 0.1), track.samples[1].agent);
  EXPECT_EQ(track.at(0.199998)->body, 1);
  EXPECT_EQ(track.at(1), track.samples[2].agent);
  EXPECT_EQ(track.at(1.000001), track.samples[3].agent);
  EXPECT_EQ(track.at(-0.000001), track.samples[0].agent);
  EXPECT_FALSE(track.at(-0.000002));
  EXPECT_FALSE(track.at(1.000002));
}

TEST_F(Reading, EveryWriterKeepsTheMaps) {
  agents.text = "id,x,y,body,layers,map\n1,0,0,0,1,'=a\n2,0,0,0,1,\n";
  const std::string casts = "id,shape,x,y,facing,radius,map\n1,circle,0,0,0,5,'=a\n2,circle,0,0,0,5,\n";
  const Encounter encounter = read(casts);
  EXPECT_EQ(encounter.maps, (std::vector{MapName("=a"), MapName()}));
  EXPECT_EQ(write_agents(encounter.ids, encounter.agents, {}, encounter.maps), agents.text);
  EXPECT_EQ(write_casts(encounter.casts), casts);
  const std::string header = "time,id,x,y,body,layers,map\n";
  const std::string rows = "0,1,0,0,0,1,town\n1,1,0,0,0,1,crypt\n";
  // Of two rows that differ only in their map, the later counts.
  EXPECT_EQ(write_tracks(read_tracks({"t.csv", header + "1,1,0,0,0,1,town\n" + rows}, {}, notices)),
            header + rows);
}

TEST_F(Reading, EveryWriterKeepsHeightsAndSight) {
  agents.text = "id,x,y,body,layers,elevation,height\n1,0,0,0,1,-3,2\n";
  const std::string casts =
      "id,shape,x,y,facing,radius,elevation,above,below,sight\n1,circle,0,0,0,5,4,0,,both\n2,circle,0,0,0,5,,"
      ",1,\n";
  const Encounter encounter = read(casts);
  EXPECT_EQ(write_casts(encounter.casts), casts);
  EXPECT_EQ(write_agents(encounter.ids, encounter.agents), agents.text);
  const std::string log = "time,id,x,y,body,layers,elevation,height\n0,1,0,0,0,1,5,2\n";
  EXPECT_EQ(write_tracks(read_tracks({"t.csv", log}, {}, notices, Heights::read)), log);
}

TEST(TableDocument, ChangesOnlyWhatIsEdited) {
  const std::string text =
      "Skills, season 3\r\nNote; Skill ;Shape;Radius;Angle\r\n\"a;\r\nb\";Cleave; cone ;4,50;90°\r\n;;;;\r\n"
      "old;Nova;circle;8;\r\n=A1;Aura;circle;2";
  const TextFile file = decode_text("s.csv", encode_text({"s.csv", text, "UTF-16LE", true}));
  Notices notices;
  TableDocument document(file, skill_layout(), {}, notices);
  EXPECT_EQ(encode_text(document.file()), encode_text(file));
  EXPECT_EQ(document.header(), (std::vector<std::string>{"Note", "Skill", "Shape", "Radius", "Angle"}));
  EXPECT_EQ(document.text(0, {0}), "a;\r\nb");

  const SkillTable skills = read_skills(file, {}, notices);
  Skill cleave = skills.skills[0];
  cleave.fields = SkillFields::of({.shape = Shape::fan(1.234, 90), .limit = 5});
  edit_skill(document, 0, skills.skills[0], cleave);
  document.remove_row(1);
  edit_skill(document, document.add_row(), {}, {"+1; go", SkillFields::of({.shape = Shape::circle(3)})});
  EXPECT_EQ(document.file().text,
            "Skills, season 3\r\nNote; Skill ;Shape;Radius;Angle;limit\r\n\"a;\r\nb\";Cleave; cone "
            ";1,2340;90°;5\r\n"
            ";;;;\r\n=A1;Aura;circle;2;;\r\n;\"'+1; go\";circle;3;;\r\n");
  const SkillTable saved = read_skills(decode_text("s.csv", encode_text(document.file())), {}, notices);
  EXPECT_EQ(saved.named("Cleave").fields.to_cast(), cleave.fields.to_cast());
  EXPECT_EQ(saved.named("+1; go").fields.to_cast().shape, Shape::circle(3));
}

}  // namespace
}  // namespace hitgrid::io
