#include <gtest/gtest.h>

#include <hitgrid/geometry/random.hpp>

#include "analysis/answers/answering.hpp"
#include "analysis/answers/log_sweep.hpp"
#include "analysis/cost/encounter_timing.hpp"
#include "io/stencils/stencil_file.hpp"
#include "support/random_shapes.hpp"

namespace hitgrid::sandbox {
namespace {

/// Agents that come and go, a few of them giants or teleporting, and casts of every kind at scattered times.
io::Encounter random_log(std::uint64_t seed) {
  Random random(seed);
  const Box ground{{-900, -900}, {900, 900}};
  io::Encounter log{.rewind = 0.125};
  for (std::uint64_t id = 0; id < 400; ++id) {
    io::Track track{{id}};
    Vec2 position = random.inside(ground);
    for (int tick = random.whole(0, 10), last = tick + random.whole(0, 40); tick <= last; ++tick) {
      position = random.chance(0.005) ? random.inside(ground) : position + random.scatter(10);
      const double body = random.chance(0.005) ? 500 : random.between(0, 10);
      track.samples.push_back({tick * 0.25, {position, body, 1 + random.below(3)}});
    }
    log.ids.push_back(track.id);
    log.tracks.push_back(std::move(track));
  }
  log.tracks[0].samples = {{0, {{-1e7, -1e7}}}, {0.5, {{1e7, 1e7}}}, {1, {{0, 0}}}, {9, {{0, 0}}}};
  std::vector<Shape> shapes{Shape::rect(40, 150, 180), Shape::target(900), Shape::stencil()};
  for (const ShapeKind kind : test::geometric_kinds())
    shapes.push_back(test::random_shape(random, 200, kind));
  for (std::uint64_t id = 0; id < 180; ++id) {
    Cast cast{.shape = shapes[id % shapes.size()],
              .position = random.inside(ground),
              .facing = random.between(0, 360),
              .caster = random.below(400),
              .target = random.below(400),
              .mask = 1 + random.below(3),
              .limit = random.below(4) * 2,
              .stencil = io::preset_stencils().entries.front().stencil.get()};
    if (random.chance(0.3)) cast.aim = random.inside(ground);
    if (random.chance(0.5)) cast.range = 1000;
    log.casts.push_back(
        {.id = {id}, .cast = cast, .skill = id % 2 == 0 ? "even" : "", .time = random.whole(0, 150) / 16.0});
  }
  return log;
}

/// Puts every agent in its own slot for each cast.
io::Answers plain_answers(const io::Encounter& log, const Routine& routine, const BakeOptions& grid) {
  io::Answers answers(log.casts.size());
  const std::unique_ptr<Solver> solver = routine.start(grid);
  for (std::size_t cast = 0; cast < log.casts.size(); ++cast) {
    std::vector<Agent> agents;
    std::vector<std::uint8_t> present;
    for (const io::Track& track : log.tracks) {
      const std::optional<Agent> agent = track.at(log.casts[cast].time - log.rewind);
      agents.push_back(agent.value_or(Agent{}));
      present.push_back(agent ? 1 : 0);
    }
    AgentArrays arrays = arrays_from(agents);
    arrays.present = present.data();
    solver->assign(arrays, nullptr);
    solver->query({&log.casts[cast].cast, 1}, {.sorted = true}, nullptr);
    answers.set(cast, solver->hits(0));
  }
  return answers;
}

TEST(Analysis, LeavingOutFarAgentsChangesNoAnswerInALog) {
  const Routines routines;
  for (const BakeOptions& grid : {BakeOptions{}, BakeOptions{{150, 40}, 4, BakeRule::touch}}) {
    const io::Encounter log = random_log(grid.directions);
    for (const char* name : {"exact", "reference", "snapped", "stencil", "wrong-no-radius"}) {
      const io::Answers answers = answer_casts(log, routines.named(name), grid);
      EXPECT_GT(answers.total_hits(), 50U) << name;
      EXPECT_TRUE(answers == plain_answers(log, routines.named(name), grid)) << name;
    }
  }
}

TEST(Analysis, ALogIsSweptAmongNearbyAgentsOnly) {
  io::Encounter log = random_log(3);
  std::erase_if(log.casts,
                [](const io::CastRecord& record) { return record.cast.shape.kind != ShapeKind::circle; });
  std::size_t everyone = 0;
  std::size_t nearby = 0;
  sweep_log(log, std::nullopt, [&](const Moment& moment) { everyone += moment.agents.size(); });
  sweep_log(log, CellSize{}, [&](const Moment& moment) { nearby += moment.agents.size(); });
  EXPECT_LT(nearby * 3, everyone);
}

/// The casts of `random_log` among a standing crowd: as a table, or as a log with one time.
io::Encounter random_crowd(bool as_log) {
  Random random(8);
  io::Encounter crowd{.casts = random_log(8).casts};
  for (io::CastRecord& record : crowd.casts) record.time = 0;
  for (std::uint64_t id = 0; id < 3000; ++id) {
    const double body = id % 1000 == 7 ? 300 : random.between(0, 10);
    const Agent agent{random.inside({{-1200, -1200}, {1200, 1200}}), body, 1 + random.below(3)};
    crowd.ids.push_back({id});
    as_log ? crowd.tracks.push_back({{id}, {{0, agent}}}) : crowd.agents.push_back(agent);
  }
  return crowd;
}

TEST(Analysis, LeavingOutFarAgentsChangesNoAnswerInACrowd) {
  const BakeOptions grid{{50, 30}, 4, BakeRule::touch};
  const io::Encounter crowd = random_crowd(false);
  for (const AlgorithmInfo& info : algorithms()) {
    Routine routine = routine_of(info.algorithm);
    const io::Answers answers = answer_casts(crowd, routine, grid);
    EXPECT_GT(answers.total_hits(), 500U) << info.name;
    routine.kind = RoutineKind::plugin;  // It then meets every agent.
    EXPECT_TRUE(answers == answer_casts(crowd, routine, grid)) << info.name;
  }
}

/// Hits nobody, and counts the pairs of a cast and an agent that it is shown.
struct PairCounter final : Solver {
  explicit PairCounter(std::size_t& total) : pairs(total) {}

  void assign(const AgentArrays& given, Executor* /*executor*/) override { agents = given.count; }
  void query(std::span<const Cast> casts, const QueryOptions& /*options*/, Executor* /*executor*/) override {
    pairs += agents * casts.size();
  }
  std::span<const Slot> hits(std::size_t /*cast*/) const override { return {}; }

  std::size_t& pairs;
  std::size_t agents = 0;
};

TEST(Analysis, AScanMeetsOnlyNearbyAgentsUnlessItMayBeFaulty) {
  for (const bool as_log : {false, true}) {
    io::Encounter crowd = random_crowd(as_log);
    for (io::CastRecord& record : crowd.casts) record.cast.shape = Shape::circle(50);
    const auto pairs_of = [&](RoutineKind kind) {
      std::size_t pairs = 0;
      const auto start = [&](const BakeOptions& /*grid*/) { return std::make_unique<PairCounter>(pairs); };
      answer_casts(crowd, {.kind = kind, .start = start}, {});
      return pairs;
    };
    EXPECT_LT(pairs_of(RoutineKind::approximate), 40 * crowd.casts.size());
    EXPECT_EQ(pairs_of(RoutineKind::plugin), 3000 * crowd.casts.size());
  }
}

TEST(Analysis, TalliesMissedAndExtraHits) {
  const std::vector<Slot> truth{1, 3, 5, 7};
  EXPECT_EQ(count_hits(truth, std::vector<Slot>{0, 3, 7, 8, 9}), (HitCounts{5, 2, 3}));
  EXPECT_EQ(count_hits(truth, std::vector<Slot>{}).true_hits(), 4U);
}

TEST(Analysis, ScoresOfSkillsAddUpToTheWhole) {
  const io::Encounter log = random_log(4);
  const io::Answers truth = true_answers(log, {});
  const Routine stencil = routine_of(Algorithm::stencil);
  const std::vector<CastGroup> groups = casts_by_skill(log);
  ASSERT_EQ(groups.size(), 2U);
  EXPECT_EQ(groups[1].name, "even");
  HitCounts sum;
  const io::Answers given = answer_casts(log, stencil, {});
  for (const CastGroup& group : groups) sum += count_hits(truth, given, group);
  EXPECT_EQ(sum, count_hits(truth, given));
  const TimedMethod method{stencil, {}};
  for (const Readings& readings :
       time_encounter(log, {&method, 1}, groups, {.seconds = 0, .upkeep = false})) {
    EXPECT_EQ(readings.at(0).size(), 3);
    EXPECT_GT(median_cost(readings[0]).ns_per_cast, 0);
  }
  EXPECT_EQ(sum.true_hits(), truth.total_hits());
  EXPECT_GT(sum.missed, 0U);
}

}  // namespace
}  // namespace hitgrid::sandbox
