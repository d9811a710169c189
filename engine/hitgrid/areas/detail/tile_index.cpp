#include <hitgrid/areas/detail/tile_index.hpp>

namespace hitgrid::detail {
namespace {

std::span<const std::uint32_t> edges_of(const std::uint32_t* piece) { return {piece + 2, piece[1] / 2}; }
const std::uint32_t* after(const std::uint32_t* piece) { return piece + 2 + piece[1] / 2; }

}  // namespace

inline bool TileIndex::piece_holds(const std::uint32_t* piece, Vec2 point) const {
  const auto edges = edges_of(piece);
  if (edges.empty()) return outlines_[piece[0]]->curve()->holds(point);
  bool inside = (piece[1] & 1) != 0;
  for (const std::uint32_t bits : edges) {
    const Edge edge = TileEdge{bits}.in(points_);
    inside ^= TileEdge{bits}.flips(edge, point);
    const Vec2 run = edge.to - edge.from;
    const double aside = cross(run, point - edge.from);
    if (aside * aside <= safe_distance * safe_distance * dot(run, run)) [[unlikely]] {
      if (edge.touches(point)) return true;
    }
  }
  return inside;
}

Rank TileIndex::innermost_in(const std::uint32_t* tile, Vec2 point) const {
  const Rank covering = covers_[tile[0]].innermost;
  for (const std::uint32_t* piece = tile + 1; piece[0] < covering; piece = after(piece)) {
    if (piece_holds(piece, point)) return piece[0];
  }
  return covering;
}

void TileIndex::collect(Vec2 point, std::vector<Rank>& ranks) const {
  std::uint32_t cover = find(point).node;
  if (kind_of(cover) == crossed) {
    const std::uint32_t* tile = &words_[cover & payload];
    for (const std::uint32_t* piece = tile + 1; piece[0] != no_rank; piece = after(piece)) {
      if (piece_holds(piece, point)) ranks.push_back(piece[0]);
    }
    cover = tile[0];
  }
  for (; cover != 0; cover = covers_[cover].next) ranks.push_back(covers_[cover].rank);
}

TileIndex::Surroundings TileIndex::surroundings(Vec2 point) const {
  const Tile tile = find(point);
  const Vec2 place = (point - origin_) * scale_;
  if (tile.shift < 0)
    return {0, std::max({-place.x, -place.y, place.x - limit_.x, place.y - limit_.y}) / scale_};
  const std::uint32_t side = 1U << tile.shift;
  const std::uint32_t x = static_cast<std::uint32_t>(place.x) & (side - 1);
  const std::uint32_t y = static_cast<std::uint32_t>(place.y) & (side - 1);
  const double to_border = std::min({x, y, side - 1 - x, side - 1 - y}) / scale_;
  if (kind_of(tile.node) == plain) return {tile.node, to_border};

  const std::uint32_t* words = &words_[tile.node & payload];
  double squared = to_border * to_border;
  std::uint64_t held = 0;  // A bit for each piece.
  int pieces = 0;
  for (const std::uint32_t* piece = words + 1; piece[0] != no_rank; piece = after(piece), ++pieces) {
    bool inside = (piece[1] & 1) != 0;
    if (edges_of(piece).empty()) {
      const double clear = outlines_[piece[0]]->curve()->clearance(point);
      squared = std::min(squared, clear * clear);
      inside = clear < 0;
    }
    for (const std::uint32_t bits : edges_of(piece)) {
      const Edge edge = TileEdge{bits}.in(points_);
      squared = std::min(squared, edge.squared_distance(point));
      inside ^= TileEdge{bits}.flips(edge, point);
    }
    held = 2 * held + (inside ? 1 : 0);
  }
  const double clearance = std::sqrt(squared) - safe_distance;
  if (clearance <= 0 || pieces > 32) return {Surroundings::unknown, std::max(clearance, 0.0)};
  return {held == 0 ? words[0] : held << 32 | tile.node, clearance};
}

std::size_t TileIndex::memory_bytes() const {
  return (table_.capacity() + quarters_.capacity() + words_.capacity()) * sizeof(Node) +
         covers_.capacity() * sizeof(Cover) + outlines_.capacity() * sizeof(void*);
}

}  // namespace hitgrid::detail
