// Boost 1.74 steps outside some enumerations, which clang 16 to 19 refuse unless told otherwise.
#if defined(__clang__) && __clang_major__ >= 16 && __clang_major__ < 20
#pragma clang diagnostic ignored "-Wenum-constexpr-conversion"
#endif
#define BOOST_ALLOW_DEPRECATED_HEADERS  // Boost 1.74 includes some of its own.
#include <boost/geometry/algorithms/comparable_distance.hpp>
#include <boost/geometry/algorithms/covered_by.hpp>
#include <boost/geometry/algorithms/equals.hpp>
#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/register/point.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <boost/iterator/function_output_iterator.hpp>

#include "bench/tick/contender.hpp"
#include "bench/tick/shape_tests.hpp"

BOOST_GEOMETRY_REGISTER_POINT_2D(hitgrid::bench::Point, float, boost::geometry::cs::cartesian, x, y)

namespace hitgrid::bench {
namespace {

namespace bgi = boost::geometry::index;
using FloatBox = boost::geometry::model::box<Point>;
using PointEntry = std::pair<Point, Slot>;
using BodyEntry = std::pair<FloatBox, Slot>;

// The size of a node is set at compile time, which Boost advises for speed. 32 beat both 16 and 64.
template <class Entry>
using Tree = bgi::rtree<Entry, bgi::quadratic<32>>;

FloatBox float_box(const Box& exact) {
  const Box box = exact.grown(float_slack(exact.min));
  return {{static_cast<float>(box.min.x), static_cast<float>(box.min.y)},
          {static_cast<float>(box.max.x), static_cast<float>(box.max.y)}};
}

void add_point_hits(const Tree<PointEntry>& tree, const Cast& cast, std::vector<Slot>& hits) {
  with_test(cast, [&, caster = cast.caster](const auto test) {
    const auto is_hit = [=](const PointEntry& entry) {
      return test.hits(entry.first.vec()) && entry.second != caster;
    };
    const FloatBox box = float_box(test.box());
    const auto out =
        boost::make_function_output_iterator([&](const PointEntry& entry) { hits.push_back(entry.second); });
    if (cast.limit == 0) {
      tree.query(bgi::intersects(box) && bgi::satisfies(is_hit), out);
    } else {
      const Point origin{static_cast<float>(cast.position.x), static_cast<float>(cast.position.y)};
      tree.query(bgi::nearest(origin, cast.limit) && bgi::intersects(box) && bgi::satisfies(is_hit), out);
    }
  });
}

// Bulk-loaded each tick, which is several times faster than moving every entry.
class BoostRtree final : public Peer {
 public:
  void update(const Frame& frame) override {
    points_.clear();
    bodies_.clear();
    for (Slot slot = 0; slot < frame.points.size(); ++slot) {
      const Point point = frame.points[slot];
      if (frame.bodies.empty()) {
        points_.emplace_back(point, slot);
      } else {
        bodies_.emplace_back(float_box(Box{point.vec(), point.vec()}.grown(frame.bodies[slot])), slot);
      }
    }
    point_tree_ = Tree<PointEntry>(points_);
    body_tree_ = Tree<BodyEntry>(bodies_);
  }

 private:
  void add_hits(const Frame& frame, const Cast& cast, std::vector<Slot>& hits) override {
    if (frame.bodies.empty()) return add_point_hits(point_tree_, cast, hits);
    with_test(cast, [&](const auto test) {
      const auto add_if_hit = [&](const BodyEntry& entry) {
        const Slot slot = entry.second;
        if (test.hits(frame.points[slot].vec(), frame.bodies[slot]) && slot != cast.caster)
          hits.push_back(slot);
      };
      body_tree_.query(bgi::intersects(float_box(test.box())),
                       boost::make_function_output_iterator(add_if_hit));
    });
  }

  std::vector<PointEntry> points_;
  std::vector<BodyEntry> bodies_;
  Tree<PointEntry> point_tree_;
  Tree<BodyEntry> body_tree_;
};

class LiveBoostRtree final : public LiveContender {
 public:
  explicit LiveBoostRtree(const std::vector<Point>& points) {
    std::vector<PointEntry> entries(points.size());
    for (Slot slot = 0; slot < points.size(); ++slot) entries[slot] = {points[slot], slot};
    tree_ = Tree<PointEntry>(entries);
  }

  void apply(const EditScript::Edit& edit) override {
    if (edit.before) tree_.remove({*edit.before, edit.slot});
    if (edit.after) tree_.insert({*edit.after, edit.slot});
  }
  std::size_t answer(const Cast& cast) override {
    hits_.clear();
    add_point_hits(tree_, cast, hits_);
    return hits_.size();
  }

 private:
  Tree<PointEntry> tree_;
  std::vector<Slot> hits_;
};

}  // namespace

std::unique_ptr<Contender> make_boost_rtree() { return std::make_unique<BoostRtree>(); }
std::unique_ptr<LiveContender> make_live_boost_rtree(const std::vector<Point>& points) {
  return std::make_unique<LiveBoostRtree>(points);
}

}  // namespace hitgrid::bench
