#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <hitgrid/geometry/angle.hpp>
#include <hitgrid/geometry/random.hpp>

#include "analysis/cases/case_export.hpp"
#include "analysis/explain/border_words.hpp"
#include "analysis/explain/explanation.hpp"
#include "io/text/text_file.hpp"
#include "support/paths.hpp"

// Exported cases, compiled and run here. A test below holds the exporter to this text.
#include "sandbox/analysis/exported_cases.inc"

namespace hitgrid::sandbox {
namespace {

Explanation explained(const Cast& cast, const Agent& agent, std::string_view routine = "exact") {
  return explain(cast, 0, {&agent, 1}, Routines().named(routine), {});
}

TEST(Explanation, NamesEveryPartOfEveryBorder) {
  struct Row {
    Shape shape;
    Agent agent;
    std::string_view reason;
  };
  const Shape fan = Shape::fan(100, 90);
  const Shape hollow = Shape::fan(100, 180, 40);
  const Shape rect = Shape::rect(100, 40, 10);
  const Shape plus = Shape::cross(100, 40);
  const std::vector<Row> rows{
      {fan, {direction_of(47.3) * 50}, "missed: 2.3 degrees outside the left edge"},
      {fan, {direction_of(-44) * 50}, "hit: 1 degree inside the right edge"},
      {fan, {{107.1, 0}}, "missed: 7.1 beyond the arc"},
      {fan, {{100.0000005, 0}}, "hit: 0.0000005 beyond the arc, within the tolerance of 0.000001"},
      {fan, {{100.000002, 0}}, "missed: 0.000002 beyond the arc, past the tolerance of 0.000001"},
      {fan, {{0, 0}}, "hit: on the apex"},
      {fan, {{30, 30}}, "hit: on the left edge"},
      {fan, {{-8, 0}, 10}, "hit: 8 from the apex, and its body of 10 reaches 2 in"},
      {hollow, {{-3, -104}, 2}, "missed: 5 from the right corner, and its body of 2 falls 3 short"},
      {hollow, {{-3, 36}, 5}, "hit: 5 from the inner left corner, and its body of 5 just touches"},
      {hollow, {{25, 0}}, "missed: 15 short of the inner arc"},
      {Shape::fan(100, 0), {{110, 0}}, "missed: 10 from the tip"},
      {Shape::fan(100, 360), {{-90, 0}}, "hit: 10 inside the arc"},
      {Shape::circle(10), {{0, 46'351}}, "missed: 46341 beyond the rim"},
      {Shape::ring(100, 60), {{0, 65}}, "hit: 5 past the inner rim"},
      {Shape::ring(100, 60), {{0, -100}}, "hit: on the outer rim"},
      {rect, {{-30, 5}}, "missed: 20 behind the near end"},
      {rect, {{99, 5}}, "hit: 1 inside the far end"},
      {rect, {{50, -25}}, "missed: 5 outside the right side"},
      {rect, {{103, 24}}, "missed: 5 from the far left corner"},
      {plus, {{5, 110}}, "missed: 10 beyond the tip of the left arm"},
      {plus, {{-60, 25}}, "missed: 5 outside a side of the rear arm"},
      {plus, {{103, -24}}, "missed: 5 from a corner of the front arm"},
      {plus, {{17, -16}}, "hit: 5 inside, from the front right notch"},
  };
  for (const Row& row : rows) {
    EXPECT_EQ(explained({row.shape}, row.agent).reason, row.reason);
    const Vec2 far{9e6, -9e6};
    const Agent turned{far + left_of(row.agent.position), row.agent.body};
    EXPECT_EQ(explained({row.shape, far, 90}, turned).reason.substr(0, 10), row.reason.substr(0, 10));
  }
  EXPECT_EQ(readable(99.96), "100");
}

TEST(Explanation, MeasuresFromWhereAThrowLands) {
  const Explanation facts =
      explained({.shape = Shape::fan(50, 120), .aim = Vec2{0, 100}, .range = 100}, {{-60, 180}, 10});
  EXPECT_DOUBLE_EQ(*facts.gap, 40);
  EXPECT_NEAR(distance(*facts.nearest, {-30, 140}), 0, 1e-9);
  EXPECT_DOUBLE_EQ(facts.distance, 100);
  EXPECT_NEAR(facts.bearing, 36.87, 0.01);
  EXPECT_EQ(facts.cell_offset, (Cell{-3, 4}));
  EXPECT_EQ(facts.routine_reason, "missed by exact too");
}

TEST(Explanation, NamesEveryFilter) {
  const Shape circle = Shape::circle(100);
  EXPECT_EQ(explained({.shape = circle, .caster = 0}, {}).reason, "missed: it is the caster");
  EXPECT_EQ(explained({.shape = Shape::target(9), .target = 4}, {}).reason, "missed: it is not the target");
  EXPECT_EQ(explained({.shape = circle, .mask = 6}, {}).reason,
            "missed: its layers 0x1 share no bit with the mask 0x6");
  const Explanation thrown = explained({.shape = circle, .aim = Vec2{0, 52.5}, .range = 50}, {});
  EXPECT_EQ(thrown.reason, "missed: the aim point is 2.5 beyond the range of 50");
  EXPECT_FALSE(thrown.gap);
  const std::vector<Agent> agents{{{0, 30}}, {{30, 0}}};
  EXPECT_EQ(reason_for({.shape = circle, .limit = 1}, 1, agents, {}),
            "dropped by limit 1: 70 inside the rim, but others come first");
  EXPECT_THROW(reason_for({circle}, 2, agents, {}), InputError);
}

TEST(Explanation, SaysWhyAnotherRoutineDiffers) {
  const Cast fan{Shape::fan(100, 90), {10, 10}};
  EXPECT_EQ(explained(fan, {{117.1, 10}}, "stencil").routine_reason,
            "hit by the stencil only: its cell is in, but it stands 7.1 beyond the arc");
  EXPECT_EQ(
      explained(fan, {{125, 10}, 20}, "stencil-list").routine_reason,
      "missed by the stencil only: its cell is out, but it stands 15 beyond the arc, and its body of 20 "
      "reaches 5 in; a stencil ignores bodies");
  EXPECT_TRUE(explained({Shape::fan(100, 90), {10, 10}, 20}, {{50, 70}}, "stencil")
                  .routine_reason.ends_with("the stencil faces 0, the cast 20"));
  EXPECT_EQ(
      explained(fan, {{117, 10}}, "snapped").routine_reason,
      "hit by snapped only: at its cell's centre it is on the arc; in truth it stands 7 beyond the arc");
  EXPECT_TRUE(
      explained(fan, {{210, 10}}, "wrong-no-radius")
          .routine_reason.starts_with("hit by wrong-no-radius only: it stands 100 beyond the arc. A fan"));
  EXPECT_TRUE(explained({Shape::circle(1e6)}, {}, "stencil").routine_reason.starts_with("no answer from"));
}

TEST(Verdicts, EqualEachRoutinesAnswerAmongAllAgents) {
  const Routines routines;
  Random random(5);
  for (int round = 0; round < 6; ++round) {
    HitCase hit_case{{.shape = Shape::fan(150, 100),
                      .position = random.inside({{-20, -20}, {20, 20}}),
                      .facing = random.between(0, 360),
                      .caster = 3,
                      .mask = 1,
                      .limit = random.below(6)}};
    for (int agent = 0; agent < 60; ++agent) {
      hit_case.agents.push_back(
          {random.inside({{-150, -150}, {150, 150}}), random.between(0, 9), random.below(4)});
    }
    for (const Routine& routine : routines.all()) {
      std::vector<Slot> one_by_one;
      for (Slot slot = 0; slot < hit_case.agents.size(); ++slot) {
        if (agent_answers(hit_case.cast, slot, hit_case.agents, {&routine, 1}, {})[0].hit)
          one_by_one.push_back(slot);
      }
      EXPECT_TRUE(std::ranges::equal(one_by_one, answer(*routine.start({}), hit_case))) << routine.name;
    }
  }
}

TEST(CaseExport, WritesTheCasesThatAreCompiledHere) {
  const std::vector<Agent> crowd{
      {{1, 1}}, {{9e6, 0.1}}, {{5, 5}}, {{9'000'030, 40}, 2.5, 6}, {{9'000'031, 400}}};
  const Cast thrown{.shape = Shape::fan(100, 45.5, 1e-7),
                    .position = {9e6, 0.1},
                    .aim = Vec2{9'000'003, 4},
                    .range = 5,
                    .caster = 1,
                    .mask = 0xFFFF'0003,
                    .limit = 2};
  const std::array<Cell, 2> cells{{{0, 1}, {0, 2}}};
  const Stencil stencil = Stencil::authored(std::array{Drawing{90, CellSet(cells)}});
  const std::string text =
      googletest_case("\"fire\" cone */ 火 2", excerpt(thrown, crowd, std::array<Slot, 3>{1, 3, 4})) +
      googletest_case(
          "", {{.shape = Shape::stencil(), .facing = 180, .stencil = &stencil}, {{{-3, 1}}, {{1, 3}}}},
          {2.5, 2}) +
      googletest_case("nobody", {{.shape = Shape::target(1), .facing = 1.2345678901234568e20}});
  EXPECT_EQ(text, io::read_bytes(test::source_folder() + "/tests/sandbox/analysis/exported_cases.inc"));
}

}  // namespace
}  // namespace hitgrid::sandbox
