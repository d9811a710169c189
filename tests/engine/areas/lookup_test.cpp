#include <gtest/gtest.h>

#include <algorithm>
#include <hitgrid/areas/scanline.hpp>
#include <hitgrid/areas/tracker.hpp>
#include <numbers>
#include <tuple>

#include "engine/areas/shapes.hpp"

namespace hitgrid::test {
namespace {

/// The rule, with no index: the innermost first.
std::vector<AreaIndex> by_the_rule(const AreaMap& map, Vec2 point) {
  std::vector<AreaIndex> found;
  for (AreaIndex area = 0; area < map.areas().size(); ++area) {
    if (holds(map.areas()[area], point)) found.push_back(area);
  }
  std::ranges::sort(found, {}, [&](AreaIndex area) {
    return std::tuple(-map.areas()[area].priority, std::round(map.surface(area) * 1e5), area);
  });
  return found;
}

Vec2 origin_for(int round) { return round % 3 == 0 ? Vec2{-9'999'000, 9'999'000} : Vec2{}; }

TEST(Area, HoldsWhatIsWithinTheToleranceOfItsOutline) {
  for (const Area& area : {box(1, {-5, -2}, {5, 2}), ellipse(1, {}, {5, 2}), capsule(1, {}, {2, 5}, 90)}) {
    EXPECT_TRUE(holds(area, {5 + 0.9e-6, 0}));
    EXPECT_FALSE(holds(area, {5 + 1.1e-6, 0}));
    EXPECT_TRUE(holds(area, {0, -2 - 0.9e-6}));
    EXPECT_FALSE(holds(area, {0, -2 - 1.1e-6}));
    EXPECT_NEAR(distance_to_outline(area, {0, 0}), 2, 1e-12);
    EXPECT_EQ(bounds_of(area), (Box{{-5, -2}, {5, 2}}));
  }
}

TEST(Area, MeasuresCurvesAsAFinePolygonDoes) {
  Random random(1);
  for (int round = 0; round < 20; ++round) {
    const Vec2 half = random.inside({{0.1, 0.1}, {9, 9}});
    const Area curve = (round % 2 == 0 ? ellipse : capsule)(1, {3, 4}, half, random.between(0, 360));
    const Area fine = polygon(1, outline_points(curve, 4096));
    EXPECT_NEAR(surface_of(curve), surface_of(fine), 1e-3);
    EXPECT_NEAR(distance(bounds_of(curve).max, bounds_of(fine).max), 0, 1e-4);
    for (int probe = 0; probe < 30; ++probe) {
      const Vec2 point = random.inside(bounds_of(curve).grown(3));
      ASSERT_NEAR(distance_to_outline(curve, point), distance_to_outline(fine, point), 1e-4);
      ASSERT_EQ(holds(curve, point), holds(fine, point));
    }
  }
}

TEST(Area, SurfaceFollowsTheEvenOddRule) {
  EXPECT_DOUBLE_EQ(surface_of(polygon(1, {{0, 0}, {10, 10}, {10, 0}, {0, 10}})), 50);
  EXPECT_DOUBLE_EQ(surface_of(polygon(1, {{0, 0}, {4, 0}, {0, 4}, {0, 0}, {4, 0}, {0, 4}})), 0);
  EXPECT_DOUBLE_EQ(surface_of(ellipse(1, {}, {3, 2})), 6 * std::numbers::pi);
}

TEST(AreaMap, InnermostGoesByPriorityThenSurfaceThenId) {
  std::vector<Area> areas{box(9, {0.1, 0.1}, {10.1, 10.1}), box(4, {0.7, 0.7}, {10.7, 10.7}),
                          box(1, {-50, -50}, {50, 50})};
  EXPECT_EQ(AreaMap(areas).innermost({5, 5}), 1U);
  std::swap(areas[0].id, areas[1].id);
  EXPECT_EQ(AreaMap(areas).innermost({5, 5}), 0U);
  areas[2].priority = 1;
  EXPECT_EQ(AreaMap(areas).innermost({5, 5}), 2U);
  EXPECT_EQ(AreaMap(areas).innermost({51, 5}), no_area);
  EXPECT_EQ(AreaMap(areas).innermost({NAN, 5}), no_area);
  EXPECT_EQ(AreaMap().innermost({}), no_area);
}

TEST(AreaMap, RefusesBadAreasAndKeepsMapsApart) {
  EXPECT_THROW(AreaMap({box(0, {}, {1, 1})}), InputError);
  EXPECT_THROW(AreaMap({box(1, {}, {2e7, 1})}), InputError);
  EXPECT_THROW(AreaMap({polygon(1, {})}), InputError);
  std::vector<Area> twins{box(1, {}, {1, 1}), box(1, {}, {2, 2})};
  EXPECT_THROW(AreaMap{twins}, InputError);
  twins[0].map = "cave";
  const std::vector<AreaMap> maps = split_into_maps(twins);
  ASSERT_EQ(maps.size(), 2U);
  EXPECT_EQ(maps[1].name(), "cave");
  EXPECT_EQ(maps[1].innermost({1.5, 1.5}), no_area);
  EXPECT_EQ(maps[0].find(1), 0U);
  EXPECT_EQ(maps[0].find(2), no_area);
}

TEST(AreaMap, AgreesWithTheRuleOnAndBesideDirtyOutlines) {
  Random random(2);
  std::vector<AreaIndex> found;
  for (int round = 0; round < 90; ++round) {
    const AreaMap map(dirty_areas(random, origin_for(round)));
    for (int probe = 0; probe < 600; ++probe) {
      const auto outline = outline_points(map.areas()[random.below(map.areas().size())], 16);
      Vec2 point = probe % 2 == 0 ? outline[random.below(outline.size())]
                                  : origin_for(round) + lattice_point(random, 70) * 0.5;
      if (random.chance(0.6)) point = point + random.scatter(random.chance(0.5) ? 1e-6 : 1);
      const std::vector<AreaIndex> expected = by_the_rule(map, point);
      map.areas_at(point, found);
      ASSERT_EQ(found, expected) << "round " << round;
      ASSERT_EQ(map.innermost(point), expected.empty() ? no_area : expected.front());
    }
  }
}

TEST(AreaMap, MemoryFollowsTheDataAndNotItsSpan) {
  const AreaMap map({box(1, {-1e7, -1e7}, {-1e7 + 2, -1e7 + 2}), box(2, {1e7 - 2, 1e7 - 2}, {1e7, 1e7})});
  const ScanlineTable table(map, {1, 1});
  EXPECT_LT(map.memory_bytes() + table.memory_bytes(), 20'000U);
  EXPECT_EQ(map.innermost({1e7, 1e7}), 1U);
  EXPECT_EQ(table.innermost({-1e7, -1e7}), 0U);
  EXPECT_EQ(table.innermost({}), no_area);

  std::vector<Area> nest;
  for (int id = 1; id <= 2000; ++id) nest.push_back(box(id, Vec2{-1, -1} * id, Vec2{1, 1} * id));
  const AreaMap deep(nest);
  EXPECT_LT(deep.memory_bytes(), 8'000'000U);
  EXPECT_EQ(id_of(deep, deep.innermost({700.5, 3})), 701U);
  EXPECT_EQ(deep.parent(700), 701U);
}

TEST(Scanline, HasNoGapAtAnyEdgeOfTheMap) {
  const AreaMap map({box(1, {-40, -40}, {40, 40}), box(2, {20, 20}, {40, 40})});
  const ScanlineTable table(map, {20, 20});
  EXPECT_EQ(table.runs(-2), (std::vector<AreaRun>{{-2, 0}, {2, no_area}}));
  EXPECT_EQ(table.runs(1), (std::vector<AreaRun>{{-2, 0}, {1, 1}, {2, no_area}}));
  EXPECT_TRUE(table.runs(2).empty());
  EXPECT_EQ(table.bands(), (std::vector<RowBand>{{-2, 0}, {1, 1}}));
  EXPECT_EQ(table.row_count(), 4U);
  EXPECT_EQ(table.run_count(), 9U);
  EXPECT_EQ(table.innermost({-40, -40}), 0U);
  EXPECT_EQ(table.innermost({39.9, 39.9}), 1U);
  for (const Vec2 outside : {Vec2{40, 0}, {0, 40}, {-40.1, 0}, {0, -40.1}, {1e300, 0}, {0, NAN}, {NAN, 0}}) {
    EXPECT_EQ(table.innermost(outside), no_area);
  }
  EXPECT_EQ(ScanlineTable(AreaMap(), {}).innermost({}), no_area);
}

TEST(Scanline, AnswersForTheCentreOfEveryCell) {
  Random random(3);
  const std::vector<CellSize> cells{{2, 2}, {1, 1}, {0.7, 2}, {6, 0.4}, {100, 100}};
  for (int round = 0; round < 60; ++round) {
    const AreaMap map(dirty_areas(random, origin_for(round)));
    const CellSize size = cells[round % cells.size()];
    const ScanlineTable table(map, size);
    const Cell first = cell_of(map.bounds().min, size) - Cell{2, 2};
    const Cell last = cell_of(map.bounds().max, size) + Cell{2, 2};
    for (Cell cell = first; cell.y <= last.y; ++cell.y) {
      for (cell.x = first.x; cell.x <= last.x; ++cell.x) {
        const Vec2 point = random.inside(box_of(cell, size).grown(-1e-6));
        ASSERT_EQ(table.innermost(point), map.innermost(centre_of(cell, size))) << "round " << round;
      }
    }
  }
}

TEST(Scanline, TakesAMillionUnitsButRefusesMoreThanItsLimits) {
  const AreaMap wide({box(1, {-5e5, -5e5}, {5e5, 5e5})});
  const ScanlineTable table(wide, {1, 1});
  EXPECT_EQ(table.bands(), (std::vector<RowBand>{{-500'000, 499'999}}));
  EXPECT_EQ(table.innermost({499'999.5, 499'999.5}), 0U);
  EXPECT_EQ(ScanlineTable(wide, {1e-6, 1e4}).innermost({499'999.5, 0}), 0U);
  EXPECT_THROW(ScanlineTable(wide, {1, 0.05}), InputError);
  EXPECT_THROW(ScanlineTable(wide, {0, 1}), InputError);
  EXPECT_THROW(ScanlineTable(AreaMap({ellipse(1, {}, {5e5, 5e5})}), {0.07, 0.07}), InputError);
}

/// "+1 +2": ids entered and left since the last call.
std::string drain(const AreaTracker& tracker, std::vector<AreaEvent>& events) {
  std::string text;
  for (const AreaEvent& event : events) {
    text.append(text.empty() ? "" : " ").append(event.kind == AreaEvent::Kind::enter ? "+" : "-");
    text += std::to_string(id_of(tracker.map(), event.area));
  }
  events.clear();
  return text;
}

std::vector<Area> town() {
  return {box(2, {10, 10}, {30, 30}), box(1, {0, 0}, {100, 100}), box(3, {100, 0}, {200, 100})};
}

TEST(Tracker, LeavesFromTheInsideOutThenEntersFromTheOutsideIn) {
  AreaTracker tracker{AreaMap(town())};
  std::vector<AreaEvent> events;
  tracker.move(7, {20, 20}, events);
  EXPECT_EQ(events.front().slot, 7U);
  EXPECT_EQ(drain(tracker, events), "+1 +2");
  EXPECT_EQ(tracker.innermost(7), 0U);
  EXPECT_THROW(tracker.move(7, {NAN, 0}, events), InputError);
  EXPECT_THROW(tracker.update(std::vector<Vec2>{{150, 50}, {0, 2e7}}, events), InputError);
  tracker.move(7, {150, 20}, events);
  EXPECT_EQ(drain(tracker, events), "-2 -1 +3");
  tracker.remove(7, events);
  tracker.remove(99, events);
  EXPECT_EQ(drain(tracker, events), "-3");
  tracker.move(7, {150, 20}, events);
  EXPECT_EQ(drain(tracker, events), "+3");
}

TEST(Tracker, AMarginStopsFlappingButNotATeleport) {
  AreaTracker tracker(AreaMap(town()), 2);
  std::vector<AreaEvent> events;
  for (const double y : {-1.0, 1.0, -1.0, 1.0, -2.0}) tracker.move(0, {50, y}, events);
  EXPECT_EQ(drain(tracker, events), "+1");
  tracker.move(0, {50, -2.1}, events);
  tracker.move(0, {50, -1}, events);
  EXPECT_EQ(drain(tracker, events), "-1");
  tracker.move(0, {50, 1}, events);
  tracker.teleport(0, {50, -1}, events);
  EXPECT_EQ(drain(tracker, events), "+1 -1");
  EXPECT_THROW(AreaTracker(AreaMap(), -1), InputError);
}

TEST(Tracker, ReloadingRaisesOnlyWhatTheEditChanged) {
  AreaTracker tracker{AreaMap(town())};
  std::vector<AreaEvent> events;
  tracker.move(0, {20, 20}, events);
  events.clear();
  tracker.reload(AreaMap({box(1, {0, 0}, {90, 90}), box(3, {15, 0}, {200, 100})}));
  EXPECT_EQ(tracker.population(0), 1U);
  tracker.move(0, {20, 20}, events);
  EXPECT_EQ(drain(tracker, events), "+3");
}

TEST(Tracker, FollowsACrowdAsTheRuleDoes) {
  struct Walker {
    float x;
    float y;
    std::uint8_t present;
  };
  Random random(4);
  for (int round = 0; round < 12; ++round) {
    const AreaMap map(dirty_areas(random, {}));
    const double margin = round % 2 == 0 ? 0 : 1.5;
    AreaTracker tracker(map, margin);
    std::vector<Walker> crowd(30, {0, 0, 1});
    std::vector<std::vector<bool>> inside(crowd.size(), std::vector<bool>(map.areas().size()));
    for (int tick = 0; tick < 100; ++tick) {
      for (Walker& walker : crowd) {
        const Vec2 next = Vec2{walker.x, walker.y} + random.scatter(random.chance(0.1) ? 10 : 0.3);
        walker = {static_cast<float>(next.x), static_cast<float>(next.y), random.chance(0.97)};
      }
      std::vector<AreaEvent> events;
      tracker.update(crowd.size(), {&crowd[0].x, sizeof(Walker)}, {&crowd[0].y, sizeof(Walker)}, events,
                     {&crowd[0].present, sizeof(Walker)});
      std::size_t changes = 0;
      for (AreaIndex index = 0; index < map.areas().size(); ++index) {
        std::vector<Slot> expected;
        for (Slot slot = 0; slot < crowd.size(); ++slot) {
          const Area& area = map.areas()[index];
          const Vec2 point{crowd[slot].x, crowd[slot].y};
          const bool was = inside[slot][index];
          const bool is =
              crowd[slot].present != 0 &&
              (holds(area, point) || (was && distance_to_outline(area, point) <= margin + tolerance));
          inside[slot][index] = is;
          changes += is != was ? 1 : 0;
          if (is) expected.push_back(slot);
        }
        std::vector<Slot> found;
        tracker.agents_in(index, found);
        ASSERT_EQ(found, expected);
      }
      ASSERT_EQ(events.size(), changes);
    }
  }
}

}  // namespace
}  // namespace hitgrid::test
