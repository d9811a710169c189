#include <gtest/gtest.h>

#include <hitgrid/geometry/random.hpp>

#include "analysis/stencils/advisor.hpp"
#include "analysis/stencils/fidelity.hpp"

namespace hitgrid::sandbox {
namespace {

io::Encounter even_crowd(const Shape& shape) {
  Random random(6);
  io::Encounter encounter;
  for (std::uint64_t id = 0; id < 20'000; ++id) {
    encounter.ids.push_back({id});
    encounter.agents.push_back({random.inside({{0, 0}, {2000, 2000}})});
  }
  for (std::uint64_t id = 0; id < 400; ++id) {
    encounter.casts.push_back({{id},
                               {.shape = shape,
                                .position = random.inside({{200, 200}, {1800, 1800}}),
                                .facing = random.between(0, 360)}});
  }
  return encounter;
}

AdvisorOptions quick(std::vector<CellSize> cells, std::vector<int> directions) {
  return {.cells = std::move(cells), .directions = std::move(directions), .seconds_per_setting = 0.001};
}

Setting setting_of(Algorithm algorithm, double cell, double ns_per_cast, std::uint64_t missed_of_100) {
  return {{algorithm, {{cell, cell}}}, {{ns_per_cast}, {100 - missed_of_100, missed_of_100, 0}}};
}

TEST(Advisor, CountsTheErrorThatFidelityPredicts) {
  const Shape fan = Shape::fan(120, 90);
  const Advice advice = advise(even_crowd(fan), quick({{8, 8}, {30, 20}}, {4, 32}));
  ASSERT_EQ(advice.settings.size(), 5U);
  EXPECT_EQ(advice.settings[0].method.algorithm, Algorithm::exact);
  EXPECT_EQ(advice.settings[0].error(), 0);
  for (const Setting& setting : std::span(advice.settings).subspan(1)) {
    const BakeOptions& grid = setting.method.grid;
    const double predicted = measure_fidelity(bake(fan, grid), fan, grid.cell).overall.error().value();
    EXPECT_NEAR(setting.error(), predicted, predicted / 10);
    EXPECT_GT(setting.score.cost.ns_per_cast, 0);
  }
}

TEST(Advisor, ChoosesTheCheapestWithinTheBudgetAndSaysWhy) {
  Advice advice{{setting_of(Algorithm::exact, 20, 200, 0), setting_of(Algorithm::stencil, 4, 300, 2),
                 setting_of(Algorithm::stencil, 8, 150, 10), setting_of(Algorithm::stencil, 32, 80, 30)}};
  EXPECT_EQ(advice.chosen(0.3), 3U);
  EXPECT_EQ(advice.chosen(0.29), 2U);
  EXPECT_EQ(advice.chosen(0.05), 0U);
  EXPECT_TRUE(advice.verdict(0.1).starts_with("use stencil at cell 8 with 8 facings"));
  EXPECT_NE(advice.verdict(0.05).find("cheaper than any stencil within the budget of 5%"), std::string::npos);
  EXPECT_NE(advice.verdict(0.01).find("no stencil is within"), std::string::npos);
  advice.settings[0].score.cost.ns_per_cast = 70;
  EXPECT_EQ(advice.chosen(1), 0U);
  EXPECT_NE(advice.verdict(1).find("both cheaper than every stencil and right"), std::string::npos);
}

TEST(Advisor, FitsItsSweepToTheCasts) {
  const std::vector<CellSize> cells = usual_cells(even_crowd(Shape::circle(4)));
  EXPECT_EQ(cells.front().width, 1.0 / 16);
  EXPECT_EQ(cells.back().width, 2);
  EXPECT_EQ(usual_directions(even_crowd(Shape::circle(4))), std::vector{1});
  EXPECT_EQ(usual_directions(even_crowd(Shape::rect(4, 1))).size(), 5U);
}

TEST(Advisor, LeavesOutCellsPastTheLimit) {
  const Advice advice = advise(even_crowd(Shape::circle(100)), quick({{0.1, 0.1}, {20, 20}}, {4, 8}));
  EXPECT_EQ(advice.settings.size(), 3U);
  EXPECT_EQ(advice.done, advice.total);
  ASSERT_EQ(advice.notices.size(), 1U);
  EXPECT_NE(advice.notices[0].find("1,025"), std::string::npos);
}

TEST(Advisor, StopsWhenToldTo) {
  const Advice advice = advise(even_crowd(Shape::circle(50)), quick({{5, 5}, {9, 9}, {20, 20}}, {1}),
                               [](const Advice& so_far) { return so_far.done < 2; });
  EXPECT_EQ(advice.settings.size(), 2U);
  EXPECT_EQ(advice.total, 4U);
}

}  // namespace
}  // namespace hitgrid::sandbox
