#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <hitgrid/areas/area_map.hpp>
#include <thread>

#include "engine/hits/worlds.hpp"

namespace {
std::atomic<std::size_t> allocations = 0;
}  // namespace

// Not inlined, or the compiler would take the pairing of new with free for a mistake.
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
  ++allocations;
  return std::malloc(size + (size == 0 ? 1 : 0));
}
[[gnu::noinline]] void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

// What a server relies on: threads, and no allocation.
namespace hitgrid::testing {
namespace {

constexpr std::array<Vec2, 2> towns{{{0, 0}, {3000, 500}}};

class Threads final : public Executor {
 public:
  explicit Threads(std::size_t count) : count_(count) {}
  std::size_t concurrency() const override { return count_; }
  void run(std::size_t count, const std::function<void(std::size_t)>& task) override {
    std::atomic<std::size_t> next = 0;
    std::vector<std::jthread> threads(count_);
    for (std::jthread& thread : threads) {
      thread = std::jthread([&] {
        for (std::size_t number = next++; number < count; number = next++) task(number);
      });
    }
  }

 private:
  std::size_t count_;
};

// Claims several threads, but runs its tasks backwards on this one, without allocating.
class Backwards final : public Executor {
 public:
  std::size_t concurrency() const override { return 4; }
  void run(std::size_t count, const std::function<void(std::size_t)>& task) override {
    while (count > 0) task(--count);
  }
};

World busy_world(int agents_each, int casts) {
  Random random(1);
  World world = crowds(random, towns, 5 * std::sqrt(agents_each), agents_each, casts, 60);
  for (Agent& agent : world.agents) agent.body = random.chance(0.001) ? 200 : 2;
  for (Cast& cast : world.casts) cast.limit = random.chance(0.2) ? 5 : 0;
  return world;
}

std::vector<Slots> answers(const World& world, Algorithm algorithm, Executor* executor) {
  AgentIndex index({algorithm});
  index.assign(world.agents, executor);
  HitLists lists;
  index.query(world.casts, lists,
              {.accept = [](std::size_t cast, Slot slot) { return (cast + slot) % 7 != 0; }}, executor);
  std::vector<Slots> all(lists.size());
  for (std::size_t cast = 0; cast < all.size(); ++cast)
    all[cast].assign(lists[cast].begin(), lists[cast].end());
  return all;
}

TEST(Threads, GiveTheSameHitsInTheSameOrder) {
  const World world = busy_world(70'000, 9000);
  for (const Algorithm algorithm : {Algorithm::exact, Algorithm::stencil}) {
    const std::vector<Slots> alone = answers(world, algorithm, nullptr);
    EXPECT_GT(std::ranges::count_if(alone, [](const Slots& hits) { return hits.size() > 5; }), 3000);
    Threads three(3);
    EXPECT_TRUE(answers(world, algorithm, &three) == alone);
    for_each_instruction_set([&](const std::string& name) {
      Backwards backwards;
      const World few{world.agents, {world.casts.begin(), world.casts.begin() + 300}};
      EXPECT_TRUE(answers(few, algorithm, &backwards) == answers(few, algorithm, nullptr)) << name;
    });
  }
}

TEST(Threads, MayQueryOneIndexAtOnce) {
  const World world = busy_world(300, 200);
  const Roster roster(world.agents.begin(), world.agents.end());
  for (const AlgorithmInfo& info : algorithms()) {
    const AgentIndex index = index_of(world.agents, {info.algorithm});
    std::atomic<int> wrong = 0;
    Threads(3).run(3, [&](std::size_t) {
      for (const Cast& cast : world.casts)
        wrong += sorted_hits(index, cast) != expected_hits(roster, cast, index.method());
    });
    EXPECT_EQ(wrong, 0) << info.name;
  }
}

// Parents are worked out by whichever thread asks first.
TEST(Threads, MayShareOneAreaMap) {
  const AreaMap map(
      {{.id = 1, .vertices = {{0, 0}, {9, 0}, {0, 9}}}, {.id = 2, .vertices = {{1, 1}, {3, 1}, {1, 3}}}});
  std::atomic<int> right = 0;
  Threads(3).run(30, [&](std::size_t) { right += map.parent(map.innermost({1.5, 1.5})) == 0; });
  EXPECT_EQ(right, 30);
}

TEST(Threads, ReportTheFirstErrorAndPassOnThePredicates) {
  World world = busy_world(40'000, 9000);
  Threads threads(3);
  AgentIndex index = index_of(world.agents);
  HitLists lists;
  const QueryOptions throwing{
      .accept = [](std::size_t, Slot) -> bool { throw std::logic_error("from the game"); }};
  EXPECT_THROW(index.query(world.casts, lists, throwing, &threads), std::logic_error);
  EXPECT_EQ(lists.size(), 0);

  world.agents[70'000].body = world.agents[30'000].body = -1;
  try {
    index.assign(world.agents, &threads);
    ADD_FAILURE() << "a negative body was accepted";
  } catch (const InputError& error) {
    EXPECT_STREQ(error.what(), "the agent in slot 30000: body is -1, but must not be negative");
  }
}

TEST(Allocation, NoneOnceWarm) {
  for (const AlgorithmInfo& info : algorithms()) {
    const World world = busy_world(info.indexed ? 35'000 : 300, 300);
    AgentIndex index({info.algorithm});
    Backwards executor;
    HitLists lists;
    Slots hits;
    const QueryOptions options{.accept = [](std::size_t, Slot slot) { return slot % 9 != 0; },
                               .sorted = true};
    const auto tick = [&] {
      index.assign(world.agents, &executor);
      index.query(world.casts, lists, options, &executor);
      for (Slot slot = 0; slot < world.casts.size(); ++slot) {
        index.move(slot, world.casts[slot].position);
        index.remove(slot + 300);
        index.query(world.casts[slot], hits, options);
      }
    };
    const std::size_t cold = allocations;
    tick();
    const std::size_t warm = allocations;
    tick();
    EXPECT_GT(warm, cold);
    EXPECT_EQ(allocations, warm) << info.name;
  }
}

}  // namespace
}  // namespace hitgrid::testing
