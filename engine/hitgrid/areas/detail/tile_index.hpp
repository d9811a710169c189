#pragma once

#include <cstdint>
#include <hitgrid/areas/detail/outline.hpp>

namespace hitgrid::detail {

/// An area's place in the order from innermost to outermost.
using Rank = std::uint32_t;
inline constexpr Rank no_rank = 0xFFFF'FFFF;

/// An edge as a tile keeps it: the number of its first vertex, and a flag for each end right of the tile's
/// centre. The edges that the tile has dropped join up at those ends, so a ray that passes below one crosses
/// once more, and the parity of all dropped edges is known without them.
struct TileEdge {
  static constexpr std::uint32_t from_is_right = 1U << 31;
  static constexpr std::uint32_t to_is_right = 1U << 30;

  std::uint32_t bits;

  std::uint32_t vertex() const { return bits & (to_is_right - 1); }
  Edge in(const Vec2* points) const { return {points[vertex()], points[vertex() + 1]}; }
  bool flips(const Edge& edge, Vec2 point) const {
    const bool below_from = ((bits & from_is_right) != 0) & (edge.from.y > point.y);
    const bool below_to = ((bits & to_is_right) != 0) & (edge.to.y > point.y);
    return edge.crosses_ray(point) != (below_from != below_to);
  }
};

/// Square tiles, each of which knows the areas that cover it and keeps only the edges that cross it.
/// A flat table finds the tile; crowded tiles are quartered further. Its size follows the number of edges.
class TileIndex {
 public:
  TileIndex() = default;
  /// `outlines` are by rank, and their rings lie in `points`. Both must outlive the index.
  TileIndex(std::vector<const Outline*> outlines, const Vec2* points);

  Rank innermost(Vec2 point) const {
    const Tile tile = find(point);
    if (kind_of(tile.node) == plain) return covers_[tile.node].innermost;
    return innermost_in(&words_[tile.node & payload], point);
  }

  /// Appends every area at the point, in no order.
  void collect(Vec2 point, std::vector<Rank>& ranks) const;

  struct Surroundings {
    static constexpr std::uint64_t unknown = ~std::uint64_t{0};

    /// Two points with the same one, other than `unknown`, are in the same areas.
    std::uint64_t signature = 0;
    /// How far the point can move, at least, before it enters or leaves an area.
    double clearance = 0;
  };
  Surroundings surroundings(Vec2 point) const;

  std::size_t memory_bytes() const;

 private:
  friend class TileBuilder;

  /// A node's top two bits give its kind, and the rest a position in `covers_`, `words_` or `quarters_`.
  using Node = std::uint32_t;
  static constexpr Node plain = 0;
  static constexpr Node crossed = 1U << 30;
  static constexpr Node quartered = 2U << 30;
  static constexpr Node payload = crossed - 1;
  static constexpr Node kind_of(Node node) { return node & ~payload; }
  /// Positions are whole numbers of this many bits along the side of the root.
  static constexpr int depth = 30;

  /// A list of areas that cover a tile. Tiles share their tails, so deep nesting costs no more than once.
  struct Cover {
    Rank rank = no_rank;
    Rank innermost = no_rank;
    std::uint32_t next = 0;  ///< 0 is the empty list.
  };

  struct Tile {
    Node node = plain;
    int shift = -1;  ///< The side is 2 to this power; -1 off the map.
  };

  Tile find(Vec2 point) const {
    const Vec2 place = (point - origin_) * scale_;
    if (!(place.x >= 0 && place.x < limit_.x && place.y >= 0 && place.y < limit_.y)) return {};
    const auto x = static_cast<std::uint32_t>(place.x);
    const auto y = static_cast<std::uint32_t>(place.y);
    Tile tile{table_[(y >> table_shift_) * columns_ + (x >> table_shift_)], table_shift_};
    while (kind_of(tile.node) == quartered) {
      --tile.shift;
      tile.node = quarters_[(tile.node & payload) + ((y >> tile.shift) & 1) * 2 + ((x >> tile.shift) & 1)];
    }
    return tile;
  }

  Rank innermost_in(const std::uint32_t* tile, Vec2 point) const;
  bool piece_holds(const std::uint32_t* piece, Vec2 point) const;

  std::vector<const Outline*> outlines_;
  const Vec2* points_ = nullptr;
  Vec2 origin_;
  double scale_ = 1;
  Vec2 limit_;
  int table_shift_ = depth;
  std::uint32_t columns_ = 0;
  std::vector<Node> table_;
  std::vector<Node> quarters_;
  std::vector<Cover> covers_{1};
  /// A crossed tile: its cover list, its pieces by rank, then `no_rank`. A piece: a rank; twice its number
  /// of edges, plus the parity of those dropped; its TileEdges. A curve's piece has no edges.
  std::vector<std::uint32_t> words_;
};

}  // namespace hitgrid::detail
