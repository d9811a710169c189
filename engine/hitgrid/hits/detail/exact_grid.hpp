#pragma once

#include <hitgrid/hits/detail/buckets.hpp>
#include <hitgrid/hits/detail/exact_search.hpp>
#include <hitgrid/hits/detail/grid_layout.hpp>
#include <hitgrid/hits/detail/sieve.hpp>

namespace hitgrid::detail {

/// The grid of `exact`: agents sorted by cell, in arrays that vector instructions test a row at a time.
class ExactGrid {
 public:
  using Search = ExactSearch;

  /// It picks its own cells.
  explicit ExactGrid(CellSize /*ignored*/) {}

  /// Returns the members that it leaves to another grid: those with the largest bodies.
  std::span<const Slot> build(const Members& members, Executor* executor);

  /// The place of the slot's entry, if it is here.
  std::optional<std::size_t> find(Slot slot, Vec2 position) const;
  /// Fails if the agent belongs in another cell or grid.
  bool replace(std::size_t place, const Agent& agent);
  void erase(std::size_t place) { buckets_.erase(place); }

  void collect(Search& search, const AgentStore& agents, HitBuffer& hits, Work& work) const;
  double spacing_at(Vec2 point) const;
  void add_visited(const Search& search, std::vector<Box>& boxes) const;
  std::size_t memory_bytes() const { return buckets_.memory_bytes() + bytes_of(x_, y_, body_, giants_); }

 private:
  double find_keys(const Members& members, Range range, double body_limit);
  void fill_entries(const AgentStore& agents, Range places);

  template <class Visit>
  void for_each_row(const Search& search, const Visit& visit) const;
  Sieve sieve_for(const Search& search) const;
  void test_runs(Search& search, std::span<const Run> runs, std::size_t count, const AgentStore& agents,
                 HitBuffer& hits) const;

  GridLayout layout_;
  Buckets buckets_;
  std::vector<std::uint32_t> x_;  // In steps. While the grid is being sorted, each member's cell.
  std::vector<std::uint32_t> y_;
  std::vector<float> body_;
  double max_body_ = 0;
  std::vector<Slot> giants_;
};

}  // namespace hitgrid::detail
