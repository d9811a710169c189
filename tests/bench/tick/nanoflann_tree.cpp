#include <array>
#include <nanoflann.hpp>
#include <utility>

#include "bench/tick/contender.hpp"
#include "bench/tick/shape_tests.hpp"

namespace hitgrid::bench {
namespace {

struct Cloud {
  const Point* points = nullptr;
  std::size_t count = 0;

  std::size_t kdtree_get_point_count() const { return count; }
  float kdtree_get_pt(std::size_t index, std::size_t axis) const {
    return axis == 0 ? points[index].x : points[index].y;
  }
  template <class Bounds>
  bool kdtree_get_bbox(Bounds& /*bounds*/) const {
    return false;
  }
};

using Metric = nanoflann::L2_Simple_Adaptor<float, Cloud>;

// The fastest of the powers of two from 16 to 256.
constexpr std::size_t leaf_size = 32;

// A result set of our own, so that nanoflann neither stores nor sorts the points of the disc. `visit` may
// shrink the squared radius.
template <class Visit>
struct Visitor {
  using DistanceType = float;
  using IndexType = Slot;

  float squared_radius;
  const Visit& visit;

  bool full() const { return true; }
  float worstDist() const { return squared_radius; }
  bool addPoint(float squared_distance, Slot index) {
    visit(index, squared_distance, squared_radius);
    return true;
  }
};

template <class Tree, class Visit>
void search(const Tree& tree, const Disc& disc, const Visit& visit) {
  const std::array centre{static_cast<float>(disc.centre.x), static_cast<float>(disc.centre.y)};
  const double radius = disc.radius + float_slack(disc.centre);
  Visitor<Visit> visitor{static_cast<float>(radius * radius * (1 + 1e-6)), visit};
  tree.findNeighbors(visitor, centre.data(), {});
}

// Rebuilt each tick. It knows only points, so queries are widened by the usual bodies and giants are listed.
class Nanoflann final : public Peer {
 public:
  void update(const Frame& frame) override {
    cloud_ = {frame.points.data(), frame.points.size()};
    tree_.buildIndex();
    giants_.clear();
    for (Slot slot = 0; slot < frame.bodies.size(); ++slot) {
      if (frame.bodies[slot] > usual_body) giants_.push_back(slot);
    }
  }

 private:
  static constexpr float usual_body = 8;

  void add_hits(const Frame& frame, const Cast& cast, std::vector<Slot>& hits) override {
    with_test(cast, [&, caster = cast.caster](const auto test) {
      if (cast.limit != 0) return add_nearest(cast, test, hits);
      if (!frame.bodies.empty()) return add_bodies(frame, caster, test, hits);
      search(tree_, test.disc(), [&](Slot slot, float, float&) {
        if (test.hits(cloud_.points[slot].vec()) && slot != caster) hits.push_back(slot);
      });
    });
  }

  template <class Test>
  void add_bodies(const Frame& frame, Slot caster, const Test& test, std::vector<Slot>& hits) const {
    const auto add_if_hit = [&](Slot slot) {
      if (test.hits(frame.points[slot].vec(), frame.bodies[slot]) && slot != caster) hits.push_back(slot);
    };
    search(tree_, {test.disc().centre, test.disc().radius + usual_body}, [&](Slot slot, float, float&) {
      if (frame.bodies[slot] <= usual_body) add_if_hit(slot);
    });
    for (const Slot slot : giants_) add_if_hit(slot);
  }

  // A search for nearest neighbours that counts only those in the shape.
  template <class Test>
  void add_nearest(const Cast& cast, const Test& test, std::vector<Slot>& hits) {
    const std::size_t first = hits.size();
    hits.resize(first + cast.limit);
    distances_.resize(cast.limit);
    nanoflann::KNNResultSet<float, Slot> nearest(cast.limit);
    nearest.init(&hits[first], distances_.data());
    const double reach = distance(test.disc().centre, cast.position) + test.disc().radius;
    search(tree_, {cast.position, reach}, [&](Slot slot, float squared_distance, float& squared_radius) {
      if (!test.hits(cloud_.points[slot].vec()) || slot == cast.caster) return;
      nearest.addPoint(squared_distance, slot);
      squared_radius = std::min(squared_radius, nearest.worstDist());
    });
    hits.resize(first + nearest.size());
  }

  Cloud cloud_;
  nanoflann::KDTreeSingleIndexAdaptor<Metric, Cloud, 2> tree_{
      2, cloud_, nanoflann::KDTreeSingleIndexAdaptorParams(leaf_size)};
  std::vector<Slot> giants_;
  std::vector<float> distances_;
};

// The dynamic tree only appends points and marks others removed, so it is made anew once half of them are.
class LiveNanoflann final : public LiveContender {
 public:
  explicit LiveNanoflann(const std::vector<Point>& points) : numbers_(points.size()) {
    for (Slot slot = 0; slot < points.size(); ++slot) append(slot, points[slot]);
    start_tree();
  }

  void apply(const EditScript::Edit& edit) override {
    if (edit.before) {
      tree_->removePoint(numbers_[edit.slot]);
      slots_[numbers_[edit.slot]] = no_slot;
    }
    if (!edit.after) return;
    append(edit.slot, *edit.after);
    tree_->addPoints(numbers_[edit.slot], numbers_[edit.slot]);
    if (points_.size() < 2 * numbers_.size()) return;
    const std::vector<Point> points = std::exchange(points_, {});
    const std::vector<Slot> slots = std::exchange(slots_, {});
    for (std::size_t number = 0; number < points.size(); ++number) {
      if (slots[number] != no_slot) append(slots[number], points[number]);
    }
    start_tree();
  }

  std::size_t answer(const Cast& cast) override {
    hits_.clear();
    with_test(cast, [&](const auto test) {
      search(*tree_, test.disc(), [&](Slot number, float, float&) {
        if (test.hits(points_[number].vec()) && slots_[number] != cast.caster)
          hits_.push_back(slots_[number]);
      });
    });
    return hits_.size();
  }

 private:
  void append(Slot slot, Point point) {
    numbers_[slot] = static_cast<Slot>(points_.size());
    points_.push_back(point);
    slots_.push_back(slot);
    cloud_ = {points_.data(), points_.size()};
  }
  void start_tree() {
    tree_.emplace(2, cloud_, nanoflann::KDTreeSingleIndexAdaptorParams(leaf_size), 2 * numbers_.size());
  }

  std::vector<Point> points_;
  std::vector<Slot> slots_;    // By point.
  std::vector<Slot> numbers_;  // Each slot's point.
  Cloud cloud_;
  std::optional<nanoflann::KDTreeSingleIndexDynamicAdaptor<Metric, Cloud, 2>> tree_;
  std::vector<Slot> hits_;
};

}  // namespace

std::unique_ptr<Contender> make_nanoflann() { return std::make_unique<Nanoflann>(); }
std::unique_ptr<LiveContender> make_live_nanoflann(const std::vector<Point>& points) {
  return std::make_unique<LiveNanoflann>(points);
}

}  // namespace hitgrid::bench
