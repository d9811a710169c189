#include <gtest/gtest.h>

#include <algorithm>
#include <hitgrid/areas/check.hpp>

#include "engine/areas/shapes.hpp"
#include "support/geos_shapes.hpp"

namespace hitgrid::test {
namespace {

std::vector<std::uint64_t> parents_of(const std::vector<Area>& areas) {
  const AreaMap map(areas);
  std::vector<std::uint64_t> parents;
  parents.reserve(areas.size());
  for (AreaIndex area = 0; area < areas.size(); ++area) parents.push_back(id_of(map, map.parent(area)));
  return parents;
}

bool nests(Area inner, Area outer) {
  inner.id = 1;
  outer.id = 2;
  return parents_of({inner, outer})[0] == 2;
}

/// "1 overlap 2; 3 empty"
std::string findings_of(const std::vector<Area>& areas, std::optional<CellSize> cell = {}) {
  const AreaMap map(areas);
  std::string text;
  for (const AreaFinding& finding : check_areas(map, cell)) {
    text.append(text.empty() ? "" : "; ").append(std::to_string(id_of(map, finding.area))).append(" ");
    text += name_of(finding.problem);
    EXPECT_TRUE(holds(areas[finding.area], finding.spot)) << text;
    if (finding.other == no_area) continue;
    text.append(" ").append(std::to_string(id_of(map, finding.other)));
    EXPECT_TRUE(holds(areas[finding.other], finding.spot)) << text;
  }
  return text;
}

Area ring_wall(std::uint64_t id) {
  return polygon(id, {{0, 0}, {9, 0}, {9, 9}, {0, 9}, {0, 0}, {3, 3}, {3, 6}, {6, 6}, {6, 3}, {3, 3}});
}

TEST(Parents, AreTheSmallestHoldersAndChainAmongCopies) {
  Area reversed = box(5, {0, 0}, {10, 10});
  std::ranges::reverse(reversed.vertices);
  Area world = box(1, {0, 0}, {99, 99});
  world.priority = 9;
  EXPECT_EQ(parents_of({world, box(7, {0, 0}, {10, 10}), reversed, box(3, {0, 0}, {10, 10}),
                        box(9, {0, 0}, {5, 10}), box(8, {5, 5}, {15, 15})}),
            (std::vector<std::uint64_t>{0, 1, 7, 5, 3, 1}));
  EXPECT_EQ(parents_of({polygon(1, {{0, 0}, {8, 0}}), polygon(2, {{4, 0}})}),
            (std::vector<std::uint64_t>{0, 1}));
}

TEST(Parents, NeedMoreThanTheVertices) {
  const Area notched = polygon(1, {{0, 0}, {9, 0}, {9, 9}, {6, 9}, {6, 3}, {3, 3}, {3, 9}, {0, 9}});
  EXPECT_FALSE(nests(box(1, {1, 5}, {8, 6}), notched));
  EXPECT_FALSE(nests(box(1, {3, 3}, {6, 9}), notched));
  EXPECT_TRUE(nests(box(1, {0, 0}, {9, 3}), notched));
  EXPECT_FALSE(nests(box(1, {2, 2}, {7, 7}), ring_wall(1)));
  EXPECT_FALSE(nests(box(1, {3, 3}, {6, 6}), ring_wall(1)));
  EXPECT_FALSE(nests(ellipse(1, {4.5, 4.5}, {3, 3}), ring_wall(1)));
}

TEST(Parents, TreatCurvesExactly) {
  EXPECT_TRUE(nests(ellipse(1, {}, {500, 300}), box(1, {-500, -300}, {500, 300})));
  EXPECT_TRUE(nests(ellipse(1, {}, {500, 300}, 20), capsule(1, {}, {500, 300}, 20)));
  EXPECT_TRUE(nests(box(1, {-300, -400}, {300, 400}), ellipse(1, {}, {500, 500})));
  EXPECT_FALSE(nests(box(1, {-300, -400}, {300, 400.0001}), ellipse(1, {}, {500, 500})));
  const Vec2 way = direction_of(37);
  for (const double beyond : {0.0, 1e-4}) {
    const Area pond = ellipse(1, way * (300 + beyond), {200, 200});
    EXPECT_EQ(nests(pond, ellipse(1, {}, {500, 500})), beyond == 0);
    const Vec2 side = left_of(way) * 900;
    EXPECT_EQ(nests(pond, polygon(1, {way * 500 + side, way * 500 - side, way * -900})), beyond == 0);
  }
}

TEST(Checker, PassesNestingSharedBordersAndHoles) {
  EXPECT_EQ(findings_of({ring_wall(1), box(2, {3, 3}, {6, 6}), box(3, {9, 0}, {20, 5}),
                         box(4, {9, 0}, {12, 2}), ellipse(5, {25, 0}, {5, 9}), capsule(6, {35, 0}, {5, 20})}),
            "");
}

TEST(Checker, FindsEachProblem) {
  const Area bow_tie = polygon(1, {{0, 0}, {10, 10}, {10, 0}, {0, 10}});
  EXPECT_EQ(check_areas(AreaMap({bow_tie})).at(0).spot, (Vec2{5, 5}));
  EXPECT_EQ(findings_of({bow_tie}), "1 self-crossing");
  EXPECT_EQ(findings_of({polygon(1, {{0, 0}, {5, 5}, {10, 10}, {10, 0}, {5, 5}, {0, 10}})}),
            "1 self-crossing");
  EXPECT_EQ(
      findings_of({polygon(1, {{0, 0}, {5, 5}, {9, 9}}), ellipse(2, {30, 0}, {4, 0}), polygon(3, {{7, 0}})}),
      "1 empty; 2 empty; 3 empty");
  EXPECT_EQ(
      findings_of({box(2, {0, 0}, {4, 4}), polygon(1, {{4, 4}, {4, 0}, {2, 0}, {0, 0}, {0, 4}, {0, 4}})}),
      "1 duplicate 2");
  EXPECT_EQ(findings_of({ellipse(1, {}, {4, 2}), ellipse(2, {}, {2, 4}, 90)}), "1 duplicate 2");
  EXPECT_EQ(findings_of({box(1, {0, 0}, {4, 4}), box(2, {2, 0}, {6, 4})}), "1 overlap 2");
  EXPECT_EQ(findings_of({capsule(1, {30, 0}, {90, 1}), capsule(2, {0, 30}, {1, 90})}), "1 overlap 2");
  EXPECT_EQ(findings_of({ellipse(1, {}, {50, 50}), ellipse(2, direction_of(37) * 99.999, {50, 50})}),
            "1 overlap 2");
}

TEST(Checker, FindsWhatAScanlineTableLacks) {
  const std::vector<Area> areas{box(1, {0, 0}, {8, 80}), box(2, {20, 0}, {40, 20}),
                                box(3, {25, 5}, {35, 15})};
  EXPECT_EQ(findings_of(areas, CellSize{20, 20}), "1 too-small; 2 hidden");
  EXPECT_EQ(findings_of(areas, CellSize{4, 4}), "");
}

TEST(Checker, EndsItsSearchAmongCountlessCopies) {
  std::vector<Area> copies;
  for (int id = 1; id <= 1100; ++id) copies.push_back(polygon(id, {{3, 4}}));
  EXPECT_EQ(check_areas(AreaMap(copies)).size(), max_findings);
}

TEST(Surface, OfAVastTangleIsCloseWithoutQuadraticTime) {
  Random random(8);
  Area tangle{.id = 1};
  for (int tooth = 0; tooth < 4000; ++tooth) tangle.vertices.push_back({random.unit(), tooth % 2 * 1.0});
  EXPECT_NEAR(surface_of(tangle), 0.5, 0.06);
}

#ifdef HITGRID_HAS_GEOS
/// Never crosses itself, unless rounding to the lattice makes it.
Area star(Random& random, std::uint64_t id, bool on_lattice) {
  Area area{.id = id};
  const Vec2 centre = lattice_point(random, 3);
  const double radius = random.between(2, 9);
  for (int vertex = 0, count = random.whole(3, 30); vertex < count; ++vertex) {
    const Vec2 point = centre + direction_of(360.0 * vertex / count) * (radius * random.between(0.5, 1));
    area.vertices.push_back(on_lattice ? Vec2{std::round(point.x), std::round(point.y)} : point);
  }
  return area;
}

TEST(Geos, AgreesOnWhichPointsDirtyOutlinesHold) {
  const Geos geos;
  Random random(5);
  std::vector<AreaIndex> found;
  for (int round = 0; round < 40; ++round) {
    std::vector<Area> areas;
    for (int id = 1; id <= 6; ++id) areas.push_back(dirty_polygon(random, id, {}, 8));
    const AreaMap map(areas);
    for (AreaIndex area = 0; area < areas.size(); ++area) {
      const auto shape = geos.polygon(areas[area].vertices);
      const GEOSPreparedGeometry* prepared = GEOSPrepare_r(geos, shape.get());
      for (int probe = 0; probe < 200; ++probe) {
        const Vec2 point = probe % 2 == 0 ? lattice_point(random, 18) * 0.5 : random.inside(map.bounds());
        map.areas_at(point, found);
        EXPECT_EQ(std::ranges::count(found, area),
                  GEOSPreparedIntersects_r(geos, prepared, geos.point(point).get()));
      }
      GEOSPreparedGeom_destroy_r(geos, prepared);
    }
  }
}

TEST(Geos, AgreesOnSurfacesParentsAndOverlaps) {
  const Geos geos;
  Random random(6);
  int nested = 0;
  int overlapping = 0;
  for (int round = 0; round < 600; ++round) {
    const std::vector<Area> areas{star(random, 1, round % 2 == 0), star(random, 2, round % 2 == 0)};
    const auto first = geos.polygon(areas[0].vertices);
    const auto second = geos.polygon(areas[1].vertices);
    if (GEOSisValid_r(geos, first.get()) != 1 || GEOSisValid_r(geos, second.get()) != 1) continue;
    const bool covered = GEOSCovers_r(geos, second.get(), first.get()) == 1;
    const bool overlap = GEOSOverlaps_r(geos, first.get(), second.get()) == 1;
    ASSERT_NEAR(surface_of(areas[0]), geos.surface(first), 1e-9);
    ASSERT_EQ(nests(areas[0], areas[1]), covered) << "round " << round;
    ASSERT_EQ(findings_of(areas), overlap ? "1 overlap 2" : "") << "round " << round;
    nested += covered ? 1 : 0;
    overlapping += overlap ? 1 : 0;
  }
  EXPECT_GT(nested, 20);
  EXPECT_GT(overlapping, 100);
}

TEST(Geos, AgreesOnOutlinesThatCrossThemselves) {
  const Geos geos;
  Random random(7);
  for (int round = 0; round < 150; ++round) {
    std::vector<Area> areas{{.id = 1}, {.id = 2}};
    for (int vertex = 0; vertex < 8; ++vertex) {
      areas[1].vertices.push_back(random.inside({{-9, -9}, {9, 9}}));
      if (vertex < 4) areas[0].vertices.push_back(random.inside({{-2, -2}, {2, 2}}));
    }
    const auto raw = geos.polygon(areas[1].vertices);
    const auto outer = geos.own(GEOSMakeValid_r(geos, raw.get()));
    const auto inner = geos.own(GEOSMakeValid_r(geos, geos.polygon(areas[0].vertices).get()));
    ASSERT_NEAR(surface_of(areas[1]), geos.surface(outer), 1e-9);
    ASSERT_EQ(nests(areas[0], areas[1]), GEOSCovers_r(geos, outer.get(), inner.get()) == 1) << round;
    ASSERT_EQ(findings_of({areas[1]}), GEOSisValid_r(geos, raw.get()) == 1 ? "" : "2 self-crossing");
  }
}
#endif

}  // namespace
}  // namespace hitgrid::test
