#include <hitgrid/areas/detail/map_state.hpp>
#include <hitgrid/areas/detail/relation.hpp>
#include <hitgrid/areas/detail/surface.hpp>
#include <hitgrid/geometry/checks.hpp>
#include <numeric>
#include <tuple>

namespace hitgrid::detail {
namespace {

template <class Key>
std::vector<AreaIndex> sorted_by(std::size_t count, Key key) {
  std::vector<AreaIndex> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, key);
  return order;
}

void validate_areas(const MapState& map) {
  std::size_t vertices = 0;
  const Area* previous = nullptr;
  for (const AreaIndex index : map.by_id) {
    const Area& area = map.areas[index];
    validate(area);
    vertices += std::max<std::size_t>(area.vertices.size(), 1);
    if (area.map != map.name) {
      throw InputError("areas of the maps '" + map.name + "' and '" + area.map + "' cannot share an AreaMap");
    }
    if (previous && previous->id == area.id) {
      throw InputError("two areas of one map have the id " + std::to_string(area.id));
    }
    previous = &area;
  }
  check_count("the number of area vertices", vertices);
}

void prepare_outlines(MapState& map) {
  std::vector<std::size_t> starts{0};
  for (const Area& area : map.areas) {
    append_ring(area, map.points);
    starts.push_back(map.points.size());
  }
  map.points.shrink_to_fit();
  map.outlines.reserve(map.areas.size());
  for (std::size_t index = 0; index < map.areas.size(); ++index) {
    const auto ring = std::span(map.points).subspan(starts[index], starts[index + 1] - starts[index]);
    const Outline& outline = map.outlines.emplace_back(map.areas[index], ring);
    map.surfaces.push_back(surface_of(outline));
    map.bounds.include(outline.bounds().min);
    map.bounds.include(outline.bounds().max);
  }
}

/// Rounding gives copies of one shape slightly different surfaces, so close surfaces count as equal.
std::vector<std::uint32_t> classify_sizes(const MapState& map) {
  std::vector<std::uint32_t> classes(map.areas.size());
  std::uint32_t current = 0;
  double ceiling = 0;
  for (const AreaIndex area :
       sorted_by(classes.size(), [&](AreaIndex index) { return map.surfaces[index]; })) {
    const Box& box = map.outlines[area].bounds();
    const double rounding = 2e-15 * length(box.size()) * (length(box.centre()) + length(box.size()));
    if (map.surfaces[area] - rounding > ceiling) {
      ++current;
      ceiling = map.surfaces[area] + rounding;
    }
    classes[area] = current;
  }
  return classes;
}

std::vector<AreaIndex> find_parents(const MapState& map) {
  // A parent comes later in this order. Only their lengths tell which of two lines may hold the other.
  const auto order = sorted_by(map.areas.size(), [&](AreaIndex area) {
    const double line = map.size_classes[area] == 0 ? length(map.outlines[area].bounds().size()) : 0;
    return std::tuple(map.size_classes[area], line, map.areas[area].max_z, -map.areas[area].min_z,
                      map.areas[area].id);
  });
  std::vector<std::uint32_t> places(order.size());
  for (std::uint32_t place = 0; place < order.size(); ++place) places[order[place]] = place;

  std::vector<AreaIndex> parents(order.size(), no_area);
  std::vector<std::uint32_t> candidates;
  for (std::uint32_t place = 0; place + 1 < order.size(); ++place) {
    const AreaIndex area = order[place];
    const auto adopted_by = [&](std::uint32_t later) {
      if (map.holds_whole(order[later], area)) parents[area] = order[later];
      return parents[area] != no_area;
    };
    // Trying the very next first keeps a pile of copies, or a deep nest, from taking quadratic time.
    if (adopted_by(place + 1)) continue;
    candidates.clear();
    map.index.collect(map.outlines[area].first_point(), candidates);
    for (std::uint32_t& candidate : candidates) candidate = places[map.area_of(candidate)];
    std::erase_if(candidates, [&](std::uint32_t candidate) { return candidate <= place + 1; });
    std::ranges::sort(candidates);
    for (const std::uint32_t candidate : candidates) {
      if (adopted_by(candidate)) break;
    }
  }
  return parents;
}

}  // namespace

MapState::MapState(std::vector<Area> given) : areas(std::move(given)) {
  if (!areas.empty()) name = areas.front().map;
  by_id = sorted_by(areas.size(), [&](AreaIndex area) { return areas[area].id; });
  validate_areas(*this);
  for (const Area& area : areas) {
    if (area.min_z > -unbounded) levels.push_back(area.min_z);
    if (area.max_z < unbounded) levels.push_back(area.max_z);
  }
  std::ranges::sort(levels);
  has_floors = !levels.empty();
  prepare_outlines(*this);
  size_classes = classify_sizes(*this);
  by_rank = sorted_by(areas.size(), [&](AreaIndex area) {
    return std::tuple(-areas[area].priority, size_classes[area], areas[area].id);
  });
  std::vector<const Outline*> ranked;
  ranked.reserve(areas.size());
  ranks.resize(areas.size());
  for (const AreaIndex area : by_rank) {
    ranks[area] = static_cast<Rank>(ranked.size());
    ranked.push_back(&outlines[area]);
  }
  by_rank.insert(by_rank.begin(), no_area);
  index = TileIndex(std::move(ranked), points.data());
}

bool MapState::holds_whole(AreaIndex outer, AreaIndex inner) const {
  return areas[outer].min_z <= areas[inner].min_z && areas[outer].max_z >= areas[inner].max_z &&
         detail::holds_whole(outlines[outer], outlines[inner]);
}

const std::vector<AreaIndex>& MapState::parents() const {
  std::call_once(parents_found_, [&] { parents_ = find_parents(*this); });
  return parents_;
}

const OutlineTree& MapState::outline_tree() const {
  std::call_once(outline_tree_built_, [&] {
    outline_tree_ = OutlineTree(outlines);
    outline_tree_bytes_ = outline_tree_.memory_bytes();
  });
  return outline_tree_;
}

}  // namespace hitgrid::detail
