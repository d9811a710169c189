#include <array>
#include <hitgrid/areas/detail/tile_index.hpp>
#include <numbers>

namespace hitgrid::detail {

/// Quarters the map depth first. Each tile hands its quarters the edges that cross them.
class TileBuilder {
 public:
  explicit TileBuilder(TileIndex& index) : index_(index), last_cover_(index.outlines_.size()) {}

  void build() {
    Box bounds;
    std::size_t detail = 0;
    for (Rank rank = 0; rank < index_.outlines_.size(); ++rank) {
      const Outline& outline = *index_.outlines_[rank];
      bounds.include(outline.bounds().min);
      bounds.include(outline.bounds().max);
      detail += outline.curve() ? edges_per_curve : outline.edge_count();
      pieces_.push_back({rank, false, edges_.size(), outline.edge_count()});
      for (std::size_t edge = 0; edge < outline.edge_count(); ++edge) {
        edges_.push_back({static_cast<std::uint32_t>(&outline.ring()[edge] - index_.points_)});
      }
    }
    lay_table(bounds.grown(2 * safe_distance),
              std::clamp<std::size_t>(cells_per_edge * detail, 1024, 1 << 21));
    Square root{.shift = TileIndex::depth, .last_piece = pieces_.size()};
    for (const Piece& piece : pieces_) root.load += std::max<std::size_t>(piece.edge_count, 1);
    fill_table(root, static_cast<double>(std::min(32 * detail, 2 * detail + 8'000'000) + 16'384));
    index_.words_.shrink_to_fit();
    index_.quarters_.shrink_to_fit();
    index_.covers_.shrink_to_fit();
  }

 private:
  using Node = TileIndex::Node;

  static constexpr std::size_t edges_per_curve = 16;
  /// A finer table tests fewer edges, but is slower when other programs compete for the cache.
  static constexpr std::size_t cells_per_edge = 5;
  /// Below the table, a tile with no more edges than this stays whole.
  static constexpr std::size_t light_load = 8;

  /// The part of one outline that crosses a square.
  struct Piece {
    Rank rank;
    bool dropped_parity;
    std::size_t first_edge;
    std::size_t edge_count;
  };

  struct Square {
    std::uint32_t x = 0;
    std::uint32_t y = 0;
    int shift = 0;
    std::uint32_t cover = 0;
    std::size_t first_piece = 0;
    std::size_t last_piece = 0;
    std::size_t load = 0;  ///< Edges and curves.
  };

  void lay_table(const Box& bounds, std::size_t most_cells) {
    index_.origin_ = bounds.min;
    index_.scale_ = ((1U << TileIndex::depth) - 1) / std::max(bounds.size().x, bounds.size().y);
    index_.limit_ = bounds.size() * index_.scale_;
    const auto cells = [](double limit, int shift) { return (static_cast<std::size_t>(limit) >> shift) + 1; };
    const auto total = [&](int shift) {
      return cells(index_.limit_.x, shift) * cells(index_.limit_.y, shift);
    };
    while (index_.table_shift_ > 0 && total(index_.table_shift_ - 1) <= most_cells) --index_.table_shift_;
    index_.columns_ = static_cast<std::uint32_t>(cells(index_.limit_.x, index_.table_shift_));
    index_.table_.resize(total(index_.table_shift_));
  }

  std::uint32_t covered(std::uint32_t cover, Rank rank) {
    // Neighbouring tiles mostly need the same list.
    std::uint32_t& last = last_cover_[rank];
    if (last == 0 || index_.covers_[last].next != cover) {
      last = static_cast<std::uint32_t>(index_.covers_.size());
      index_.covers_.push_back({rank, std::min(rank, index_.covers_[cover].innermost), cover});
    }
    return last;
  }

  /// Keeps the edges of a piece that reach a square, and folds the others into its parity.
  Piece clip(const Piece& whole, Vec2 centre, double reach) {
    Piece part{whole.rank, whole.dropped_parity, edges_.size(), 0};
    const Box box = Box{centre, centre}.grown(reach);
    for (std::size_t index = whole.first_edge; index < whole.first_edge + whole.edge_count; ++index) {
      const TileEdge before = edges_[index];
      const Edge edge = before.in(index_.points_);
      const Vec2 run = edge.to - edge.from;
      part.dropped_parity ^= before.flips(edge, centre);
      if (!edge.bounds().overlaps(box)) continue;
      if (std::abs(cross(run, centre - edge.from)) > reach * (std::abs(run.x) + std::abs(run.y))) continue;
      const TileEdge kept{before.vertex() | (edge.from.x > centre.x ? TileEdge::from_is_right : 0) |
                          (edge.to.x > centre.x ? TileEdge::to_is_right : 0)};
      part.dropped_parity ^= kept.flips(edge, centre);
      edges_.push_back(kept);
      ++part.edge_count;
    }
    return part;
  }

  Square quarter_of(const Square& whole, std::uint32_t number) {
    const int shift = whole.shift - 1;
    Square part{whole.x + ((number & 1) << shift), whole.y + ((number >> 1) << shift), shift, whole.cover,
                pieces_.size()};
    const double half = (1U << shift) / index_.scale_ / 2;
    const Vec2 centre = index_.origin_ + Vec2{part.x / index_.scale_ + half, part.y / index_.scale_ + half};
    const double reach = half + safe_distance;
    for (std::size_t index = whole.first_piece; index < whole.last_piece; ++index) {
      Piece piece = pieces_[index];
      bool crosses = false;
      if (piece.edge_count == 0) {
        const double clear = index_.outlines_[piece.rank]->curve()->clearance(centre);
        crosses = std::abs(clear) <= reach * std::numbers::sqrt2;
        piece.dropped_parity = clear < 0;
      } else {
        piece = clip(piece, centre, reach);
        crosses = piece.edge_count > 0;
      }
      if (crosses) {
        pieces_.push_back(piece);
        part.load += std::max<std::size_t>(piece.edge_count, 1);
      } else if (piece.dropped_parity) {
        part.cover = covered(part.cover, piece.rank);
      }
    }
    part.last_piece = pieces_.size();
    return part;
  }

  /// Calls `visit(number, quarter, its budget)` for each, unless the quarters would keep more edges than the
  /// budget allows: long or repeated edges could otherwise fill any memory.
  template <class Visit>
  bool quarter(const Square& whole, double budget, Visit visit) {
    if (whole.load == 0 || whole.shift == 0 || (1U << whole.shift) < 16 * safe_distance * index_.scale_) {
      return false;
    }
    const std::size_t pieces_before = pieces_.size();
    const std::size_t edges_before = edges_.size();
    std::array<Square, 4> parts;
    double load = 0;
    for (std::uint32_t number = 0; number < 4; ++number) {
      parts[number] = quarter_of(whole, number);
      load += static_cast<double>(parts[number].load);
    }
    const bool affordable = load <= budget;
    for (std::uint32_t number = 0; affordable && number < 4; ++number) {
      visit(number, parts[number], budget * static_cast<double>(parts[number].load) / std::max(load, 1.0));
    }
    pieces_.resize(pieces_before);
    edges_.resize(edges_before);
    return affordable;
  }

  Node leaf_of(const Square& square) {
    if (square.load == 0) return square.cover;
    std::vector<std::uint32_t>& words = index_.words_;
    const Node node = TileIndex::crossed | static_cast<Node>(words.size());
    words.push_back(square.cover);
    for (std::size_t index = square.first_piece; index < square.last_piece; ++index) {
      const Piece& piece = pieces_[index];
      words.push_back(piece.rank);
      words.push_back(static_cast<std::uint32_t>(2 * piece.edge_count + (piece.dropped_parity ? 1 : 0)));
      for (std::size_t edge = 0; edge < piece.edge_count; ++edge) {
        words.push_back(edges_[piece.first_edge + edge].bits);
      }
    }
    words.push_back(no_rank);
    return node;
  }

  Node node_of(const Square& square, double budget) {
    std::array<Node, 4> nodes{};
    const auto descend = [&](std::uint32_t number, const Square& part, double share) {
      nodes[number] = node_of(part, share);
    };
    if (square.load <= light_load || !quarter(square, budget, descend)) return leaf_of(square);
    index_.quarters_.insert(index_.quarters_.end(), nodes.begin(), nodes.end());
    return TileIndex::quartered | static_cast<Node>(index_.quarters_.size() - 4);
  }

  void fill_table(const Square& square, double budget) {
    const int shift = index_.table_shift_;
    const std::size_t columns = index_.columns_;
    const std::size_t rows = index_.table_.size() / columns;
    const std::size_t left = square.x >> shift;
    const std::size_t bottom = square.y >> shift;
    if (left >= columns || bottom >= rows) return;
    const auto descend = [&](std::uint32_t, const Square& part, double share) { fill_table(part, share); };
    if (square.shift > shift && quarter(square, budget, descend)) return;
    const Node node = square.shift > shift ? leaf_of(square) : node_of(square, budget);
    const std::size_t side = std::size_t{1} << (square.shift - shift);
    for (std::size_t row = bottom; row < std::min(bottom + side, rows); ++row) {
      std::fill_n(&index_.table_[row * columns + left], std::min(side, columns - left), node);
    }
  }

  TileIndex& index_;
  /// Stacks: a square's quarters are pushed above it.
  std::vector<Piece> pieces_;
  std::vector<TileEdge> edges_;
  std::vector<std::uint32_t> last_cover_;  ///< By rank.
};

TileIndex::TileIndex(std::vector<const Outline*> outlines, const Vec2* points)
    : outlines_(std::move(outlines)), points_(points) {
  if (!outlines_.empty()) TileBuilder(*this).build();
}

}  // namespace hitgrid::detail
