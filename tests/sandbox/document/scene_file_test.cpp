#include <gtest/gtest.h>

#include "analysis/cases/case_files.hpp"
#include "analysis/cases/expectation.hpp"
#include "analysis/cases/scene_conversion.hpp"
#include "document/saving/scene_file.hpp"
#include "document/saving/settings.hpp"
#include "document/skill_sheet.hpp"
#include "io/toml/archive.hpp"
#include "support/command_line.hpp"
#include "support/random_shapes.hpp"
#include "support/refusal.hpp"
#include "support/running_world.hpp"

namespace hitgrid::sandbox {
namespace {

using test::RunningWorld;

std::string saved(const World& world) {
  Scene scene = world.scene();
  scene.opening.step = world.frame().step;
  return write_scene({scene, expectation_of(scene, world.frame())});
}

SceneFile reopened(const std::string& text) { return read_scene({"s.toml", text}); }

std::string refusal_of(const std::string& text) {
  return test::error_of([&] { reopened(text); });
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

TEST(SceneFile, EverySceneComesBackOnTheSameFrame) {
  for (const SceneEntry& entry : scenes()) {
    RunningWorld first(entry.make({}));
    first.run(7);
    const std::string text = saved(first.world);
    const SceneFile file = reopened(text);
    const RunningWorld second(file.scene);
    EXPECT_TRUE(second.world.frame().agents == first.world.frame().agents) << entry.name;
    EXPECT_TRUE(saved(second.world) == text) << entry.name;
    EXPECT_TRUE(replay(file.scene, file.expected, first.routines.named("reference")).empty()) << entry.name;
  }
}

TEST(SceneFile, KeepsEveryFieldOfACastAndAnyName) {
  Scene scene = test::small_crowd(50);
  scene.name = "长安 \"quoted\" \\ %s ## \t\x01\nend";
  scene.pinned[3] = {{0.1, 9'000'000.000001}, 2, all_layers};
  scene.added = {{{5, 6}}};
  scene.casts = {{.id = {0xFFFF'FFFF'FFFF'FFFE, 16, true},
                  .name = "=cmd",
                  .cast = {Shape::fan(10, 30, 2), {1, 2}, 7, Vec2{3, 4}, 9, 5, 50, 6, 2},
                  .anchor = Anchor::agent,
                  .rider = 4,
                  .spin = -1e-7}};
  scene.casts[0].cast.require_mask = 0x8000'0002;
  scene.casts[0].cast.exclude_mask = 9;
  const Scene back = reopened(write_scene({scene, {}})).scene;
  EXPECT_EQ(back.name, scene.name);
  EXPECT_EQ(back.pinned, scene.pinned);
  EXPECT_EQ(back.added, scene.added);
  EXPECT_EQ(back.casts[0].cast, scene.casts[0].cast);
  EXPECT_EQ(io::to_text(back.casts[0].id), "0xFFFFFFFFFFFFFFFE");
  EXPECT_EQ(std::tie(back.casts[0].anchor, back.casts[0].rider, back.casts[0].spin),
            std::tuple(Anchor::agent, 4U, -1e-7));
}

TEST(SceneFile, KeepsEveryKindOfShapeInTheLowestFormat) {
  Random random(1);
  for (const ShapeKind kind : test::geometric_kinds()) {
    const std::string format = kind < ShapeKind::polygon ? "format = 1\n" : "format = 2\n";
    Scene with_cast;
    with_cast.add_cast({.cast = {test::random_shape(random, 50, kind)}});
    const std::string text = write_scene({with_cast});
    EXPECT_EQ(reopened(text).scene.casts.at(0).cast, with_cast.casts[0].cast);
    EXPECT_NE(text.find(format), std::string::npos) << text;

    Scene with_skill;
    with_skill.stencils.skills = std::make_shared<const SkillSheet>(
        SkillSheet::blank().with_skill(0, {"Skill", io::SkillFields::of(with_cast.casts[0].cast)}));
    const std::string table = write_scene({with_skill});
    EXPECT_EQ(reopened(table).scene.stencils.skills->skills().at(0).fields.to_cast(),
              with_cast.casts[0].cast);
    EXPECT_NE(table.find(format), std::string::npos) << table;
  }
}

TEST(SceneFile, RefusesDamageByNameAndLine) {
  const RunningWorld running(scene_named("fan-across-zero")->make({}));
  const std::string good = saved(running.world);
  EXPECT_TRUE(refusal_of(replaced(good, "format = 1", "format = 3"))
                  .starts_with("s.toml, line 1: format 3 is newer"));
  for (const auto& [from, to, words] : {std::tuple{"radius = ", "radius = -", "must not be negative"},
                                        {"directions = 8", "directions = \"8\"", "whole number"},
                                        {"directions = 8", "directions = 9999999999", "out of range"},
                                        {"directions = 8", "direction = 8", "check its spelling"},
                                        {"\"fan\"", "\"fun\"", "one of circle"},
                                        {"cell = [", "cell = [nan, ", "finite"},
                                        {"ids = [1, 2", "ids = [1, 1", "none repeated"}}) {
    const std::string message = refusal_of(replaced(good, from, to));
    EXPECT_TRUE(message.starts_with("s.toml, line ") && message.find(words) != std::string::npos) << message;
  }
  for (std::size_t size = 0; size + 1 < good.size(); ++size)
    ASSERT_NE(refusal_of(good.substr(0, size)), "accepted") << size;
  std::string deep;
  for (int level = 0; level < 100'000; ++level) deep += "a.";
  const std::string half = deep.substr(0, 240);
  const std::vector<std::string> keys{deep, R"(x = {s = """a"b""", )" + deep, half + "a = {b = 1, " + half};
  for (const std::string& key : keys) {
    EXPECT_NE(refusal_of("format = 1\n" + key + "a = 1\n").find("200 levels"), std::string::npos);
  }
  EXPECT_EQ(refusal_of("caption = '''\n" + deep + "''' # " + deep + "\nformat = 1\n[end]\ncomplete = true\n"),
            "accepted");
}

// Whatever format 1 wrote must open on the same frame for ever, so these files are never regenerated.
TEST(SceneFile, FilesOfFormatOneStillShowTheirFrames) {
  int checked = 0;
  for (const auto& entry :
       std::filesystem::directory_iterator(test::source_folder() + "/tests/release/format-1")) {
    const SceneFile file = read_scene(io::read_text(entry.path().string()));
    const RunningWorld running(file.scene);
    const Expectation now = expectation_of(file.scene, running.world.frame());
    ASSERT_EQ(now.casts.size(), file.expected.casts.size()) << entry.path();
    for (std::size_t cast = 0; cast < now.casts.size(); ++cast) {
      EXPECT_TRUE(now.casts[cast].hits == file.expected.casts[cast].hits) << entry.path();
      ++checked;
    }
  }
  EXPECT_GE(checked, 3);
}

TEST(Replay, ExitsOneAndListsEachDifference) {
  const test::Folder folder;
  const RunningWorld running(
      scene_of(std::vector<Cast>{{.shape = Shape::fan(10, 90)}}, {{{5, -1}}, {{50, 0}}}));
  folder.write("good.toml", saved(running.world));
  folder.write("changed.toml", replaced(saved(running.world), "hits = [1]", "hits = [2]"));
  EXPECT_EQ(folder.run("replay good.toml").status, 0);
  const test::Ran ran = folder.run("replay good.toml changed.toml");
  EXPECT_EQ(ran.status, 1);
  EXPECT_EQ(ran.out, "file,cast,agent,fault\nchanged.toml,1,1,extra\nchanged.toml,1,2,missed\n");
  EXPECT_TRUE(folder.run("replay good.toml none.toml").refused("none.toml"));
}

TEST(Settings, ComeBackAndANewerFileIsRefused) {
  const test::Folder folder;
  EXPECT_EQ(read_settings(folder.path("new")), Settings{});
  const Settings changed{1.5, 2, false, "/some/where", {{"Grid", false}, {"Areas", true}}};
  write_settings(folder.path("new"), changed);
  EXPECT_EQ(read_settings(folder.path("new")), changed);
  folder.write("new/settings.toml", "format = 9\n");
  EXPECT_THROW(read_settings(folder.path("new")), InputError);
}

TEST(Archive, WritesTheLowestFormatThatHoldsTheFields) {
  double late = 0;
  const Description fields = [&](Archive& archive) {
    archive.table("part", [&] { archive.field_since(2, "late", late); });
  };
  EXPECT_EQ(write_toml(1, fields), "format = 1\n");
  late = 5;
  const std::string text = write_toml(1, fields);
  EXPECT_EQ(text, "format = 2\n\n[part]\nlate = 5\n");
  late = 0;
  read_toml({"t.toml", text}, "test", 2, fields);
  EXPECT_EQ(late, 5);
}

}  // namespace
}  // namespace hitgrid::sandbox
