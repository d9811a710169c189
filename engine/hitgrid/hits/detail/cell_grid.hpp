#pragma once

#include <hitgrid/hits/detail/buckets.hpp>
#include <hitgrid/hits/detail/resolved_cast.hpp>

namespace hitgrid::detail {

/// The grid of `stencil`: agents sorted by the user's own cells, so that a row of a stencil is one run of
/// slots. Where cells would far outnumber agents, short pieces of rows are hashed into a table instead.
class CellGrid {
 public:
  struct Search {
    Search(const ResolvedCast& wanted, double /*reach*/)
        : resolved(wanted), bounds(wanted.stencil.bounds()) {}
    bool hits(Vec2 position, double /*body*/) const {
      return bounds.contains(position) && resolved.stencil.hits(position);
    }
    Box box_for(double /*body*/) const { return bounds; }

    const ResolvedCast& resolved;
    Box bounds;
  };

  explicit CellGrid(CellSize size) : size_(size) {}

  /// Leaves no member to another grid.
  std::span<const Slot> build(const Members& members, Executor* executor);

  std::optional<std::size_t> find(Slot slot, Vec2 position) const;
  bool replace(std::size_t place, const Agent& agent) const;
  void erase(std::size_t place) { buckets_.erase(place); }

  void collect(const Search& search, const AgentStore& agents, HitBuffer& hits, Work& work) const;
  std::size_t size() const { return buckets_.size(); }
  static double spacing_at(Vec2 /*point*/) { return unlimited; }
  Box covered_box() const {
    return {box_of(first_, size_).min, box_of(first_ + Cell{columns_, rows_}, size_).min};
  }
  void add_visited(const Search& search, std::vector<Box>& boxes) const;
  std::size_t memory_bytes() const { return buckets_.memory_bytes() + bytes_of(keys_, cells_); }

 private:
  // Cells are counted from `first_` in all that follows.
  bool holds(Cell cell) const { return cell.x >= 0 && cell.y >= 0 && cell.x < columns_ && cell.y < rows_; }
  std::uint32_t bucket_of(Cell cell) const;
  void find_keys(const Members& members, Range range);
  template <class Visit>
  void for_each_run(const ResolvedCast& resolved, const Visit& visit) const;
  void copy_runs(const ResolvedCast& resolved, HitBuffer& hits, Work& work) const;
  std::size_t filter_run(Cell first, std::int64_t last, HitBuffer& hits) const;

  CellSize size_;
  Cell first_;
  std::int64_t columns_ = 0;
  std::int64_t rows_ = 0;
  bool hashed_ = false;
  std::uint32_t bucket_count_ = 0;
  Buckets buckets_;
  std::vector<std::uint32_t> keys_;
  std::vector<Cell> cells_;  // Of each entry, where they are hashed.
};

}  // namespace hitgrid::detail
