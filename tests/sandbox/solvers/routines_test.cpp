#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <set>

#include "analysis/hunt/hunter.hpp"
#include "analysis/hunt/shrinker.hpp"
#include "analysis/shapes/shape_measures.hpp"
#include "scenes/edge_cases.hpp"
#include "solvers/scanning_solver.hpp"
#include "support/command_line.hpp"
#include "support/refusal.hpp"

namespace hitgrid::sandbox {
namespace {

using Slots = std::vector<Slot>;

Slots hits_of(const Routine& routine, const HitCase& hit_case, CellSize cell = {}) {
  const std::unique_ptr<Solver> solver = routine.start({cell});
  const std::span<const Slot> hits = answer(*solver, hit_case);
  return {hits.begin(), hits.end()};
}

std::vector<Slots> hits_of(const Routine& routine, const GalleryCase& shown) {
  std::vector<Slots> all;
  all.reserve(shown.casts.size());
  for (const Cast& cast : shown.casts) all.push_back(hits_of(routine, {cast, shown.agents}, shown.cell));
  return all;
}

std::string plugin(const std::string& name) { return test::build_folder() + "/plugins/" + name + ".plugin"; }

TEST(Gallery, EveryExactAlgorithmAndTheExamplePluginGiveTheWrittenAnswers) {
  Routines routines;
  routines.load_plugin(plugin("example"));
  for (const char* name : {"reference", "polar", "dot", "exact", "plugin"}) {
    for (const GalleryCase& shown : gallery()) {
      EXPECT_EQ(hits_of(routines.named(name), shown), shown.hits) << name << " on " << shown.name;
    }
  }
}

TEST(Gallery, ShowsEveryKnownWrongRoutineWrong) {
  const Routines routines;
  std::set<std::string> shown_wrong;
  for (const GalleryCase& shown : gallery()) {
    EXPECT_NE(hits_of(routines.named(shown.wrong_routine), shown), shown.hits) << shown.name;
    shown_wrong.insert(shown.wrong_routine);
  }
  EXPECT_EQ(shown_wrong.size(), 16);
  EXPECT_EQ(std::ranges::count(routines.all(), RoutineKind::known_wrong, &Routine::kind), 16);
}

TEST(Routines, NameTheChoicesForAnUnknownOne) {
  const Routines routines;
  EXPECT_EQ(routines.all()[3].name, "exact");
  EXPECT_EQ(routines.find("plugin"), nullptr);
  EXPECT_NE(test::error_of([&] { routines.named("fast"); }).find("stencil, wrong-no-wrap"),
            std::string::npos);
  EXPECT_NE(test::error_of([&] { routines.named("plugin"); }).find("--plugin"), std::string::npos);
}

TEST(KnownWrong, KeepEveryFilter) {
  const std::vector<Agent> agents{{{100, 100}}, {{101, 100}, 0, 2}, {{102, 100}}, {{103, 100}},
                                  {{100, 105}}, {{105, 100}},       {{104, 100}}, {{300, 100}}};
  const std::array<std::uint8_t, 8> present{1, 1, 0, 1, 1, 1, 1, 1};
  const std::array<std::uint64_t, 8> keys{0, 0, 0, 0, 9, 8, 0, 0};
  const std::array<Cast, 3> casts{
      {{.shape = Shape::circle(50), .position = {100, 100}, .caster = 0, .mask = 1, .limit = 2},
       {.shape = Shape::target(50), .position = {100, 100}, .target = 4},
       {.shape = Shape::circle(50), .aim = Vec2{100, 100}, .range = 100}}};
  AgentArrays arrays = arrays_from(agents);
  arrays.present = present.data();
  const Routines routines;
  for (const Routine& routine : routines.all()) {
    if (routine.kind == RoutineKind::approximate) continue;
    const std::unique_ptr<Solver> solver = routine.start({});
    solver->assign(arrays, nullptr);
    solver->query(
        casts,
        {.accept = [](std::size_t, Slot slot) { return slot != 3; }, .tie_keys = keys.data(), .sorted = true},
        nullptr);
    EXPECT_TRUE(std::ranges::equal(solver->hits(0), Slots{5, 6})) << routine.name;
    EXPECT_TRUE(std::ranges::equal(solver->hits(1), Slots{4})) << routine.name;
    EXPECT_TRUE(solver->hits(2).empty()) << routine.name;
  }
}

TEST(KnownWrong, KeepToTheCastsHeight) {
  const HitCase tower{{.shape = Shape::circle(50), .position = {100, 100}, .above = 2},
                      {{.position = {100, 100}, .elevation = 3}, {.position = {100, 100}, .elevation = 2}}};
  const Routines routines;
  for (const Routine& routine : routines.all()) EXPECT_EQ(hits_of(routine, tower), Slots{1}) << routine.name;
}

TEST(KnownWrong, OverflowWrapsAsThirtyTwoBitsDo) {
  const HitCase hit_case{{.shape = Shape::circle(100)},
                         {{{46'340, 0}}, {{46'341, 0}}, {{65'536, 100}}, {{65'536, 101}}, {{1e7, 1e7}}}};
  EXPECT_EQ(hits_of(Routines().named("wrong-overflow"), hit_case), (Slots{1, 2}));
}

TEST(KnownWrong, FloatsAreRightNearTheOriginAndRoundToWholeNumbersFarFromIt) {
  const Routines routines;
  const GalleryCase& far = *std::ranges::find(gallery(), "far-coordinates", &GalleryCase::name);
  EXPECT_EQ(hits_of(routines.named(far.wrong_routine), far), (std::vector<Slots>{{0, 1, 2, 3}}));
  const HitCase near{{.shape = Shape::rect(100, 40)}, {{{50, 19.75}}, {{25, 20.25}}}};
  EXPECT_EQ(hits_of(routines.named("wrong-floats"), near), Slots{0});
}

TEST(KnownWrong, TruncationShiftsAStencilBelowZero) {
  const std::array<Cell, 1> ahead{{{1, 0}}};
  const Stencil stencil = Stencil::of_facings({{0, CellSet(ahead)}});
  const HitCase hit_case{{.shape = Shape::stencil(), .position = {-10, 10}, .stencil = &stencil},
                         {{{10, 10}}, {{30, 10}}}};
  const Routines routines;
  EXPECT_EQ(hits_of(routines.named("wrong-no-wrap"), hit_case), Slots{0});
  EXPECT_EQ(hits_of(routines.named("wrong-truncation"), hit_case), Slots{1});
}

TEST(Plugin, IsNeverGivenAShapeThatItsVersionLacks) {
  Routines routines;
  routines.load_plugin(plugin("example"));
  const std::vector<Vec2> triangle{{20, 0}, {30, 5}, {30, -5}};
  const HitCase hit_case{{.shape = Shape::polygon(triangle)}, {{{0, 0}}, {{25, 0}}, {{33, 0}, 3}}};
  EXPECT_EQ(hits_of(routines.named("plugin"), hit_case), (Slots{1, 2}));
  // The known-wrong routines whose bugs need a radius, an angle or a width get it right too.
  for (const char* name : {"wrong-overflow", "wrong-half-angle", "wrong-rect-behind", "wrong-no-radius"}) {
    EXPECT_EQ(hits_of(routines.named(name), hit_case), (Slots{1, 2})) << name;
  }
  EXPECT_EQ(hits_of(routines.named("wrong-no-bodies"), hit_case), Slots{1});
}

TEST(Plugin, IsReloadedWhenRebuiltWhileOldSolversKeepTheirCode) {
  const test::Folder folder;
  const HitCase grazed{{.shape = Shape::circle(10)}, {{{12, 0}, 5}}};
  const std::string right = io::read_bytes(plugin("example"));
  const auto rebuild = [&](std::string_view bytes) {
    const auto before = std::filesystem::last_write_time(folder.path("mine.so"));
    std::filesystem::last_write_time(folder.write("mine.so", bytes), before + std::chrono::seconds(2));
  };
  Routines routines;
  routines.load_plugin(folder.write("mine.so", io::read_bytes(plugin("no_bodies"))));
  const std::unique_ptr<Solver> old = routines.named("plugin").start({});
  EXPECT_FALSE(routines.reload_plugin_if_rebuilt());

  rebuild(right.substr(0, right.size() / 2));
  EXPECT_NE(test::error_of([&] { routines.reload_plugin_if_rebuilt(); }).find("cut short"),
            std::string::npos);
  EXPECT_FALSE(routines.reload_plugin_if_rebuilt());
  EXPECT_EQ(hits_of(routines.named("plugin"), grazed), Slots{});

  rebuild(right);
  EXPECT_TRUE(routines.reload_plugin_if_rebuilt());
  EXPECT_EQ(hits_of(routines.named("plugin"), grazed), Slots{0});
  EXPECT_TRUE(answer(*old, grazed).empty());
  EXPECT_EQ(std::ranges::count(routines.all(), RoutineKind::plugin, &Routine::kind), 1);
}

TEST(Plugin, DropsItsInlineDataWhenRebuilt) {
  Routines routines;
  for (const Slot chosen : {0, 1, 0}) {
    routines.load_plugin(plugin("inline_" + std::to_string(chosen)));
    EXPECT_EQ(hits_of(routines.named("plugin"), {{}, std::vector<Agent>(2)}), Slots{chosen});
  }
}

TEST(Plugin, LeavesNoFileWhenItCrashesAndClearsThoseOfEarlierCrashes) {
  const test::Folder folder;
  const std::string in_use = "hitgrid-plugin-" + std::to_string(platform::process_id()) + "-0123456789abcdef";
  for (const char* name : {in_use.c_str(), "hitgrid-plugin-999999999-0123456789abcdef",
                           "hitgrid-plugin-0123456789abcdef", "hitgrid-plugin-notes"}) {
    folder.write(std::string("tmp/") + name + "/mine.so", "");
  }
  folder.write("agents.csv", "id,x,y\n1,0,0\n");
  folder.write("casts.csv", "id,shape,x,y,radius\n1,circle,0,0,13\n");
  const std::string call =
      "TMPDIR=$PWD/tmp hitgrid hits --agents agents.csv --casts casts.csv --algorithm plugin";
  EXPECT_EQ(folder.shell(call + " --plugin '" + plugin("inline_0") + "'").status, 70);
  EXPECT_EQ(folder.shell("LC_ALL=C ls tmp").out, in_use + "\nhitgrid-plugin-notes\n");
}

TEST(Plugin, AnUnfitLibraryIsRefusedByName) {
  const test::Folder folder;
  Routines routines;
  for (const auto& [path, words] : {std::pair{plugin("misnamed"), "no function hitgrid_plugin_hits"},
                                    {plugin("refusing"), "refuses version 1"},
                                    {folder.write("notes.so", "no library"), ""},
                                    {folder.path("absent.so"), ""}}) {
    const std::string& file = path;
    const std::string message = test::error_of([&] { routines.load_plugin(file); });
    EXPECT_NE(message.find(path), std::string::npos) << message;
    EXPECT_NE(message.find(words), std::string::npos) << message;
    EXPECT_EQ(message.find("hitgrid-plugin-"), std::string::npos) << message;
  }
  EXPECT_EQ(routines.find("plugin"), nullptr);
}

TEST(Plugin, ImpossibleAnswersAreRefusedAndRepeatsMerged) {
  Routines routines;
  routines.load_plugin(plugin("unruly"));
  const auto ask = [&](double radius) {
    return hits_of(routines.named("plugin"), {{.shape = Shape::circle(radius)}, std::vector<Agent>(3)});
  };
  EXPECT_NE(test::error_of([&] { ask(1); }).find("index 3 of 3 agents"), std::string::npos);
  EXPECT_NE(test::error_of([&] { ask(2); }).find("4 hits among 3 agents"), std::string::npos);
  EXPECT_EQ(ask(3), (Slots{0, 2}));
}

TEST(Hunter, FindsEveryInexactRoutineFromAColdStartAndShrinksToWholeNumbers) {
  const Routines routines;
  for (const Routine& routine : routines.all()) {
    // The wrong shots need a speed or two agents; the gallery shows them wrong.
    if (routine.kind == RoutineKind::exact || routine.name.starts_with("wrong-shot-")) continue;
    for (const std::uint64_t seed : {1, 2, 3}) {
      SCOPED_TRACE(routine.name + ", seed " + std::to_string(seed));
      Hunter hunter(routines.named("exact"), routine, {.seed = seed});
      ASSERT_TRUE(hunter.try_casts(300));
      const HitCase& hit_case = hunter.findings()[0].hit_case;
      ASSERT_EQ(hit_case.agents.size(), 1);
      EXPECT_EQ(hits_of(routines.named("reference"), hit_case).size(), hunter.findings()[0].a_hit ? 1 : 0);
      EXPECT_EQ(hits_of(routine, hit_case).size(), hunter.findings()[0].a_hit ? 0 : 1);
      if (routine.name == "wrong-integer-slots" || routine.name == "wrong-floats")
        continue;  // Right on whole numbers.
      const Cast& cast = hit_case.cast;
      const Agent& agent = hit_case.agents[0];
      for (const double value :
           {cast.position.x, cast.position.y, cast.facing, cast.shape.radius, cast.shape.angle,
            cast.shape.length, cast.shape.width, agent.position.x, agent.position.y, agent.body}) {
        EXPECT_EQ(value, std::round(value));
      }
    }
  }
}

TEST(Hunter, ShrinksAPolygonToAPlainTriangle) {
  const Routines routines;
  SolverPair pair(routines.named("exact"), routines.named("wrong-integer-direction"), {}, 0);
  const std::vector<Vec2> points{{-3.2, 1.7}, {41.9, -22.3}, {77.1, 3.3}, {50.4, 60.8}, {8.8, 31.6}};
  const Differences differences = [&](const HitCase& hit_case) { return pair.differences(hit_case); };
  const Shape shrunk =
      shrink(differences, {{Shape::polygon(points), {7, 9}, 33}, {{{500, 500}, 9}}}).cast.shape;
  ASSERT_EQ(shrunk.points.size(), 3U);
  EXPECT_GT(area_of(shrunk), 0);
  for (const Vec2 point : shrunk.points) EXPECT_EQ(point, (Vec2{std::round(point.x), std::round(point.y)}));
}

TEST(Hunter, FindsNothingBetweenRoutinesOfOneRule) {
  Routines routines;
  routines.load_plugin(plugin("example"));
  for (const auto& [a, b] : {std::pair{"reference", "exact"},
                             {"polar", "dot"},
                             {"reference", "plugin"},
                             {"stencil", "stencil-list"}}) {
    Hunter hunter(routines.named(a), routines.named(b));
    EXPECT_FALSE(hunter.try_casts(500)) << a << " and " << b;
    EXPECT_EQ(hunter.casts_tried(), 500);
  }
}

/// Right but for its border, which lies `slack` farther out.
struct SlackSolver final : ScanningSolver {
  explicit SlackSolver(double given) : ScanningSolver({}), slack(given) {}
  void scan(const Cast& cast, const Pose& pose, std::vector<std::uint32_t>& found) override {
    const PlacedShape placed(cast.shape, pose);
    collect(found, [&](const Agent& agent) { return placed.gap(agent.position, agent.body) <= slack; });
  }
  double slack;
};

TEST(Hunter, ForgivesThePlacesThatAForgivenAnswerFreesOrTakes) {
  const Routine right = routine_of(Algorithm::reference);
  for (const double slack : {-1e-3, 1e-3}) {
    const Routine close{.start = [=](const BakeOptions&) { return std::make_unique<SlackSolver>(slack); }};
    const double y = 10 + slack / 2;
    const HitCase limited{{.shape = Shape::rect(100, 20), .limit = 1}, {{{5, y}}, {{6, y}}, {{50, 0}}}};
    EXPECT_EQ(SolverPair(right, close, {}, 0).differences(limited), (Slots{0, 2})) << slack;
    EXPECT_EQ(SolverPair(right, close, {}, 0.01).differences(limited), Slots{}) << slack;
    EXPECT_FALSE(Hunter(right, close, {.tolerance = 0.01}).try_casts(300)) << slack;
  }
  const Routines routines;
  const HitCase grazed{{.shape = Shape::circle(10), .limit = 2}, {{{11, 0}, 1}, {{15, 0}, 9}}};
  EXPECT_EQ(SolverPair(routines.named("exact"), routines.named("wrong-no-bodies"), {}, 1).differences(grazed),
            Slots{1});
}

TEST(Hunter, FindsTheSameHoweverItIsSliced) {
  const Routines routines;
  Hunter whole(routines.named("dot"), routines.named("wrong-integer-half-angle"), {.seed = 7});
  Hunter sliced(routines.named("dot"), routines.named("wrong-integer-half-angle"), {.seed = 7});
  ASSERT_TRUE(whole.try_casts(1000));
  for (std::uint64_t slice = 1; slice < whole.casts_tried(); ++slice) EXPECT_FALSE(sliced.try_for({}));
  ASSERT_TRUE(sliced.try_for({}));
  EXPECT_EQ(sliced.findings()[0].hit_case.cast, whole.findings()[0].hit_case.cast);
  EXPECT_EQ(sliced.findings()[0].hit_case.agents, whole.findings()[0].hit_case.agents);
}

}  // namespace
}  // namespace hitgrid::sandbox
