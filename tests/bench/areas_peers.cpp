#define BOOST_ALLOW_DEPRECATED_HEADERS
#include <boost/geometry/algorithms/covered_by.hpp>
#include <boost/geometry/geometries/ring.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>

#include "bench/areas_workload.hpp"
#include "support/geos_shapes.hpp"

// Both peers find candidates in a packed tree of boxes, and test them from the smallest up until one holds
// the point. Neither pays for the tolerance.
namespace hitgrid::bench {
namespace {

template <class Holds>
AreaIndex smallest_holding(std::vector<AreaIndex>& candidates, Holds holds) {
  std::ranges::sort(candidates);
  const auto found = std::ranges::find_if(candidates, holds);
  const AreaIndex area = found != candidates.end() ? *found : no_area;
  candidates.clear();
  return area;
}

void boost_rtree(benchmark::State& state, const AreaWorkload& workload) {
  namespace geometry = boost::geometry;
  using Point = geometry::model::point<double, 2, geometry::cs::cartesian>;
  using Entry = std::pair<geometry::model::box<Point>, AreaIndex>;
  std::vector<geometry::model::ring<Point, false>> rings;
  std::vector<Entry> entries;
  for (const Area& area : workload.areas()) {
    const Box box = bounds_of(area);
    entries.push_back(
        {{{box.min.x, box.min.y}, {box.max.x, box.max.y}}, static_cast<AreaIndex>(rings.size())});
    auto& ring = rings.emplace_back();
    for (const Vec2 vertex : area.vertices) ring.emplace_back(vertex.x, vertex.y);
    ring.push_back(ring.front());
  }
  const geometry::index::rtree<Entry, geometry::index::quadratic<16>> tree(entries);
  const std::vector<Vec2> points = workload.points();
  std::vector<Entry> found;
  std::vector<AreaIndex> candidates;
  time_lookups(state, points.size(), [&](std::size_t number) {
    const Point point(points[number].x, points[number].y);
    found.clear();
    tree.query(geometry::index::intersects(point), std::back_inserter(found));
    for (const Entry& entry : found) candidates.push_back(entry.second);
    return smallest_holding(candidates,
                            [&](AreaIndex area) { return geometry::covered_by(point, rings[area]); });
  });
}

void geos_prepared(benchmark::State& state, const AreaWorkload& workload) {
  const test::Geos geos;
  const std::vector<Area> areas = workload.areas();
  std::vector<test::Geos::Geometry> polygons;
  std::vector<const GEOSPreparedGeometry*> prepared;
  std::vector<AreaIndex> numbers(areas.size());
  GEOSSTRtree* tree = GEOSSTRtree_create_r(geos, 10);
  for (AreaIndex area = 0; area < areas.size(); ++area) {
    numbers[area] = area;
    polygons.push_back(geos.polygon(areas[area].vertices));
    prepared.push_back(GEOSPrepare_r(geos, polygons.back().get()));
    GEOSSTRtree_insert_r(geos, tree, polygons.back().get(), &numbers[area]);
  }
  // GEOS takes points as objects, and making them is left out of its time.
  std::vector<test::Geos::Geometry> points;
  for (const Vec2 point : workload.points()) points.push_back(geos.point(point));
  std::vector<AreaIndex> candidates;
  const auto gather = [](void* item, void* list) {
    static_cast<std::vector<AreaIndex>*>(list)->push_back(*static_cast<AreaIndex*>(item));
  };
  time_lookups(state, points.size(), [&](std::size_t number) {
    const GEOSGeometry* point = points[number].get();
    GEOSSTRtree_query_r(geos, tree, point, gather, &candidates);
    return smallest_holding(candidates, [&](AreaIndex area) {
      return GEOSPreparedIntersects_r(geos, prepared[area], point) == 1;
    });
  });
  GEOSSTRtree_destroy_r(geos, tree);
  for (const GEOSPreparedGeometry* each : prepared) GEOSPreparedGeom_destroy_r(geos, each);
}

[[maybe_unused]] const bool registered =
    add_area_contender("boost-rtree", boost_rtree) && add_area_contender("geos-prepared", geos_prepared);

}  // namespace
}  // namespace hitgrid::bench
