#include <gtest/gtest.h>

#include <hitgrid/areas/check.hpp>
#include <hitgrid/areas/tracker.hpp>

namespace hitgrid {
namespace {

Area room(std::uint64_t id, double left, double side, double min_z, double max_z) {
  return {.id = id,
          .vertices = {{left, 0}, {left + side, 0}, {left + side, side}, {left, side}},
          .min_z = min_z,
          .max_z = max_z};
}

TEST(Floors, NarrowLookupsThatHaveAnElevation) {
  const AreaMap map({room(1, 0, 10, 0, 4), room(2, 0, 10, 4, 8), room(3, 0, 50, -unbounded, 20)});
  EXPECT_EQ(map.innermost({5, 5}), 0);
  EXPECT_EQ(map.innermost({5, 5}, 6), 1);
  EXPECT_EQ(map.innermost({5, 5}, 9), 2);
  EXPECT_EQ(map.innermost({5, 5}, 21), no_area);
  std::vector<AreaIndex> found;
  map.areas_at({5, 5}, 4, found);
  EXPECT_EQ(found, (std::vector<AreaIndex>{0, 1, 2}));
  EXPECT_EQ(map.parent(0), 2);
  EXPECT_THROW(AreaMap({room(1, 0, 10, 5, 4)}), InputError);
}

TEST(Floors, RaiseEventsForAnAgentWhoOnlyClimbs) {
  AreaTracker tracker(AreaMap({room(1, 0, 10, 0, 4), room(2, 0, 10, 5, 8)}), 0.5);
  const auto events_at = [&](double elevation) {
    std::vector<AreaEvent> events;
    tracker.move(0, {5, 5}, elevation, events);
    return events;
  };
  using enum AreaEvent::Kind;
  EXPECT_EQ(events_at(1), (std::vector<AreaEvent>{{0, 0, enter}}));
  EXPECT_TRUE(events_at(4.4).empty()) << "within the margin";
  EXPECT_EQ(events_at(6), (std::vector<AreaEvent>{{0, 0, leave}, {0, 1, enter}}));
  EXPECT_EQ(events_at(9), (std::vector<AreaEvent>{{0, 1, leave}}));
}

TEST(Floors, DoNotOverlapEachOther) {
  EXPECT_TRUE(
      check_areas(AreaMap({room(1, 0, 10, 0, 4), room(2, 0, 10, 4, 8), room(3, 5, 10, 9, 12)})).empty());
  const std::vector<AreaFinding> findings =
      check_areas(AreaMap({room(1, 0, 10, 0, 5), room(2, 0, 10, 4, 8)}));
  ASSERT_EQ(findings.size(), 1);
  EXPECT_EQ(findings[0].problem, AreaProblem::overlap);
}

}  // namespace
}  // namespace hitgrid
