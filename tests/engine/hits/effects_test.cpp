#include <gtest/gtest.h>

#include <hitgrid/hits/effects.hpp>
#include <hitgrid/stencil/bake.hpp>
#include <map>
#include <set>

#include "engine/hits/worlds.hpp"
#include "support/refusal.hpp"

namespace hitgrid::testing {
namespace {

using EffectEvents = std::vector<EffectEvent>;
constexpr EffectEvent::Kind enters = EffectEvent::Kind::enter;
constexpr EffectEvent::Kind leaves = EffectEvent::Kind::leave;

TEST(Effects, TheirEventsAddUpToWhoIsHit) {
  Random random(8);
  AgentIndex index;
  Roster roster(150);
  std::map<std::uint32_t, Cast> casts;
  std::map<std::uint32_t, std::set<Slot>> inside;
  EffectTracker effects;
  std::size_t total = 0;
  for (int tick = 0; tick < 40; ++tick) {
    for (Slot slot = 0; slot < roster.size(); ++slot) {
      if (!random.chance(0.3)) continue;
      roster[slot] = Agent{random.scatter(60), random.whole(0, 2) * 3.0, random.below(8)};
      index.set(slot, *roster[slot]);
      if (!random.chance(0.2)) continue;
      roster[slot].reset();
      index.remove(slot);
    }
    Cast cast = random_cast(random, random.scatter(40), 50);
    cast.mask = random.whole(1, 7);
    cast.exclude_mask = random.below(2);
    cast.limit = random.below(2) * 5;
    const std::uint32_t changed = random.below(9);
    effects.set(changed, casts[changed] = cast);
    const std::uint32_t removed = random.below(30);
    effects.remove(removed);
    casts.erase(removed);

    EffectEvents events;
    effects.update(index, events, {.accept = [](std::size_t effect, Slot /*slot*/) { return effect != 4; }});
    for (const EffectEvent& event : events) {
      std::set<Slot>& known = inside[event.effect];
      ASSERT_TRUE(event.kind == enters ? known.insert(event.slot).second : known.erase(event.slot) == 1);
    }
    for (std::uint32_t effect = 0; effect < 10; ++effect) {
      const Slots expected =
          casts.contains(effect) && effect != 4 ? expected_hits(roster, casts[effect]) : Slots{};
      ASSERT_EQ(Slots(inside[effect].begin(), inside[effect].end()), expected) << tick;
      ASSERT_EQ(Slots(effects.inside(effect).begin(), effects.inside(effect).end()), expected);
    }
    total += events.size();
    events.clear();
    effects.update(index, events, {.accept = [](std::size_t effect, Slot /*slot*/) { return effect != 4; }});
    ASSERT_EQ(events, EffectEvents{}) << "nothing has changed";
  }
  EXPECT_GT(total, 500);
}

TEST(Effects, ANumberOrASlotThatIsUsedAgainStartsAnew) {
  const AgentIndex index = index_of(std::vector<Agent>(2));
  EffectTracker effects;
  EffectEvents events;
  effects.set(3, {});
  effects.update(index, events);
  events.clear();
  effects.remove_agent(1);
  effects.update(index, events);
  EXPECT_EQ(events, (EffectEvents{{3, 1, leaves}, {3, 1, enters}}));
  events.clear();
  effects.remove(3);
  effects.set(3, {.caster = 0});
  effects.update(index, events);
  EXPECT_EQ(events, (EffectEvents{{3, 0, leaves}, {3, 1, leaves}, {3, 1, enters}}));
  EXPECT_TRUE(test::refuses([&] { effects.set(3, {Shape::circle(-1)}); }, "radius is -1"));
  EXPECT_TRUE(test::refuses([&] { effects.set(no_slot, {}); }, "the number of effects"));
}

TEST(Effects, KeepTheirOwnPointsAndStencils) {
  EffectTracker effects;
  std::vector<Vec2> points{{0, 0}, {10, 5}, {10, -5}};
  Stencil stencil = bake(Shape::circle(30), {});
  effects.set(0, {Shape::polygon(points)});
  effects.set(40, {.shape = Shape::stencil(), .stencil = &stencil});
  points.assign(3, {});
  stencil = {};
  EffectEvents events;
  effects.update(index_of(std::vector<Agent>{{{8, 0}}}), events);
  EXPECT_EQ(events, (EffectEvents{{0, 0, enters}, {40, 0, enters}}));
}

}  // namespace
}  // namespace hitgrid::testing
