#include <gtest/gtest.h>

#include <algorithm>
#include <hitgrid/geometry/random.hpp>

#include "simulation/step/agents_in_view.hpp"
#include "simulation/step/crowd_blocks.hpp"
#include "simulation/step/packed_agents.hpp"
#include "support/running_world.hpp"

namespace hitgrid::sandbox {
namespace {

Frame scattered_agents(std::size_t count) {
  Random random(6);
  Frame frame;
  for (std::size_t slot = 0; slot < count; ++slot)
    frame.agents.push_back({random.inside({{0, 0}, {100, 100}}), random.below(4) / 2.0, random.below(4)});
  frame.present.assign(count, 1);
  return frame;
}

TEST(LargeCrowd, IsPackedWithoutLoss) {
  Frame frame = scattered_agents(agents_in_block + 9);
  PackedAgents packed;
  const auto survives = [&] {
    const AgentArrays arrays = packed.pack(frame.agents, frame.present);
    for (std::size_t slot = 0; slot < arrays.count; ++slot) {
      const Agent agent{{arrays.x[slot], arrays.y[slot]},
                        arrays.body[slot],
                        arrays.layers[slot],
                        arrays.elevation ? arrays.elevation[slot] : 0,
                        arrays.height ? arrays.height[slot] : 0};
      if (agent != frame.agents[slot] || (arrays.present ? arrays.present[slot] : 1) != frame.present[slot])
        return false;
    }
    return arrays.count == frame.agents.size();
  };
  EXPECT_TRUE(survives());
  for (const auto field : {&Agent::body, &Agent::elevation, &Agent::height}) {
    frame.agents.back().*field = 0.1;
    EXPECT_TRUE(survives());
  }
  frame.present.back() = 0;
  EXPECT_TRUE(survives());
  frame = {};
  EXPECT_TRUE(survives());
}

TEST(LargeCrowd, IsFoundInAViewAndCountedInBinsAsByOneLoop) {
  Frame frame = scattered_agents(8 * agents_in_block + 9);
  const io::MapName cave("cave");
  frame.maps.assign(1000, io::MapName("town"));
  for (std::size_t slot = 0; slot < frame.present.size(); slot += 7) frame.present[slot] = 0;
  const Box view{{16, 32}, {28, 40}};
  std::vector<Slot> seen;
  std::vector<std::uint32_t> counts(6);
  for (Slot slot = 0; slot < frame.agents.size(); ++slot) {
    const Agent& agent = frame.agents[slot];
    if (!view.grown(agent.body).contains(agent.position) || !frame.exists_on(cave, slot)) continue;
    seen.push_back(slot);
    const Cell bin = cell_of(agent.position - view.min, {4, 4});
    if (view.contains(agent.position)) ++counts[bin.y * 3 + bin.x];
  }
  EXPECT_EQ(agents_in_view(frame, cave, view, seen.size()), seen);
  EXPECT_EQ(agents_in_view(frame, cave, view, seen.size() - 1), std::nullopt);
  EXPECT_EQ(agents_in_bins(frame, cave, view.min, 4, {3, 2}), counts);
}

TEST(LargeCrowd, WalksAndIsHitOnThreadsAsASmallOneIs) {
  Scene scene = test::small_crowd(2 * agents_in_block + 9);
  scene.crowd.ground = Box{{-2000, -2000}, {2000, 2000}};
  test::RunningWorld large(scene);
  scene.crowd.count = 500;
  test::RunningWorld small(scene);
  large.run(2);
  small.run(2);
  const Frame& frame = large.frame();
  EXPECT_TRUE(std::ranges::equal(small.frame().agents, std::span(frame.agents).first(500)));
  EXPECT_EQ(std::ranges::count(frame.agents, Vec2{}, &Agent::position), 0);

  AgentIndex plain({.algorithm = Algorithm::reference});
  plain.assign(frame.agents);
  for (const LiveCast& live : frame.casts) {
    std::vector<Slot> expected;
    plain.query(live.cast, expected, {.sorted = true});
    std::vector<Slot> found;
    std::ranges::merge(live.both, live.missed, std::back_inserter(found));
    EXPECT_FALSE(found.empty());
    EXPECT_EQ(found, expected);
  }
}

}  // namespace
}  // namespace hitgrid::sandbox
