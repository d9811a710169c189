#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <hitgrid/areas/check.hpp>
#include <hitgrid/areas/detail/map_state.hpp>
#include <hitgrid/areas/detail/relation.hpp>
#include <hitgrid/areas/tracker.hpp>
#include <set>
#include <tuple>

#include "engine/areas/shapes.hpp"

namespace hitgrid::test {
namespace {

/// Maps on which nearly every area's box meets every other's, though no two outlines do.
enum class Family { circles, ellipses, capsules, squares, mixed, strips, thin_capsules, corners };
constexpr int family_count = 8;

Area member_of(Family family, std::uint64_t id, int count) {
  const auto size = static_cast<double>(id);
  const double span = 20.0 * count;
  switch (family) {
    case Family::circles: return ellipse(id, {}, {size, size});
    case Family::ellipses: return ellipse(id, {}, {3 * size, size}, 25);
    case Family::capsules: return capsule(id, {}, {size + 50, size}, 25);
    case Family::squares: return polygon(id, {{size, 0}, {0, size}, {-size, 0}, {0, -size}});
    case Family::mixed:
      if (id % 2 == 0) return ellipse(id, {size / 4, 0}, {size, size});
      return capsule(id, {size / 4, 0}, {size + 0.1, size}, 7 * size);
    case Family::strips:
      return polygon(id, {{size, 0}, {size + 0.5, 0}, {size + 0.5 + span, span}, {size + span, span}});
    case Family::thin_capsules: return capsule(id, {size, 0}, {span, 0.2}, 45);
    case Family::corners: break;
  }
  const double more = size + 0.5;
  return polygon(id, {{size, 0}, {size, size}, {0, size}, {0, more}, {more, more}, {more, 0}});
}

std::vector<Area> family_of(int family, int count) {
  std::vector<Area> areas;
  for (int id = 1; id <= count; ++id) areas.push_back(member_of(static_cast<Family>(family), id, count));
  return areas;
}

void give_floors(Random& random, std::vector<Area>& areas, double share) {
  for (Area& area : areas) {
    if (random.chance(share)) area.min_z = 4 * random.whole(-2, 1);
    if (random.chance(share)) area.max_z = 4 * random.whole(1, 3);
  }
}

TEST(OutlineTree, LooksAtAFewOutlinesAnywhereOnADeepMap) {
  constexpr int count = 1500;
  for (int family = 0; family < family_count; ++family) {
    const std::vector<Area> areas = family_of(family, count);
    std::vector<std::vector<Vec2>> rings(count);
    std::vector<detail::Outline> outlines;
    for (int area = 0; area < count; ++area) {
      detail::append_ring(areas[area], rings[area]);
      outlines.emplace_back(areas[area], rings[area]);
    }
    const detail::OutlineTree tree(outlines);
    int pairs = 0;
    tree.each_meeting_pair([&](std::uint32_t, std::uint32_t) { return ++pairs > 0; });
    EXPECT_EQ(pairs, 0) << family;
    EXPECT_LT(tree.memory_bytes(), 1000U * count) << family;
    for (std::uint32_t area = 0; area < count; ++area) {
      for (const Vec2 point : outline_points(areas[area], 8)) {
        std::vector<std::uint32_t> found;
        ASSERT_TRUE(tree.outlines_near(point, 1e-3, 100, found)) << family << " " << area;
        ASSERT_GT(std::ranges::count(found, area), 0) << family << " " << area;
      }
    }
  }
}

TEST(Checker, FindsWhatTestingEveryPairFinds) {
  Random random(17);
  std::size_t total = 0;
  for (int round = 0; round < 40; ++round) {
    std::vector<Area> areas = dirty_areas(random, round < 36 ? Vec2{} : Vec2{9e6, -9e6});
    for (Area area : family_of(round % family_count, 6)) {
      area.id += 100;
      areas.push_back(area);
    }
    if (round % 3 == 0) give_floors(random, areas, 0.5);
    const AreaMap map(areas);
    const detail::MapState& state = detail::MapState::of(map);
    std::set<std::tuple<AreaIndex, AreaIndex, AreaProblem>> expected;
    for (AreaIndex first = 0; first < areas.size(); ++first) {
      for (AreaIndex second = first + 1; second < areas.size(); ++second) {
        const Area& a = areas[first];
        const Area& b = areas[second];
        const double shared = std::min(a.max_z, b.max_z) - std::max(a.min_z, b.min_z);
        if (shared < 0 || (shared == 0 && a.min_z < a.max_z && b.min_z < b.max_z)) continue;
        const int holders = int{state.holds_whole(first, second)} + int{state.holds_whole(second, first)};
        if (holders == 2) expected.emplace(first, second, AreaProblem::duplicate);
        if (holders == 0 && detail::shared_point(state.outlines[first], state.outlines[second]))
          expected.emplace(first, second, AreaProblem::overlap);
      }
    }
    std::vector<std::tuple<AreaIndex, AreaIndex, AreaProblem>> found;
    for (const AreaFinding& finding : check_areas(map)) {
      if (finding.other != no_area) found.emplace_back(finding.area, finding.other, finding.problem);
    }
    std::ranges::sort(found);
    ASSERT_EQ(found, std::vector(expected.begin(), expected.end())) << round;
    total += found.size();
  }
  EXPECT_GT(total, 500U);
}

TEST(Tracker, ABodyEntersWhereItTouches) {
  Area loft = box(2, {0, 0}, {10, 10});
  loft.min_z = 3;
  AreaTracker tracker(AreaMap({box(1, {0, 0}, {10, 10}), loft}), 1);
  std::vector<AreaEvent> events;
  const auto count_after = [&](Vec2 position) {
    tracker.move(4, position, 0, events);
    return tracker.population(0) + tracker.population(1);
  };
  tracker.set_body(4, 5);
  EXPECT_EQ(count_after({-3, -4.001}), 0U);
  EXPECT_EQ(count_after({-3, -4}), 1U);
  EXPECT_EQ(count_after({-6, 5}), 1U);
  EXPECT_EQ(count_after({-6.001, 5}), 0U);
  tracker.set_body(4, 7, 3);
  EXPECT_THROW(tracker.set_body(4, -1), InputError);
  EXPECT_THROW(tracker.set_body(4, 1, NAN), InputError);
  EXPECT_EQ(count_after({-6.001, 5}), 2U);
  tracker.set_body(4, 0);
  EXPECT_EQ(count_after({-6.001, 5}), 0U);
}

/// One agent under the tracker's rule, area by area.
struct PlainVisitor {
  Vec2 position;
  double elevation = 0;
  double body = 0;
  double height = 0;
  std::set<AreaIndex> inside{};

  std::vector<AreaEvent> arrive(const AreaMap& map, Slot slot, double margin) {
    std::vector<AreaEvent> leaves;
    std::vector<AreaEvent> enters;
    for (const AreaIndex index : map.innermost_first()) {
      const Area& area = map.areas()[index];
      const double slack = inside.contains(index) ? margin : 0;
      const bool in =
          area.min_z - (elevation + height) <= slack && elevation - area.max_z <= slack &&
          (holds(area, position) || distance_to_outline(area, position) <= body + slack + tolerance);
      if (in && inside.insert(index).second) enters.push_back({slot, index, AreaEvent::Kind::enter});
      if (!in && inside.erase(index) > 0) leaves.push_back({slot, index, AreaEvent::Kind::leave});
    }
    leaves.insert(leaves.end(), enters.rbegin(), enters.rend());
    return leaves;
  }
};

TEST(Tracker, FollowsBodiesThroughDeepNestsAsTheRuleDoes) {
  Random random(5);
  std::size_t total = 0;
  for (int round = 0; round < 24; ++round) {
    std::vector<Area> areas = dirty_areas(random, {});
    for (Area area : family_of(round % family_count, round < 20 ? 70 : 0)) {
      area.id += 100;
      if (random.chance(0.05)) area.priority = -1;
      areas.push_back(area);
    }
    if (round % 5 == 1) give_floors(random, areas, 0.2);
    const AreaMap map(areas);
    const double margin = std::array{0.0, 1.5, 12.0}[round % 3];
    AreaTracker tracker(map, margin);
    for (Slot slot = 0; slot < 4; ++slot) {
      PlainVisitor visitor{lattice_point(random, 20)};
      for (int tick = 0; tick < 150; ++tick) {
        if (slot > 0 && (tick == 0 || random.chance(0.03))) {
          visitor.body = random.chance(0.2) ? 0 : random.whole(1, 8) / 2.0;
          visitor.height = random.whole(0, 3);
          tracker.set_body(slot, visitor.body, visitor.height);
        }
        visitor.position = visitor.position + random.scatter(random.chance(0.1) ? 5 : 0.3);
        if (random.chance(0.05)) visitor.position = lattice_point(random, 25);  // Just touching is common.
        if (random.chance(0.3)) visitor.elevation += random.whole(-2, 2);
        if (random.chance(0.01)) tracker.reload(map);
        std::vector<AreaEvent> events;
        const bool teleports = random.chance(0.03);
        teleports ? tracker.teleport(slot, visitor.position, visitor.elevation, events)
                  : tracker.move(slot, visitor.position, visitor.elevation, events);
        ASSERT_EQ(events, visitor.arrive(map, slot, teleports ? 0 : margin)) << round << " " << tick;
        total += events.size();
      }
    }
  }
  EXPECT_GT(total, 10'000U);
}

}  // namespace
}  // namespace hitgrid::test
