#include <gtest/gtest.h>

#include "analysis/cases/scene_conversion.hpp"
#include "support/running_world.hpp"

namespace hitgrid::sandbox {
namespace {

/// Agents that stand still, and arrive one a second.
struct ArrivingAgents final : AgentSource {
  std::vector<std::pair<io::Id, Vec2>> arrived;

  std::size_t size() const override { return arrived.size(); }
  io::Id id_of(Slot slot) const override { return arrived[slot].first; }
  std::optional<Slot> slot_of(io::Id id) const override {
    for (Slot slot = 0; slot < size(); ++slot) {
      if (id_of(slot) == id) return slot;
    }
    return std::nullopt;
  }
  bool grows() const override { return true; }
  std::optional<TimeSpan> times() const override { return TimeSpan{0, static_cast<double>(size())}; }
  void place(const AgentPlacement& into) const override {
    for (Slot slot = 0; slot < size(); ++slot) into.agents[slot] = {arrived[slot].second};
  }
};

TEST(AgentSource, GrowsUnderAWorldWithoutMovingASlot) {
  const auto source = std::make_shared<ArrivingAgents>();
  source->arrived = {{{9}, {5, 0}}};
  Scene scene{.source = source, .b = "reference"};
  scene.add_cast({.cast = {.shape = Shape::circle(10), .limit = 1}});
  test::RunningWorld running(scene);
  running.run(100);
  const World& world = running.world;
  EXPECT_EQ(world.frame().step, 60);
  EXPECT_EQ(world.frame().casts[0].both, std::vector<Slot>{0});

  source->arrived.push_back({{4}, {-5, 0}});
  running.run(100);
  EXPECT_EQ(world.frame().step, 120);
  EXPECT_EQ(world.scene().slot_of({9}), 0U);
  EXPECT_EQ(world.scene().id_of(2), io::Id{10});
  EXPECT_EQ(world.frame().casts[0].both, std::vector<Slot>{1}) << "a tie goes to the lower id";
  const Scene single = case_of(world.scene(), world.frame(), world.frame().casts[0], 1);
  EXPECT_EQ(single.id_of(*single.opening.agent), io::Id{4});
  EXPECT_EQ(single.opening.agent, 0U);
}

}  // namespace
}  // namespace hitgrid::sandbox
