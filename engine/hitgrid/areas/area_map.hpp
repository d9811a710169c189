#pragma once

#include <hitgrid/areas/area.hpp>
#include <hitgrid/geometry/limits.hpp>
#include <memory>
#include <optional>
#include <span>

namespace hitgrid {

/// An area's position in `AreaMap::areas()`.
using AreaIndex = std::uint32_t;
inline constexpr AreaIndex no_area = 0xFFFF'FFFF;

namespace detail {
struct MapState;
}

/// The areas of one map, and an index that answers exactly which of them hold a point.
/// It never changes once built: copies are cheap and share it, and every call is safe from many threads.
class AreaMap {
 public:
  AreaMap();
  /// Throws InputError if an area is not valid, two have one id, or they name different maps.
  explicit AreaMap(std::vector<Area> areas);
  // Declared so that a move copies, and leaves a usable map behind.
  AreaMap(const AreaMap&) = default;
  AreaMap& operator=(const AreaMap&) = default;
  ~AreaMap() = default;

  /// The `map` of its areas.
  const std::string& name() const;
  /// In the order given.
  std::span<const Area> areas() const;
  /// The area with that id, or `no_area`.
  AreaIndex find(std::uint64_t id) const;

  /// Of the areas at a point, the one with the highest priority, then the smallest surface, then the lowest
  /// id. `no_area` outside all of them.
  AreaIndex innermost(Vec2 point) const;
  /// Replaces the contents of `found` with every area that holds the point, the innermost first.
  void areas_at(Vec2 point, std::vector<AreaIndex>& found) const;
  /// The same two among the areas whose range holds the elevation. Without one, among all.
  AreaIndex innermost(Vec2 point, std::optional<double> elevation) const;
  void areas_at(Vec2 point, std::optional<double> elevation, std::vector<AreaIndex>& found) const;
  /// All areas, in that same order.
  std::span<const AreaIndex> innermost_first() const;

  /// The smallest other area that holds this one whole, heights included, or `no_area`; among identical ones,
  /// the next higher id. The first call works out all parents.
  AreaIndex parent(AreaIndex area) const;
  double surface(AreaIndex area) const;
  Box bounds(AreaIndex area) const;
  /// Around all areas; empty if there are none.
  Box bounds() const;

  /// The index and its copy of the outlines.
  std::size_t memory_bytes() const;

 private:
  friend struct detail::MapState;
  std::shared_ptr<const detail::MapState> state_;
};

/// One AreaMap for each `map` that the areas name, sorted by that name.
std::vector<AreaMap> split_into_maps(std::vector<Area> areas);

}  // namespace hitgrid
