#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <hitgrid/stencil/bake.hpp>

#include "engine/hits/worlds.hpp"
#include "support/random_shapes.hpp"
#include "support/refusal.hpp"

namespace hitgrid::testing {
namespace {

struct TrackPoint {
  double time = 0;
  Agent agent;
  bool jump = false;
  bool gone = false;
};

// The manual's rules for tracks.
std::optional<Agent> on_track(const std::vector<TrackPoint>& track, double time) {
  for (const TrackPoint& point : track) {
    if (std::abs(point.time - time) <= 1e-6) return point.agent;
  }
  const auto after = std::ranges::upper_bound(track, time, {}, &TrackPoint::time);
  if (after == track.begin() || after == track.end() || after[-1].gone) return std::nullopt;
  Agent agent = after[-1].agent;
  if (after->jump) return agent;
  const double share = (time - after[-1].time) / (after->time - after[-1].time);
  agent.position = within_limits(agent.position + (after->agent.position - agent.position) * share);
  agent.elevation = std::lerp(agent.elevation, after->agent.elevation, share);
  return agent;
}

// Agents that walk, dash, teleport, die and spawn, told both to an index and to tracks.
class Battle {
 public:
  static constexpr double kept = 0.4;

  Battle(Random& random, const Method& method, Vec2 centre)
      : index(method), random_(random), centre_(centre) {
    index.keep_history({kept});
  }

  void tick() {
    now += random_.chance(0.7) ? 0.05 : random_.between(0.01, 0.2);
    for (Slot slot = 0; slot < tracks_.size(); ++slot) {
      std::optional<Agent> agent = index.find(slot);
      bool jump = false;
      if (agent && random_.chance(0.05)) {
        index.remove(slot);
        tracks_[slot].back().gone = true;
        agent.reset();
      }
      if (!agent) {
        if (random_.chance(0.5)) continue;
        agent = Agent{anywhere(), random_.whole(0, 2) * 2.0, random_.below(8), random_.between(-9, 9), 4};
      } else if (random_.chance(0.1)) {
        agent->position = random_.chance(0.2) ? random_.inside(allowed) : anywhere();
        agent->body = random_.chance(0.03) ? 9e6 : 1;
        jump = random_.chance(0.5);
      } else if (random_.chance(0.8)) {
        agent->position = within_limits(agent->position + random_.scatter(6));
        agent->elevation += random_.between(-3, 3);
        agent->layers = random_.chance(0.1) ? random_.below(8) : agent->layers;
      }
      index.set(slot, *agent);
      if (jump) index.mark_teleport(slot);
      tracks_[slot].push_back({now, *agent, jump});
    }
    index.record(now);
  }

  Vec2 anywhere() { return within_limits(centre_ + random_.scatter(90)); }

  AgentIndex rebuilt(double rewind) const {
    AgentIndex past(index.method());
    for (Slot slot = 0; slot < tracks_.size(); ++slot) {
      const std::optional<Agent> agent = on_track(tracks_[slot], now - rewind);
      EXPECT_EQ(index.find(slot, rewind), agent) << "slot " << slot << ", rewind " << rewind;
      if (agent) past.set(slot, *agent);
    }
    return past;
  }

  AgentIndex index;
  double now = 100;

 private:
  Random& random_;
  Vec2 centre_;
  std::array<std::vector<TrackPoint>, 200> tracks_;
};

Cast any_cast(Random& random, Vec2 position, const Stencil& stencil) {
  Cast cast = random_cast(random, position, 50);
  if (random.chance(0.4))
    cast.shape = test::random_shape(random, 50, shapes()[random.below(shapes().size())].kind);
  cast.stencil = &stencil;
  cast.target = random.below(200);
  cast.caster = random.below(200);
  if (random.chance(0.2)) cast.aim = within_limits(position + random.scatter(30));
  if (random.chance(0.2)) cast.range = 25;
  if (random.chance(0.2)) cast.mask = random.below(8);
  if (random.chance(0.2)) cast.require_mask = random.below(4);
  if (random.chance(0.2)) cast.exclude_mask = random.below(8);
  if (random.chance(0.2)) cast.above = cast.below = 3;
  if (random.chance(0.4) || cast.shape.kind == ShapeKind::chain) cast.limit = random.whole(1, 6);
  cast.sight = static_cast<Sight>(random.below(sight_names().size()));
  cast.bodies = static_cast<Bodies>(random.below(bodies_names().size()));
  cast.extra_reach = random.whole(0, 1) * 4;
  cast.forward_offset = random.whole(0, 1) * 7;
  return cast;
}

class InReverse final : public Executor {
 public:
  std::size_t concurrency() const override { return 3; }
  void run(std::size_t count, const std::function<void(std::size_t)>& task) override {
    while (count > 0) task(--count);
  }
};

// Each of four rewinds against an index that is built for it, in a batch and cast by cast.
std::size_t check_rewinds(Random& random, Battle& battle, const QueryOptions& options) {
  const Stencil stencil = bake(Shape::fan(60, 90), {});
  const std::array<double, 4> offered{0, random.whole(1, 8) * 0.05, random.between(0, Battle::kept),
                                      0.1 + 5e-7};
  std::vector<AgentIndex> pasts;
  pasts.reserve(offered.size());
  for (const double rewind : offered) pasts.push_back(battle.rebuilt(rewind));
  std::vector<Cast> casts;
  std::vector<double> rewinds;
  for (std::size_t number = 0; number < 68; ++number) {
    casts.push_back(any_cast(random, battle.anywhere(), stencil));
    rewinds.push_back(offered[number % 4]);
  }
  HitLists lists;
  InReverse executor;
  QueryOptions rewound = options;
  rewound.rewinds = rewinds.data();
  battle.index.query(casts, lists, rewound, &executor);
  rewound.rewinds = {};
  for (std::size_t number = 0; number < casts.size(); ++number) {
    const Cast& cast = casts[number];
    const AgentIndex& past = pasts[number % 4];
    SCOPED_TRACE(test::shape_text(cast.shape) + ", rewind " + std::to_string(rewinds[number]));
    rewound.rewind = rewinds[number];
    Slots expected;
    Slots found;
    past.query(cast, expected, options);
    battle.index.query(cast, found, rewound);
    EXPECT_EQ(found, expected);
    EXPECT_EQ(Slots(lists[number].begin(), lists[number].end()), expected);

    const Slot slot = expected.empty() || random.chance(0.5) ? random.below(200) : expected.back();
    EXPECT_EQ(battle.index.gap(cast, slot, rewound.rewind), past.gap(cast, slot));
    if (rewound.rewind != 0) {
      EXPECT_EQ(battle.index.ruling(cast, slot, rewound).reason,
                past.find(slot) ? past.ruling(cast, slot, options).reason : Reason::absent);
    }
    const Nearest search{.position = cast.position, .count = 3, .mask = cast.mask};
    past.nearest(search, expected, options);
    battle.index.nearest(search, found, rewound);
    EXPECT_EQ(found, expected);
  }
  return lists.total_hits();
}

TEST(History, ARewoundCastMeetsTheAgentsOfTheTracks) {
  Random random(17);
  std::vector<std::uint64_t> keys(200);
  for (std::uint64_t& key : keys) key = random.below(50);
  for (const auto& [algorithm, centre] : {std::pair(Algorithm::exact, Vec2{}),
                                          {Algorithm::exact, {max_coordinate - 50, -9'000'000.3}},
                                          {Algorithm::snapped, {}},
                                          {Algorithm::stencil, {}}}) {
    SCOPED_TRACE(info_of(algorithm).name);
    Battle battle(random, {algorithm}, centre);
    Walls walls;
    for (int count = 0; count < 3; ++count) walls.add(Wall::segment(battle.anywhere(), battle.anywhere()));
    std::size_t hits = 0;
    for (int tick = 1; tick <= 18; ++tick) {
      battle.tick();
      if (tick % 3 != 0) continue;
      QueryOptions options{.tie_keys = keys.data(), .sorted = tick % 2 == 0, .nearest_first = tick % 2 != 0};
      if (tick > 9) options.walls = &walls;
      if (tick > 6) options.accept = [](std::size_t /*cast*/, Slot slot) { return slot % 7 != 0; };
      hits += check_rewinds(random, battle, options);
    }
    EXPECT_GT(hits, 400);
  }
}

std::optional<double> x_of(const AgentIndex& index, Slot slot, double rewind) {
  const std::optional<Agent> agent = index.find(slot, rewind);
  return agent ? std::optional(agent->position.x) : std::nullopt;
}

TEST(History, TheLastRecordOfATimeCountsAndKeepsItsMarks) {
  AgentIndex index = index_of(std::vector<Agent>(2));
  index.keep_history({2});
  index.record(1.7e9);
  index.move(0, {10, 0});
  index.mark_teleport(0);
  index.record(1.7e9 + 1);
  index.move(1, {8, 0});
  index.record(1.7e9 + 1);
  index.move(1, {50, 0});
  EXPECT_EQ(x_of(index, 0, 0.5), 0);
  EXPECT_EQ(x_of(index, 1, 0.5), 4);
  EXPECT_EQ(x_of(index, 1, 0), 50) << "no rewind is the present";
  EXPECT_EQ(x_of(index, 1, 1 + 9e-7), 0);
  EXPECT_EQ(x_of(index, 1, 1.001), std::nullopt) << "before the first record";
}

TEST(History, AStepPastTheLongestIsATeleport) {
  AgentIndex index = index_of(std::vector<Agent>(3));
  index.keep_history({.seconds = 1, .max_step = 10});
  index.record(0);
  index.assign(std::vector<Agent>{{{10, 0}}, {{11, 0}}});
  index.record(1);
  EXPECT_EQ(x_of(index, 0, 0.5), 5);
  EXPECT_EQ(x_of(index, 1, 0.5), 0);
  EXPECT_EQ(x_of(index, 2, 0.5), std::nullopt);
  EXPECT_EQ(x_of(index, 2, 1), 0);
}

TEST(History, ItsWorkAndMemoryStayBoundedWhateverTheTeleports) {
  Random random(3);
  const Vec2 centre{};
  World world = crowds(random, {&centre, 1}, 700, 5000, 100, 40);
  AgentIndex index;
  index.keep_history({0.1});
  std::size_t settled = 0;
  for (int tick = 0; tick < 12; ++tick) {
    for (Agent& agent : world.agents) agent.position = agent.position + random.scatter(3);
    world.agents[0].position = {tick % 2 == 0 ? 9e6 : 0, 0};
    world.agents[1].position = {0, tick % 2 == 0 ? -700.0 : 700};
    index.assign(world.agents);
    index.mark_teleport(0);
    index.record(tick * 0.05);
    if (tick == 5) settled = index.memory_bytes();
  }
  EXPECT_LT(index.memory_bytes(), settled * 3 / 2);
  HitLists lists;
  for (const double rewind : {0.02, 0.07}) {
    Work work;
    index.query(world.casts, lists, {.work = &work, .rewind = rewind});
    EXPECT_EQ(work.hits, lists.total_hits());
    EXPECT_GT(work.hits, 100);
    EXPECT_LT(work.agents_tested, 150 * world.casts.size()) << rewind;
  }
}

TEST(History, RefusesWhatItCannotAnswer) {
  AgentIndex index = index_of(std::vector<Agent>(1));
  const std::vector<Cast> casts(2);
  Slots hits;
  EXPECT_TRUE(test::refuses([&] { index.record(0); }, "call keep_history first"));
  EXPECT_TRUE(test::refuses([&] { index.query(casts[0], hits, {.rewind = 0.1}); }, "a history of 0 seconds"));
  EXPECT_TRUE(test::refuses([&] { index.keep_history({-1}); }, "the history's length"));
  index.keep_history({0.5});
  EXPECT_TRUE(test::refuses([&] { index.find(0, 0.1); }, "nothing has been recorded"));
  index.record(3);
  EXPECT_TRUE(test::refuses([&] { index.record(2); }, "before the last record's, 3"));
  EXPECT_TRUE(test::refuses([&] { index.find(0, -0.1); }, "rewind is -0.1"));
  EXPECT_TRUE(test::refuses([&] { index.mark_teleport(1); }, "slot 1 is empty"));
  HitLists lists;
  index.query(casts, lists);
  const std::array rewinds{0.5, 0.6};
  EXPECT_TRUE(test::refuses([&] { index.query(casts, lists, {.rewinds = rewinds.data()}); },
                            "cast 1 of the batch: rewind is 0.6, but the index keeps a history of 0.5"));
  EXPECT_EQ(lists.total_hits(), 2) << "a refused batch changes nothing";
}

}  // namespace
}  // namespace hitgrid::testing
