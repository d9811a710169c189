#include <gtest/gtest.h>

#include <hitgrid/geometry/hit_rule.hpp>
#include <hitgrid/geometry/random.hpp>
#include <hitgrid/stencil/bake.hpp>
#include <numeric>

#include "analysis/stencils/error_map.hpp"
#include "analysis/stencils/fairness.hpp"
#include "analysis/stencils/fidelity.hpp"
#include "io/stencils/stencil_file.hpp"
#include "support/random_shapes.hpp"

namespace hitgrid::sandbox {
namespace {

struct Pairing {
  Shape shape;
  CellSize cell;
  Stencil stencil;
};

Stencil stencil_from(const std::string& text) {
  io::Notices notices;
  return *io::read_stencils({"test", text}, {}, notices).entry({}).stencil;
}

std::vector<Pairing> pairings() {
  const auto baked = [](const Shape& shape, const BakeOptions& options) {
    return Pairing{shape, options.cell, bake(shape, options)};
  };
  std::vector<Pairing> all{
      baked(Shape::circle(50), {}),
      baked(Shape::ring(70, 40), {.cell = {12, 20}, .rule = BakeRule::touch}),
      baked(Shape::fan(70, 90), {}),
      baked(Shape::fan(70, 250, 25), {.cell = {15, 10}, .directions = 5, .rule = BakeRule::cover}),
      baked(Shape::rect(60, 30, 10), {.cell = {8, 8}, .directions = 32}),
      baked(Shape::cross(60, 25), {.cell = {10, 10}, .directions = 1}),
      {Shape::fan(58, 90), {}, *io::preset_stencils().named("wedge")},
      {Shape::rect(70, 25),
       {14, 14},
       stencil_from("facing,dx,dy\n45,1,1\n45,2,2\n45,3,4\n60,1,2\n60,0,0\n")}};
  Random random(3);
  for (const ShapeKind kind : test::geometric_kinds()) {
    all.push_back(baked(test::random_shape(random, 45, kind), {.cell = {10, 10}}));
  }
  return all;
}

// Real casts on real agents, by the two rules alone. It shares no code with what it checks.
Fidelity count_at_random(const Pairing& pairing, int samples) {
  constexpr double half_side = 110;
  const double area_of_sample = 4 * half_side * half_side / samples;
  Random random(4);
  Fidelity count;
  for (int cast = 0; cast < samples / 8; ++cast) {
    const Pose pose{random.inside(box_of({-3, 5}, pairing.cell)), random.between(0, 360)};
    const PlacedShape placed(pairing.shape, pose);
    const CellSet& cells = pairing.stencil.at(pose.facing);
    for (int agent = 0; agent < 8; ++agent) {
      const Vec2 position = random.inside(Box{pose.origin, pose.origin}.grown(half_side));
      const bool truth = placed.hits(position);
      if (truth) count.true_area += area_of_sample;
      if (truth == cells.contains(cell_of(position, pairing.cell) - cell_of(pose.origin, pairing.cell)))
        continue;
      (truth ? count.missed_area : count.added_area) += area_of_sample;
      double& worst = (truth ? count.worst_missed : count.worst_added).distance;
      worst = std::max(worst, std::abs(placed.distance(position)));
    }
  }
  return count;
}

// Whether the caster has a place in its cell from which the stencil gives that answer.
bool can_answer(const Pairing& pairing, const WorstAnswer& worst, bool answer) {
  for (const double nudge : {-1e-6, 1e-6}) {
    for (int neighbour = 0; neighbour < 9; ++neighbour) {
      const Cell cell = cell_of(worst.offset + centre_of({}, pairing.cell), pairing.cell) +
                        Cell{neighbour % 3 - 1, neighbour / 3 - 1};
      const Vec2 apart = centre_of(cell, pairing.cell) - centre_of({}, pairing.cell) - worst.offset;
      if (std::abs(apart.x) <= pairing.cell.width + 1e-9 && std::abs(apart.y) <= pairing.cell.height + 1e-9 &&
          pairing.stencil.at(worst.facing + nudge).contains(cell) == answer) {
        return true;
      }
    }
  }
  return false;
}

TEST(Fidelity, AgreesWithAMonteCarloCount) {
  constexpr int samples = 800'000;
  const auto four_sigma = [](double area) { return 4 * std::sqrt((area + 1) * 220 * 220 / samples); };
  for (const Pairing& pairing : pairings()) {
    SCOPED_TRACE(info_of(pairing.shape.kind).name);
    const Fidelity measured = measure_fidelity(pairing.stencil, pairing.shape, pairing.cell).overall;
    const Fidelity counted = count_at_random(pairing, samples);
    EXPECT_NEAR(measured.true_area, counted.true_area, four_sigma(counted.true_area));
    EXPECT_NEAR(measured.missed_area, counted.missed_area, four_sigma(counted.missed_area));
    EXPECT_NEAR(measured.added_area, counted.added_area, four_sigma(counted.added_area));
    // Chance rarely finds the very worst, but must never find worse.
    EXPECT_GE(measured.worst_missed.distance, counted.worst_missed.distance - 0.02);
    EXPECT_GE(measured.worst_added.distance, counted.worst_added.distance - 0.02);
    EXPECT_GE(counted.worst_distance(), 0.7 * measured.worst_distance());
  }
}

TEST(Fidelity, GivesARealCastForEachWorstAnswer) {
  for (const Pairing& pairing : pairings()) {
    const Fidelity measured = measure_fidelity(pairing.stencil, pairing.shape, pairing.cell).overall;
    for (const bool added : {false, true}) {
      const WorstAnswer& worst = added ? measured.worst_added : measured.worst_missed;
      EXPECT_NEAR(PlacedShape(pairing.shape, {{}, worst.facing}).distance(worst.offset),
                  added ? worst.distance : -worst.distance, 1e-9);
      EXPECT_TRUE(can_answer(pairing, worst, added));
    }
  }
}

TEST(Fidelity, MatchesFiguresWorkedOutByHand) {
  const Stencil dot = stencil_from("3");
  // One cell reaches at most a cell's diagonal, and misses what is just across the caster's own border.
  const Fidelity wide = measure_fidelity(dot, Shape::circle(100), {}).overall;
  EXPECT_NEAR(wide.missed_area, wide.true_area - 400, 0.5);
  EXPECT_NEAR(wide.added_area, 0, 0.5);
  EXPECT_NEAR(wide.worst_missed.distance, 100, 1e-9);
  EXPECT_EQ(wide.worst_added.distance, 0);
  const Fidelity point = measure_fidelity(dot, Shape::circle(0), {30, 40}).overall;
  EXPECT_EQ(point.missed(), std::nullopt);
  EXPECT_DOUBLE_EQ(point.added_area, 1200);
  EXPECT_NEAR(point.worst_added.distance, 50, 1e-9);
  EXPECT_EQ(measure_fidelity(Stencil(), Shape::rect(50, 10), {}).overall.missed(), 1);
  EXPECT_NEAR(measure_fidelity(dot, Shape::fan(1e7, 90), {1e-3, 1e-3}).overall.missed().value(), 1, 1e-9);
}

TEST(ErrorMap, SumsToTheFidelity) {
  for (const Pairing& pairing : pairings()) {
    const Fidelity measured = measure_fidelity(pairing.stencil, pairing.shape, pairing.cell).overall;
    const ErrorMap map = map_errors(pairing.stencil, pairing.shape, pairing.cell,
                                    {.facing = 31, .all_facings = true, .side = 96});
    const double spot = map.bounds.size().x * map.bounds.size().y / (map.side * map.side);
    EXPECT_NEAR(std::accumulate(map.missed.begin(), map.missed.end(), 0.0) * spot, measured.missed_area,
                measured.true_area / 100);
    EXPECT_NEAR(std::accumulate(map.added.begin(), map.added.end(), 0.0) * spot, measured.added_area,
                measured.true_area / 100);
  }
}

TEST(ErrorMap, GivesEachSpotItsChanceOverTheCastersCell) {
  const Pairing pairing = pairings().back();
  const ErrorMap map = map_errors(pairing.stencil, pairing.shape, pairing.cell, {.facing = 40, .side = 12});
  const PlacedShape placed(pairing.shape, {{}, 40});
  Random random(5);
  for (int spot = 0; spot < 144; ++spot) {
    const Vec2 offset = map.centre_of(spot % 12, spot / 12);
    double hit = 0;
    for (int sample = 0; sample < 4000; ++sample) {
      const Vec2 caster = random.inside(box_of({}, pairing.cell));
      if (pairing.stencil.at(40).contains(cell_of(caster + offset, pairing.cell))) hit += 1.0 / 4000;
    }
    EXPECT_NEAR(map.missed[spot], placed.hits(offset) ? 1 - hit : 0, 0.035);
    EXPECT_NEAR(map.added[spot], placed.hits(offset) ? 0 : hit, 0.035);
  }
}

TEST(Fairness, FlagsAWaveThatIsLargerDiagonally) {
  const Stencil wave = stencil_from(
      "AREA_W = {{1,1,1,1},{1,1,1,1},{0,1,1,1},{0,0,3,0}}\n"
      "AREADIAGONAL_W = {{1,1,1,1},{1,1,1,1},{1,1,1,1},{1,1,1,3}}");
  const Fairness fairness = measure_fairness(wave, {10, 10});
  EXPECT_FALSE(fairness.fair);
  EXPECT_DOUBLE_EQ(fairness.cells_spread, 1.0 / 3);
  EXPECT_FALSE(fairness.facings[0].favoured);
  EXPECT_TRUE(fairness.facings[1].favoured);
  EXPECT_EQ(verdict_of(fairness),
            "unfair: cells from 12 at facing 0 to 16 at facing 45 (+33%); "
            "reach from 36.0555 at facing 0 to 42.4264 at facing 45 (+18%)");
  EXPECT_TRUE(measure_fairness(wave, {10, 10}, 0.34).fair);
}

TEST(Fairness, SeesThatOblongCellsStretchTheReach) {
  const Stencil beam = stencil_from("1\n1\n3");
  EXPECT_TRUE(measure_fairness(beam, {20, 20}).fair);
  EXPECT_DOUBLE_EQ(measure_fairness(beam, {20, 10}).reach_spread, 1);
  EXPECT_TRUE(measure_fairness(Stencil(), {}).fair);
}

}  // namespace
}  // namespace hitgrid::sandbox
