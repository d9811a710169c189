#include <gtest/gtest.h>

#include "analysis/cases/scene_conversion.hpp"
#include "document/saving/scene_file.hpp"

namespace hitgrid::sandbox {
namespace {

Scene imported_and_reopened(const std::string& agents, bool timed) {
  const io::TextFile table{"a.csv", agents};
  const io::TextFile casts{
      "c.csv", "id,time,shape,radius,x,y,caster,rewind,lands_after\nnova,1,circle,5,0,0,Gorm,0.25,2\n"};
  io::Notices notices;
  io::Encounter encounter = io::read_encounter(
      {.agents = timed ? nullptr : &table, .tracks = timed ? &table : nullptr, .casts = &casts}, {}, notices);
  const io::Answers answers =
      io::read_answers({"h.csv", "cast,agent,spared\nnova,7,immune\n"}, encounter, {}, notices);
  const std::string text = write_scene({scene_of(std::move(encounter), &answers)});
  EXPECT_NE(text.find("format = 2"), std::string::npos);
  return read_scene({"scene.toml", text}).scene;
}

TEST(NamedAgents, KeepTheirIdsLabelsMarksAndTimingInAScene) {
  for (const bool timed : {false, true}) {
    const Scene scene = imported_and_reopened(
        "time,id,x,y,name,team,mark\n0,Gorm,1,2,G,red,gone\n0,7,0,0,,blue,jump\n", timed);
    EXPECT_EQ(io::to_text(scene.casts.at(0).id), "nova");
    EXPECT_EQ(io::to_text(scene.id_of(scene.casts[0].cast.caster)), "Gorm");
    EXPECT_EQ(scene.source->labels_of(1).name.text(), "G");
    EXPECT_EQ(scene.source->labels_of(0).team.text(), "blue");
    EXPECT_EQ(scene.casts[0].spared, std::vector<Slot>{0});
    EXPECT_EQ(scene.id_of(2), io::Id{8});  // An added agent counts on from the last number.
    if (!timed) continue;
    EXPECT_EQ(scene.moment_of(scene.casts[0]), 2.75);
    const std::vector<io::Track> tracks = scene.source->encounter().tracks;
    EXPECT_TRUE(tracks[0].samples[0].jump && tracks[1].samples[0].gone);
  }
}

}  // namespace
}  // namespace hitgrid::sandbox
