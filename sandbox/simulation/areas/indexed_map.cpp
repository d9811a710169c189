#include "simulation/areas/indexed_map.hpp"

#include <algorithm>
#include <iterator>
#include <mutex>

#include "base/profiler.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr int samples_a_side = 9;

template <class Accepts>
std::optional<Vec2> deepest_sample(const Box& box, const Accepts& accepts) {
  const Vec2 pitch = box.size() * (1.0 / samples_a_side);
  std::vector<Vec2> inside;
  std::vector<Vec2> outside;
  for (int row = -1; row <= samples_a_side; ++row) {
    for (int column = -1; column <= samples_a_side; ++column) {
      const Vec2 point = box.min + Vec2{(column + 0.5) * pitch.x, (row + 0.5) * pitch.y};
      (box.contains(point) && accepts(point) ? inside : outside).push_back(point);
    }
  }
  std::optional<Vec2> deepest;
  double best = -std::numeric_limits<double>::infinity();
  for (const Vec2 point : inside) {
    double squared = dot(box.size(), box.size());
    for (const Vec2 other : outside) squared = std::min(squared, dot(point - other, point - other));
    const double score = std::sqrt(squared) - 0.01 * distance(point, box.centre());
    if (score > best) deepest = point;
    best = std::max(best, score);
  }
  return deepest;
}

}  // namespace

std::shared_ptr<const IndexedMap> index_current_map(const AreaSetup& setup) {
  // A rewind starts from systems that hold an older map or none, and must not index this one again.
  static std::mutex mutex;
  static std::weak_ptr<const IndexedMap> last;
  const auto recall = [] {
    const std::lock_guard lock(mutex);
    return last.lock();
  };
  std::string name = setup.current_map();
  if (auto known = recall(); known && known->source == setup.list && known->name == name) return known;
  const Stopwatch watch;
  std::vector<Area> areas;
  std::ranges::copy_if(*setup.list, std::back_inserter(areas),
                       [&](const Area& area) { return area.map == name; });
  auto indexed = std::make_shared<const IndexedMap>(
      IndexedMap{setup.list, std::move(name), AreaMap(std::move(areas)), watch.ms()});
  const std::lock_guard lock(mutex);
  last = indexed;
  return indexed;
}

std::string title_of(const Area& area) {
  return area.name.empty() ? "Area " + std::to_string(area.id) : area.name;
}

std::string title_of(const AreaMap& map, AreaIndex area) {
  return area == no_area ? "no area" : title_of(map.areas()[area]);
}

std::optional<Vec2> name_spot(const AreaMap& map, AreaIndex area, const Box& window,
                              std::span<const Box> taken) {
  const Box box = common_part(map.bounds(area), window);
  if (box.empty()) return std::nullopt;
  const auto is_own = [&](Vec2 point) { return map.innermost(point) == area && !any_contains(taken, point); };
  if (const std::optional<Vec2> own = deepest_sample(box, is_own)) return own;
  std::vector<AreaIndex> found;
  return deepest_sample(box, [&](Vec2 point) {
    map.areas_at(point, found);
    return std::ranges::find(found, area) != found.end() && !any_contains(taken, point);
  });
}

bool any_contains(std::span<const Box> boxes, Vec2 point) {
  return std::ranges::any_of(boxes, [&](const Box& box) { return box.contains(point); });
}

Box common_part(const Box& a, const Box& b) {
  return {{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y)},
          {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y)}};
}

}  // namespace hitgrid::sandbox
