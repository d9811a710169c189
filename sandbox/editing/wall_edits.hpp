#pragma once

#include <functional>

#include "document/wall_setup.hpp"

/// Edits of a scene's walls. A wall is named by its place in the list. All may throw InputError.
namespace hitgrid::sandbox {

/// Gives the wall an unused number as its id, and returns its place.
std::size_t add_wall(WallSetup& setup, io::WallRecord record);
void add_walls(WallSetup& setup, std::vector<io::WallRecord> records);
void put_wall(WallSetup& setup, std::size_t place, io::WallRecord record);
void remove_wall(WallSetup& setup, std::size_t place);
/// Also acts on the other leaves of the door: the walls with its id and map.
void set_door_open(WallSetup& setup, std::size_t place, bool open);

void shift_wall(Wall& wall, Vec2 offset);
/// A regular polygon with its flat sides `radius` from the centre, and one of them towards +x.
std::vector<Vec2> pillar_corners(Vec2 centre, double radius, int sides);

struct PaintedTile {
  Box box;
  bool solid = false;
};

/// Tiles like `style` go to the first grid that blocks the same at the same heights, on its map. Without one
/// they start a grid, lined up with any other grid or else with the cells.
PaintedTile tile_to_paint(const WallSetup& setup, const io::WallRecord& style, CellSize cell, Vec2 point);
/// Sets the tiles along a line. The grid grows to hold those that become solid.
void paint_tiles(WallSetup& setup, const io::WallRecord& style, CellSize cell, Vec2 from, Vec2 to,
                 bool solid);

using WallFilter = std::function<bool(const io::WallRecord&)>;

/// The nearest wall with an edge within `reach`, else a polygon or a grid that is solid at the point.
std::optional<std::size_t> wall_at(const WallSetup& setup, Vec2 point, double reach,
                                   const WallFilter& wanted);
/// The nearest end or corner within `reach`, so that two walls can meet exactly.
std::optional<Vec2> nearest_wall_corner(const WallSetup& setup, Vec2 point, double reach,
                                        const WallFilter& wanted);

}  // namespace hitgrid::sandbox
