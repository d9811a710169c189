#pragma once

#include <hitgrid/areas/area_map.hpp>

#include "document/scene.hpp"

/// Edits of a scene's areas. Ids are those of the current map.
namespace hitgrid::sandbox {

/// Gives the area an unused id, which it returns, and a name if it has none.
std::uint64_t add_area(AreaSetup& setup, Area area);
/// Replaces the one with its id.
void put_area(AreaSetup& setup, const Area& area);
void remove_area(AreaSetup& setup, std::uint64_t id);

/// Throws InputError where fewer than three would be left.
void remove_vertex(Area& area, std::size_t index);
void shift_area(Area& area, Vec2 offset);

/// Each map's name and number of areas, the current one included.
std::map<std::string, std::size_t> list_maps(const AreaSetup& setup);
/// Around the areas of the current map.
Box map_bounds(const AreaSetup& setup);
/// Moves the walker, and a crowd with a ground of its own, to a map. It may be a new one.
void choose_map(Scene& scene, const std::string& name);

/// A walker in the middle of a map, fast enough to cross it.
Walker walker_for(const Box& ground);

/// The nearest vertex within `reach` of any area but `except`, so that neighbours can share a border exactly.
std::optional<Vec2> nearest_vertex(const AreaMap& map, Vec2 point, double reach, AreaIndex except);

}  // namespace hitgrid::sandbox
