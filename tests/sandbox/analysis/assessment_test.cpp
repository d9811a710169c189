#include <gtest/gtest.h>

#include <hitgrid/geometry/random.hpp>
#include <thread>

#include "analysis/stencils/assessment.hpp"
#include "analysis/stencils/crowd_sweep.hpp"
#include "support/refusal.hpp"
#include "support/running_world.hpp"

namespace hitgrid::sandbox {
namespace {

using test::refuses;

TEST(StencilAssessment, FlagsTheBreathAndCatchesUpWithTheLatestQuestion) {
  const Scene scene = scene_named("stencils")->make({});
  LatestAnswer<StencilSubject, StencilAssessment> latest(assess_stencil);
  latest.ask(*subject_of(scene, Shape::fan(400, 90), ""));
  while (!latest.ask(*subject_of(scene, Shape::stencil(), "Breath"))) std::this_thread::yield();
  EXPECT_FALSE(latest.answer()->fairness.fair);
  EXPECT_DOUBLE_EQ(latest.answer()->fairness.cells_spread, 1.0 / 3);
  EXPECT_TRUE(latest.answer()->fidelity);
  EXPECT_NE(assess_stencil(*subject_of(scene, Shape::circle(1e6), "")).fault.find("1,025"),
            std::string::npos);

  const StencilSubject fan = *subject_of(scene, Shape::fan(150, 90), "");
  EXPECT_EQ(heat_of({fan, 30, false, 24}).missed,
            map_errors(bake(*fan.shape), *fan.shape, {}, {30, false, 24}).missed);
}

TEST(CrowdSweep, MeasuresTheScenesShapesOnItsAgentsAndCanBeCancelled) {
  Scene scene = scene_named("stencils")->make({});
  Frame frame;
  Random random(2);
  for (int slot = 0; slot < 2000; ++slot) frame.agents.push_back({random.inside({{}, {900, 900}})});
  const io::Encounter encounter = encounter_to_advise(scene, frame.agents);
  ASSERT_EQ(encounter.casts.size(), 1000U);
  EXPECT_EQ(encounter.casts[9].cast.shape, Shape::fan(110, 120));
  EXPECT_EQ(encounter.casts[9].cast.position, frame.agents[encounter.casts[9].cast.caster].position);

  CrowdSweep sweep;
  sweep.start(std::make_shared<const Scene>(scene), frame);
  sweep.stop();
  for (; sweep.running(); sweep.update()) std::this_thread::sleep_for(std::chrono::milliseconds(5));
  EXPECT_EQ(sweep.state(), CrowdSweep::State::stopped);
  EXPECT_LT(sweep.advice().done, sweep.advice().total);
  apply_setting(scene, {{Algorithm::stencil, {{8, 8}, 32}}});
  EXPECT_EQ(scene.grid, (BakeOptions{{8, 8}, 32}));
  EXPECT_TRUE(sweep.applies_to(scene));
  scene.casts.pop_back();
  EXPECT_FALSE(sweep.applies_to(scene));
  EXPECT_TRUE(refuses([&] { encounter_to_advise(scene, frame.agents); }, "no cast with a shape"));
}

}  // namespace
}  // namespace hitgrid::sandbox
