#include <gtest/gtest.h>

#include <algorithm>

#include "analysis/cases/case_files.hpp"
#include "analysis/cases/scene_conversion.hpp"
#include "analysis/import/log_import.hpp"
#include "support/command_line.hpp"
#include "support/running_world.hpp"

namespace hitgrid::sandbox {
namespace {

using test::RunningWorld;

TEST(CaseFiles, AnExportedCaseKeepsItsAnswerInEveryForm) {
  RunningWorld running(test::small_crowd());
  running.edit([](Scene& scene) {
    scene.casts[1].cast.limit = 3;
    scene.casts[2] = {.id = {3}, .cast = {.shape = Shape::stencil()}, .stencil = "disc"};
  });
  running.run(30);
  for (const LiveCast& live : running.world.frame().casts) {
    const Scene single = case_of(running.world.scene(), running.world.frame(), live, std::nullopt);
    const std::size_t hits = live.both.size() + live.missed.size();
    ASSERT_GT(hits, 0U);
    EXPECT_EQ(read_scene({"s.toml", case_as_scene(single)}).expected.casts.at(0).hits.size(), hits);
    EXPECT_NE(case_as_googletest(single, "case").find("TEST("), std::string::npos);
    const test::Folder folder;
    for (const CaseTable& table : case_as_tables(single)) folder.write("c" + table.suffix, table.text);
    const std::string stencils = live.cast.stencil != nullptr ? " --stencils c-stencil.json" : "";
    const std::string answered = folder.run("hits --agents c-agents.csv --casts c-casts.csv" + stencils).out;
    EXPECT_EQ(answered, folder.read("c-hits.csv"));
    EXPECT_EQ(static_cast<std::size_t>(std::count(answered.begin(), answered.end(), '\n')), hits + 1);
  }
}

TEST(LogImport, ATimedCastMeetsTheAgentsAtItsExactMomentAlsoAfterSaving) {
  const test::Folder folder;
  ImportRequest request{.rewind = 0.1};
  ASSERT_TRUE(
      place_file(request, folder.write("t.csv", "time,id,x,y\n10,0x1F,0,0\n12,0x1F,2000,0\n11.5,7,0,0\n")));
  ASSERT_TRUE(
      place_file(request, folder.write("c.csv", "id,time,shape,x,y,radius\n4,11.104,circle,1004,0,0.01\n")));
  const Scene scene = test::saved_and_opened(import_files(request).scene);
  RunningWorld running(scene);
  EXPECT_TRUE(running.world.frame().casts.empty());
  running.world.seek(running.world.timeline().step_of(11.004));
  ASSERT_EQ(running.world.frame().casts.size(), 1U);
  EXPECT_TRUE(running.world.frame().casts[0].hit_by_a(*scene.slot_of({31})));
  EXPECT_FALSE(running.world.frame().exists(*scene.slot_of({7})));
}

}  // namespace
}  // namespace hitgrid::sandbox
