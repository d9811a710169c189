#include "analysis/inspect/agent_inspection.hpp"

#include <gtest/gtest.h>

#include "support/running_world.hpp"

namespace hitgrid::sandbox {
namespace {

TEST(AgentInspection, TheGapsLineRunsFromTheBodysRimAndIsAsLongAsTheGap) {
  Scene scene;
  for (const double x : {12.0, 10.3, 10.0, 9.376}) scene.added.push_back({{x, 0}, 0.5});
  scene.add_cast({.cast = {.shape = Shape::circle(10)}});
  const test::RunningWorld running(scene);
  for (Slot slot = 0; slot < scene.added.size(); ++slot) {
    const AgentInspection seen = inspect_agent(running.world, running.world.frame().casts[0], slot);
    EXPECT_NEAR(distance(seen.gap_line->rim, seen.gap_line->border), std::abs(*seen.why.gap), 1e-9) << slot;
    EXPECT_NEAR(seen.gap_line->rim.x, scene.added[slot].position.x - 0.5, 1e-9) << slot;
  }
  EXPECT_EQ(inspect_agent(running.world, running.world.frame().casts[0], 3).why.reason,
            "hit: 0.624 inside the rim, and its body of 0.5 reaches 1.12 in");
}

}  // namespace
}  // namespace hitgrid::sandbox
