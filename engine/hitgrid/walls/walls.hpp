#pragma once

#include <cstdint>
#include <hitgrid/geometry/height.hpp>
#include <hitgrid/walls/tile_grid.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace hitgrid {

enum class WallKind {
  segments,  ///< From each point to the next. Both sides are open.
  solid,     ///< A polygon, filled by the even-odd rule.
  tiles,
};

enum class Blocks {
  all,
  walking,  ///< A pit, or water.
  shots,    ///< Smoke: it stops sight alone.
};

/// In the order of `Blocks`.
std::span<const std::string_view> blocks_names();

struct Wall {
  WallKind kind = WallKind::segments;
  std::vector<Vec2> points{};
  TileGrid tiles{};
  Blocks blocks = Blocks::all;
  /// It counts only for lines whose elevation is in this range, ends included.
  double min_z = -unbounded;
  double max_z = unbounded;
  bool open = false;  ///< An open door does not count.

  static Wall segment(Vec2 from, Vec2 to) { return {.points = {from, to}}; }
  static Wall polygon(std::vector<Vec2> corners) {
    return {.kind = WallKind::solid, .points = std::move(corners)};
  }
  static Wall grid(TileGrid grid) { return {.kind = WallKind::tiles, .tiles = std::move(grid)}; }

  friend bool operator==(const Wall&, const Wall&) = default;
};

/// Throws InputError for a value past the limits.
void validate(const Wall& wall);
Box bounds_of(const Wall& wall);

/// Walls are numbered from 0 as they are added. A removed wall's number is used again.
using WallId = std::uint32_t;
inline constexpr WallId no_wall = 0xFFFF'FFFF;

/// Which walls count for a line, and how.
struct LineOptions {
  double elevation = 0;
  TileLine lines = TileLine::exact;
  bool walking = false;  ///< Asks about the walls that block walking, in place of those that block sight.
};

struct WallHit {
  WallId wall = no_wall;
  Vec2 point{};                ///< Where the line first meets it.
  std::optional<Cell> tile{};  ///< Of a grid.

  friend constexpr bool operator==(const WallHit&, const WallHit&) = default;
};

/// A segment, a side of a polygon, or a row of tiles' faces.
struct WallEdge {
  WallId wall = no_wall;
  Vec2 from{};
  Vec2 to{};
};

namespace detail {
class WallSet;
}

/// The walls of one map. Any number of indexes and threads may share them: const calls are safe from many
/// threads at once, and no edit rebuilds anything. A bad value throws InputError and changes nothing.
///
/// Sight is blocked when any point of the line, other than its two ends, lies on a wall. A line within 1e-6
/// of a corner touches it, and an end within 1e-6 of a face stands on it and is seen from the open side.
class Walls {
 public:
  Walls();
  Walls(const Walls&);
  Walls(Walls&&) noexcept;
  Walls& operator=(const Walls&);
  Walls& operator=(Walls&&) noexcept;
  ~Walls();

  WallId add(Wall wall);
  /// These three throw InputError if there is no such wall.
  void remove(WallId wall);
  void set_open(WallId wall, bool open);
  void set_tile(WallId wall, Cell tile, bool solid);

  /// Null if there is no such wall. Valid until the next edit.
  const Wall* find(WallId wall) const;
  std::size_t size() const;

  bool in_sight(Vec2 from, Vec2 to, const LineOptions& options = {}) const;
  /// Of the walls that block the line, the nearest to `from`. Nothing exactly when `in_sight`.
  std::optional<WallHit> first_wall(Vec2 from, Vec2 to, const LineOptions& options = {}) const;
  /// A polygon or a grid that holds the point, or `no_wall`. On a face it may be either.
  WallId solid_at(Vec2 point, const LineOptions& options = {}) const;

  /// The outline of what is in sight within `reach` of the eye along both axes, from +x towards +y. Each of
  /// its sides makes a triangle with the eye, and together those fill it. Tile lines play no part.
  std::vector<Vec2> visible_region(Vec2 eye, double reach, const LineOptions& options = {}) const;
  /// All the edges that come into the box, and perhaps some near it. A grid's are cut off just outside.
  std::vector<WallEdge> edges_in(const Box& box, const LineOptions& options = {}) const;

  std::size_t memory_bytes() const;

 private:
  friend class detail::WallSet;
  std::unique_ptr<detail::WallSet> set_;
};

}  // namespace hitgrid
