#pragma once

#include <hitgrid/hits/detail/buckets.hpp>
#include <hitgrid/hits/detail/cast_block_kernels.hpp>
#include <hitgrid/hits/detail/exact_search.hpp>
#include <hitgrid/hits/detail/grid_layout.hpp>

namespace hitgrid::detail {

/// The grid of `exact`: agents sorted by cell, in arrays that vector instructions test a row at a time.
class ExactGrid {
 public:
  using Search = ExactSearch;

  /// It picks its own cells.
  explicit ExactGrid(CellSize /*ignored*/) {}

  /// Returns the members that it leaves to another grid: those with the largest bodies, those outside a town,
  /// and those in cells that are far too full.
  std::span<const Slot> build(const Members& members, Executor* executor);

  /// The place of the slot's entry, if it is here.
  std::optional<std::size_t> find(Slot slot, Vec2 position) const;
  /// Fails if the agent belongs in another cell or grid.
  bool replace(std::size_t place, const Agent& agent);
  /// Fails if the agent belongs in another grid, or if there is no room near its cell.
  bool insert(Slot slot, const Agent& agent);
  void erase(std::size_t place) { buckets_.erase(place); }

  void collect(Search& search, const AgentStore& agents, HitBuffer& hits, Work& work) const;
  BlockGrid for_blocks() const { return {&layout_, &buckets_, &entries_, kernels_}; }
  std::size_t size() const { return buckets_.size(); }
  bool wraps() const { return layout_.wraps(); }
  double spacing_at(Vec2 point) const;
  Box covered_box() const {
    const Box& bounds = layout_.bounds;
    return {bounds.min, bounds.min + box_of({layout_.columns, layout_.rows}, layout_.cell_size()).min};
  }
  void add_visited(const Search& search, std::vector<Box>& boxes) const;
  std::size_t memory_bytes() const {
    return buckets_.memory_bytes() + bytes_of(x_, y_, body_, passed_on_, piles_);
  }

 private:
  double find_keys(const Members& members, Range range, double body_limit);
  bool pass_on_crowds(const Members& members);
  void fill_entries(const AgentStore& agents, Range places);
  void add_room();
  void write_entry(std::size_t place, const Agent& agent);
  void find_piles(const AgentStore& agents);
  std::span<const Pile> piles_from(std::size_t place) const;

  // Cells, with numbers that are not yet wrapped.
  struct Window {
    std::uint32_t first;
    std::uint32_t last;
    std::uint32_t bottom;
    std::uint32_t rows;
  };

  Window window_of(const Search& search) const;
  bool worth_narrowing(Window window) const;
  template <class Visit>
  void for_each_row(const Search& search, Window window, const Visit& visit) const;
  void collect_rows(Search& search, Window window, const AgentStore& agents, HitBuffer& hits,
                    Work& work) const;
  bool take_whole(Search& search, const Pile& pile, HitBuffer& hits) const;
  void test_runs(Search& search, std::span<const Run> runs, std::size_t count, bool ascending,
                 const AgentStore& agents, HitBuffer& hits) const;

  GridLayout layout_;
  Buckets buckets_;
  std::vector<std::uint32_t> x_;  // In steps. While the grid is being sorted, each member's cell.
  std::vector<std::uint32_t> y_;
  std::vector<float> body_;
  Entries entries_;
  const HitKernels* kernels_ = nullptr;
  std::vector<Slot> passed_on_;
  std::vector<Pile> piles_;  // In the order of their cells, of which each fills one.
};

}  // namespace hitgrid::detail
