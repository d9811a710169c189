#pragma once

#include <hitgrid/walls/detail/box_tree.hpp>
#include <hitgrid/walls/detail/tile_lines.hpp>
#include <hitgrid/walls/walls.hpp>

namespace hitgrid::detail {

/// What `Walls` holds: the walls by number, and trees that find them by place. Searches pass over the walls
/// that do not count under their options, and stop, returning false, once `visit` has returned false.
class WallSet {
 public:
  static const WallSet& of(const Walls& walls) { return *walls.set_; }

  /// The wall must be valid.
  WallId add(Wall wall);
  void remove(WallId id);
  const Wall* find(WallId id) const {
    return id < entries_.size() && entries_[id].used ? &entries_[id].wall : nullptr;
  }
  /// Throws InputError if there is none.
  Wall& existing(WallId id);
  std::size_t size() const { return entries_.size() - free_.size(); }
  std::size_t memory_bytes() const;

  bool has_grids() const { return !grids_.empty(); }
  bool has_polygons() const { return !polygons_.empty(); }
  WallId polygon_at(Vec2 point, const LineOptions& options) const;
  WallId solid_at(Vec2 point, const LineOptions& options) const;

  /// `visit(id, edge)` for the segments and the polygons' sides whose boxes `enters` accepts.
  template <class Enters, class Visit>
  bool for_each_segment(const Enters& enters, const LineOptions& options, const Visit& visit) const {
    return edges_.search(enters, [&](BoxTree::Item item) {
      const Wall& wall = entries_[item.wall].wall;
      return !counts(wall, options) || visit(item.wall, edge_of(wall, item.edge));
    });
  }

  /// `visit(id, grid)` for the grids that meet the box.
  template <class Visit>
  bool for_each_grid(const Box& box, const LineOptions& options, const Visit& visit) const {
    return grids_.search([&](const Box& bounds) { return bounds.overlaps(box); },
                         [&](BoxTree::Item item) {
                           const Wall& wall = entries_[item.wall].wall;
                           return !counts(wall, options) || visit(item.wall, wall.tiles);
                         });
  }

  /// `visit(id, edge)` for every edge near the box.
  template <class Visit>
  bool for_each_edge(const Box& box, const LineOptions& options, const Visit& visit) const {
    const Box reach = box.grown(safe_distance);
    return for_each_segment([&](const Box& bounds) { return bounds.overlaps(reach); }, options, visit) &&
           for_each_grid(reach, options, [&](WallId id, const TileGrid& grid) {
             return for_each_face(grid, box, std::nullopt, [&](const Edge& edge) { return visit(id, edge); });
           });
  }

 private:
  struct Entry {
    Wall wall;
    std::vector<BoxTree::Node> edge_leaves;
    BoxTree::Node whole_leaf = BoxTree::no_node;  // In `polygons_` or in `grids_`.
    bool used = false;
  };

  static bool counts(const Wall& wall, const LineOptions& options) {
    return !wall.open && wall.blocks != (options.walking ? Blocks::shots : Blocks::walking) &&
           options.elevation >= wall.min_z && options.elevation <= wall.max_z;
  }

  static Edge edge_of(const Wall& wall, std::size_t index) {
    return {wall.points[index], wall.points[index + 1 < wall.points.size() ? index + 1 : 0]};
  }

  BoxTree& tree_of(const Wall& wall) { return wall.kind == WallKind::tiles ? grids_ : polygons_; }
  bool polygon_holds(WallId id, Vec2 point) const;

  std::vector<Entry> entries_;
  std::vector<WallId> free_;
  std::size_t edge_count_ = 0;
  BoxTree edges_;
  BoxTree polygons_;
  BoxTree grids_;
};

}  // namespace hitgrid::detail
