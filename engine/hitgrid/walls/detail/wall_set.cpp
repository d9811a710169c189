#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/walls/detail/wall_set.hpp>

namespace hitgrid::detail {

WallId WallSet::add(Wall wall) {
  const std::size_t edges =
      wall.kind == WallKind::tiles ? 0 : wall.points.size() - (wall.kind == WallKind::segments ? 1 : 0);
  check_count("the number of wall segments", edge_count_ + edges);
  check_count("the number of walls", size() + 1);

  // All that can run out of memory comes first.
  Entry entry{.wall = std::move(wall), .used = true};
  entry.edge_leaves.reserve(edges);
  edges_.reserve_more(edges);
  tree_of(entry.wall).reserve_more(1);
  auto id = static_cast<WallId>(entries_.size());
  if (free_.empty()) {
    entries_.emplace_back();
  } else {
    id = free_.back();
    free_.pop_back();
  }

  for (std::uint32_t edge = 0; edge < edges; ++edge) {
    entry.edge_leaves.push_back(edges_.insert(edge_of(entry.wall, edge).bounds(), {id, edge}));
  }
  if (entry.wall.kind != WallKind::segments)
    entry.whole_leaf = tree_of(entry.wall).insert(bounds_of(entry.wall), {id});
  edge_count_ += edges;
  entries_[id] = std::move(entry);
  return id;
}

Wall& WallSet::existing(WallId id) {
  if (find(id) == nullptr) throw InputError("there is no wall " + std::to_string(id));
  return entries_[id].wall;
}

void WallSet::remove(WallId id) {
  BoxTree& tree = tree_of(existing(id));
  free_.push_back(id);
  Entry& entry = entries_[id];
  for (const BoxTree::Node leaf : entry.edge_leaves) edges_.erase(leaf);
  if (entry.whole_leaf != BoxTree::no_node) tree.erase(entry.whole_leaf);
  edge_count_ -= entry.edge_leaves.size();
  entry = {};
}

// The even-odd rule. A large polygon's sides are found through the tree, along the ray.
bool WallSet::polygon_holds(WallId id, Vec2 point) const {
  constexpr std::size_t few_sides = 64;
  const Wall& wall = entries_[id].wall;
  bool inside = false;
  if (wall.points.size() <= few_sides) {
    for (std::size_t side = 0; side < wall.points.size(); ++side)
      inside ^= edge_of(wall, side).crosses_ray(point);
    return inside;
  }
  const Box ray{point, {polygons_.box_of(entries_[id].whole_leaf).max.x, point.y}};
  edges_.search([&](const Box& bounds) { return bounds.overlaps(ray); },
                [&](BoxTree::Item item) {
                  if (item.wall == id) inside ^= edge_of(wall, item.edge).crosses_ray(point);
                  return true;
                });
  return inside;
}

WallId WallSet::polygon_at(Vec2 point, const LineOptions& options) const {
  WallId found = no_wall;
  polygons_.search([&](const Box& bounds) { return bounds.contains(point); },
                   [&](BoxTree::Item item) {
                     if (counts(entries_[item.wall].wall, options) && polygon_holds(item.wall, point))
                       found = item.wall;
                     return found == no_wall;
                   });
  return found;
}

WallId WallSet::solid_at(Vec2 point, const LineOptions& options) const {
  WallId found = no_wall;
  for_each_grid({point, point}, options, [&](WallId id, const TileGrid& grid) {
    if (grid.solid(grid.tile_at(point))) found = id;
    return found == no_wall;
  });
  return found != no_wall ? found : polygon_at(point, options);
}

std::size_t WallSet::memory_bytes() const {
  std::size_t bytes = sizeof *this + entries_.capacity() * sizeof(Entry) + free_.capacity() * sizeof(WallId) +
                      edges_.memory_bytes() + polygons_.memory_bytes() + grids_.memory_bytes();
  for (const Entry& entry : entries_) {
    bytes += entry.wall.points.capacity() * sizeof(Vec2) + entry.wall.tiles.memory_bytes() +
             entry.edge_leaves.capacity() * sizeof(BoxTree::Node);
  }
  return bytes;
}

}  // namespace hitgrid::detail
