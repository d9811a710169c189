#pragma once

#include <atomic>
#include <hitgrid/areas/area_map.hpp>
#include <hitgrid/areas/detail/outline_tree.hpp>
#include <hitgrid/areas/detail/tile_index.hpp>
#include <mutex>

namespace hitgrid::detail {

/// What an AreaMap holds. The scanline table, the tracker and the checker read it too.
struct MapState {
  explicit MapState(std::vector<Area> given);

  static const MapState& of(const AreaMap& map) { return *map.state_; }

  /// `no_rank` wraps round to the first element, `no_area`, which saves lookups a branch.
  AreaIndex area_of(Rank rank) const { return by_rank[static_cast<Rank>(rank + 1)]; }
  /// In height as well as on the ground.
  bool holds_whole(AreaIndex outer, AreaIndex inner) const;
  const std::vector<AreaIndex>& parents() const;
  /// Built by the first call.
  const OutlineTree& outline_tree() const;
  /// 0 until then.
  std::size_t outline_tree_bytes() const { return outline_tree_bytes_; }

  std::vector<Area> areas;
  bool has_floors = false;     ///< Some area has a range of heights.
  std::vector<double> levels;  ///< The ends of those ranges, sorted.
  std::string name;
  Box bounds;
  std::vector<Vec2> points;  ///< All rings.
  std::vector<Outline> outlines;
  std::vector<double> surfaces;
  std::vector<std::uint32_t> size_classes;  ///< Rise with the surface; equal where only rounding differs.
  std::vector<AreaIndex> by_id;
  std::vector<AreaIndex> by_rank;
  std::vector<Rank> ranks;  ///< By area.
  TileIndex index;

 private:
  mutable std::once_flag parents_found_;
  mutable std::vector<AreaIndex> parents_;
  mutable std::once_flag outline_tree_built_;
  mutable OutlineTree outline_tree_;
  mutable std::atomic<std::size_t> outline_tree_bytes_ = 0;
};

}  // namespace hitgrid::detail
