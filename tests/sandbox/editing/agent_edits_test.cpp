#include "editing/agent_edits.hpp"

#include <gtest/gtest.h>

#include "document/saving/scene_file.hpp"
#include "support/running_world.hpp"

namespace hitgrid::sandbox {
namespace {

TEST(AgentEdits, ARemovedAgentIsNotHitAndTheOthersKeepTheirIds) {
  Scene scene{.crowd = {.count = 2}, .b = "reference"};
  scene.add_cast({.cast = {.shape = Shape::circle(1000)}});
  for (const double x : {1, 2, 3}) add_agent(scene, {{x, 0}});
  remove_agent(scene, 4);
  EXPECT_EQ(scene.added.size(), 2U);
  EXPECT_TRUE(write_scene({scene, {}}).starts_with("format = 1"));

  remove_agent(scene, 0);
  remove_agent(scene, 2);
  const std::string text = write_scene({scene, {}});
  EXPECT_TRUE(text.starts_with("format = 2"));
  test::RunningWorld running(read_scene({"s.toml", text}).scene);
  EXPECT_EQ(running.world.frame().casts[0].both, (std::vector<Slot>{1, 3}));
  running.edit([](Scene& edited) { edited.removed.clear(); });
  EXPECT_EQ(running.world.frame().casts[0].both, (std::vector<Slot>{0, 1, 2, 3}));
}

TEST(AgentEdits, ANewCountLeavesCastsOnTheAgentsThatTheyNamed) {
  Scene scene{.crowd = {.count = 10}};
  const Slot gone = add_agent(scene, {});
  scene.add_cast(
      {.cast = {.caster = 8, .target = add_agent(scene, {{7, 7}})}, .anchor = Anchor::agent, .rider = 9});
  remove_agent(scene, gone);
  set_crowd(scene, {.count = 5});
  EXPECT_EQ(scene.casts[0].cast.target, 6U);
  EXPECT_EQ(scene.removed, std::set<Slot>{5});
  EXPECT_EQ(scene.casts[0].cast.caster, no_slot);
  EXPECT_EQ(scene.casts[0].anchor, Anchor::ground);
}

}  // namespace
}  // namespace hitgrid::sandbox
