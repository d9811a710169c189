#pragma once

#include <hitgrid/areas/area_map.hpp>

#include "document/area_setup.hpp"

namespace hitgrid::sandbox {

/// A scene's current map behind its index. Whatever is worked out from a map is kept until this pointer
/// changes.
struct IndexedMap {
  std::shared_ptr<const std::vector<Area>> source;
  std::string name;
  AreaMap map;
  double build_ms = 0;
};

/// The same pointer as the last time, if the map is the same and someone still holds it.
std::shared_ptr<const IndexedMap> index_current_map(const AreaSetup& setup);

/// Its name, or "Area 7" for one without.
std::string title_of(const Area& area);
/// The same, and "no area" for `no_area`.
std::string title_of(const AreaMap& map, AreaIndex area);

/// A point of `window` where the area's name fits best: deep inside it, and clear of the areas within it and
/// of the `taken` boxes. Nothing if a coarse search finds none of the area there.
std::optional<Vec2> name_spot(const AreaMap& map, AreaIndex area, const Box& window,
                              std::span<const Box> taken = {});
bool any_contains(std::span<const Box> boxes, Vec2 point);

/// Empty if they do not meet.
Box common_part(const Box& a, const Box& b);

}  // namespace hitgrid::sandbox
