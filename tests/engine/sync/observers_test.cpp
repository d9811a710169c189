#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <hitgrid/geometry/random.hpp>
#include <hitgrid/sync/observers.hpp>
#include <optional>
#include <vector>

#include "engine/sync/instruction_sets.hpp"

namespace hitgrid {
namespace {

using Sightings = std::vector<Sighting>;

Sightings in_order(std::span<const Sighting> events) {
  Sightings sightings(events.begin(), events.end());
  std::ranges::sort(sightings);
  return sightings;
}

/// The rules, applied to every observer and agent at every tick.
struct EverySighting {
  struct Member {
    std::optional<Agent> agent;
    std::optional<Observer> observer;
    bool fresh = true;
  };

  std::vector<Member> members;
  std::vector<std::uint8_t> seen = std::vector<std::uint8_t>(members.size() * members.size());
  Sightings left;
  Sightings entered;

  static bool sees(const Member& from, const Member& to, bool already) {
    if (!from.observer || !to.agent) return false;
    const Observer& observer = *from.observer;
    const std::uint32_t layers = to.agent->layers;
    const Vec2 offset = to.agent->position - from.agent->position;
    const double reach = observer.radius + (already ? observer.margin : 0) + to.agent->body + tolerance;
    return (layers & observer.mask) != 0 && (layers & observer.require_mask) == observer.require_mask &&
           (layers & observer.exclude_mask) == 0 && dot(offset, offset) <= reach * reach;
  }

  void tick() {
    left.clear();
    entered.clear();
    for (Slot from = 0; from < members.size(); ++from) {
      for (Slot to = 0; to < members.size(); ++to) {
        std::uint8_t& saw = seen[from * members.size() + to];
        const bool carried = saw != 0 && !members[from].fresh && !members[to].fresh;
        const bool now = from != to && sees(members[from], members[to], carried);
        if (saw != 0 && !(carried && now)) left.push_back({from, to});
        if (now && !carried) entered.push_back({from, to});
        saw = now ? 1 : 0;
      }
    }
    for (Member& member : members) member.fresh = !member.agent;
  }

  std::vector<Slot> others(Slot slot, bool as_observer) const {
    std::vector<Slot> found;
    for (Slot other = 0; other < members.size(); ++other) {
      if (seen[as_observer ? slot * members.size() + other : other * members.size() + slot] != 0) {
        found.push_back(other);
      }
    }
    return found;
  }
};

struct ObservedWorld {
  Slot count = 40;
  double half_side = 50;
  double radius = 20;
  double margin = 0;
  double body = 0;
  int ticks = 30;
  double observing = 0.08;  ///< The chance that a change gives an agent a new view.
};

/// Gives the same random changes to the library and to the brute force.
class ObserverHistory {
 public:
  ObserverHistory(const ObservedWorld& world, std::uint64_t seed)
      : world_(world),
        seed_(seed),
        random_(seed),
        expected_{std::vector<EverySighting::Member>(world.count)} {}

  void check() {
    for (int tick = 0; tick < world_.ticks; ++tick) {
      SCOPED_TRACE(testing::Message() << "seed " << seed_ << ", tick " << tick);
      const std::uint32_t changes =
          tick % 3 == 0 ? 3 * world_.count : random_.below(1 + world_.count / (tick % 2 == 0 ? 8 : 64));
      for (std::uint32_t change = 0; change < changes; ++change) change_one(random_.below(world_.count));
      if (tick % 7 == 4) walk_all();
      const ObserverEvents events = interest_.tick();
      expected_.tick();
      ASSERT_EQ(in_order(events.left), expected_.left);
      ASSERT_EQ(in_order(events.entered), expected_.entered);
      change_one(random_.below(world_.count));  // Views are those of the last tick, whatever has come since.
      for (int sample = 0; sample < 12; ++sample) check_views(random_.below(world_.count));
    }
  }

 private:
  /// On a lattice, many stand exactly on an edge.
  double snap(double value) const { return seed_ % 2 == 0 ? std::round(value) : value; }

  Vec2 place(Vec2 point) const {
    return {std::clamp(snap(point.x), -max_coordinate, max_coordinate),
            std::clamp(snap(point.y), -max_coordinate, max_coordinate)};
  }

  /// Some worlds are far from the origin, and some have a second town at the other end of the world.
  Vec2 anywhere() {
    const bool away = seed_ % 3 == 0 || (seed_ % 3 == 1 && random_.chance(0.3));
    const Vec2 centre = away ? Vec2{-9'999'000, 9'999'000} : Vec2{};
    return place(random_.inside(Box{centre, centre}.grown(world_.half_side)));
  }

  double size_up_to(double usual) {
    return std::min(snap(random_.between(0, usual) * (random_.chance(0.05) ? 12 : 1)), max_coordinate);
  }

  void change_one(Slot slot) {
    EverySighting::Member& member = expected_.members[slot];
    if (!member.agent || random_.chance(0.04)) {
      const Vec2 position = member.agent ? member.agent->position : anywhere();
      member.agent = Agent{position, size_up_to(world_.body), seed_ % 4 == 3 ? 1 : random_.below(8)};
      interest_.set(slot, *member.agent);
    } else if (random_.chance(0.03)) {
      member = {};
      interest_.remove(slot);
    } else if (random_.chance(0.03)) {
      member.observer.reset();
      interest_.stop_observing(slot);
    } else if (random_.chance(world_.observing)) {
      member.observer = Observer{size_up_to(world_.radius), size_up_to(world_.margin)};
      if (random_.chance(0.3)) member.observer->mask = random_.below(8);
      if (random_.chance(0.2)) member.observer->require_mask = random_.below(4);
      if (random_.chance(0.2)) member.observer->exclude_mask = random_.below(4) * 2;
      interest_.observe(slot, *member.observer);
    } else {
      Vec2& position = member.agent->position;
      position = random_.chance(0.96) ? place(position + random_.scatter(2)) : anywhere();
      interest_.move(slot, position);
    }
  }

  void walk_all() {
    std::vector<Agent> agents(world_.count - random_.below(3));
    std::vector<std::uint8_t> present(agents.size());
    for (Slot slot = 0; slot < world_.count; ++slot) {
      EverySighting::Member& member = expected_.members[slot];
      if (slot >= agents.size() || random_.chance(0.02)) member = {};
      if (!member.agent) continue;
      member.agent->position = place(member.agent->position + random_.scatter(2));
      agents[slot] = *member.agent;
      present[slot] = 1;
    }
    AgentArrays arrays = arrays_from(agents);
    arrays.present = present.data();
    interest_.assign(arrays);
  }

  void check_views(Slot slot) {
    interest_.in_view(slot, found_);
    std::ranges::sort(found_);
    EXPECT_EQ(found_, expected_.others(slot, true)) << "seen by " << slot;
    interest_.observers_of(slot, found_);
    std::ranges::sort(found_);
    EXPECT_EQ(found_, expected_.others(slot, false)) << "observers of " << slot;
  }

  ObservedWorld world_;
  std::uint64_t seed_;
  Random random_;
  ObserverInterest interest_;
  EverySighting expected_;
  std::vector<Slot> found_;
};

void check_observers(const ObservedWorld& world, std::uint64_t seeds = 12) {
  for (std::uint64_t seed = 0; seed < seeds; ++seed)
    ASSERT_NO_FATAL_FAILURE(ObserverHistory(world, seed).check());
}

TEST(Observers, PointsMatchBruteForce) { check_observers({}); }
TEST(Observers, BodiesMatchBruteForce) { check_observers({.body = 6}); }
TEST(Observers, MarginsMatchBruteForce) { check_observers({.half_side = 30, .margin = 8, .body = 3}); }

TEST(Observers, TheSmallestAndLargestSizesMatchBruteForce) {
  check_observers({.half_side = 3, .radius = 0, .margin = 2}, 6);
  check_observers({.half_side = max_coordinate, .radius = max_coordinate, .margin = 1e6, .body = 1e6}, 6);
}

TEST(Observers, ALargeWorldMatchesBruteForce) {
  check_observers({.count = 400, .half_side = 150, .radius = 30, .margin = 2, .body = 1, .ticks = 9}, 4);
}

TEST(Observers, ManyObserversAndFewChangesMatchBruteForce) {
  check_observers({.count = 250, .half_side = 100, .margin = 3, .body = 2, .ticks = 12, .observing = 0.5}, 3);
}

TEST(Observers, EveryInstructionSetMatchesBruteForce) {
  for_each_instruction_set([] {
    ObserverHistory({.count = 100, .margin = 1, .body = 3, .ticks = 10}, 5).check();
    ObserverHistory({.count = 100, .ticks = 10}, 11).check();
  });
}

TEST(Observers, MemoryIsSmallForFewAndComesBackAfterMany) {
  ObserverInterest interest;
  Random random(2);
  const auto play = [&](Slot count, double side, int ticks) {
    std::vector<Agent> agents(count);
    for (Agent& agent : agents) agent = {random.inside({{0, 0}, {side, side}}), 0.5};
    std::vector<Slot> found;
    for (int tick = 0; tick < ticks; ++tick) {
      for (Agent& agent : agents) agent.position = agent.position + random.scatter(1);
      interest.assign(arrays_from(agents));
      for (Slot slot = 0; slot < count; slot += 10) interest.observe(slot, {.radius = 100, .margin = 10});
      interest.tick();
      interest.in_view(0, found);
      interest.observers_of(1, found);
    }
    return interest.memory_bytes();
  };
  EXPECT_LT(play(50, 400, 12), 16'000U);
  EXPECT_GT(play(5000, 5000, 2), 200'000U);
  EXPECT_LT(play(50, 400, 12), 16'000U);
}

TEST(Observers, OnlyObserversGetNewsAndALargeBodyIsSeenFromFarther) {
  ObserverInterest interest;
  interest.set(0, {{0, 0}});
  interest.set(1, {{60, 0}});
  interest.set(2, {{61, 0}, 11});
  interest.observe(0, {.radius = 50});
  EXPECT_EQ(in_order(interest.tick().entered), (Sightings{{0, 2}}));
  interest.observe(0, {.radius = 60});
  EXPECT_EQ(in_order(interest.tick().entered), (Sightings{{0, 1}}));
  interest.stop_observing(0);
  EXPECT_EQ(in_order(interest.tick().left), (Sightings{{0, 1}, {0, 2}}));
}

TEST(Observers, BadValuesAreRefusedAndChangeNothing) {
  ObserverInterest interest;
  interest.set(0, {});
  interest.set(1, {{1, 0}});
  interest.observe(0, {.radius = 5});
  EXPECT_THROW(interest.observe(2, {}), InputError);
  EXPECT_THROW(interest.observe(0, {.radius = -1}), InputError);
  EXPECT_THROW(interest.observe(0, {.margin = NAN}), InputError);
  EXPECT_THROW(interest.move(2, {}), InputError);
  EXPECT_THROW(interest.move(1, {2e7, 0}), InputError);
  EXPECT_THROW(interest.set(no_slot, {}), InputError);
  EXPECT_THROW(interest.set(1, {{}, -1}), InputError);
  EXPECT_THROW(interest.assign({.count = 1}), InputError);
  const std::array<Agent, 2> agents{Agent{{99, 0}}, Agent{{0, NAN}}};
  EXPECT_THROW(interest.assign(arrays_from(agents)), InputError);
  EXPECT_EQ(in_order(interest.tick().entered), (Sightings{{0, 1}}));
}

}  // namespace
}  // namespace hitgrid
