#pragma once

#include <hitgrid/hits/detail/resolver.hpp>

namespace hitgrid::detail {

/// Answers many casts and keeps their hits. It takes the casts in the order of their places, so that each
/// finds in the cache the agents that the one before it read.
class Batch {
 public:
  /// If it throws after the casts were found valid, it holds no answers.
  void run(const Resolver& resolver, std::span<const Cast> casts, const QueryOptions& options,
           Executor* executor);

  std::size_t size() const { return lists_.size(); }
  std::size_t total_hits() const { return total_hits_; }
  std::span<const Slot> hits_of(std::size_t cast) const {
    const List& list = lists_[ranks_[cast]];
    return {parts_[list.part].slots.data() + list.first, list.count};
  }

 private:
  struct List {
    std::size_t first = 0;
    std::uint32_t count = 0;
    std::uint32_t part = 0;
  };
  struct Part {
    std::vector<Slot> slots;
    Work work;
    SortedCandidates candidates;
  };

  void check_and_order(const Resolver& resolver, std::span<const Cast> casts, Executor* executor);
  void answer_part(const Resolver& resolver, std::span<const Cast> casts, const QueryOptions& options,
                   std::size_t part, std::size_t parts);
  void answer_blocks(const Resolver& resolver, std::span<const Cast> casts, const QueryOptions& options,
                     Range all_ranks, std::size_t part, HitBuffer& hits);
  void answer_simple_block(const Resolver& resolver, std::span<const Cast> casts, const CastBlock& block,
                           Range ranks, std::size_t part, HitBuffer& hits);
  void end_list(std::size_t rank, std::size_t part, std::size_t first, std::size_t end) {
    lists_[rank] = {first, static_cast<std::uint32_t>(end - first), static_cast<std::uint32_t>(part)};
  }
  std::uint32_t cast_after(std::size_t rank, std::size_t ahead) const {
    return order_[std::min(rank + ahead, order_.size() - 1)];
  }

  std::vector<List> lists_;  // By rank, so that each thread writes a stretch of its own.
  std::vector<Part> parts_;
  std::array<BlockGrid, CastBlock::most_grids> grids_;
  std::size_t grid_count_ = 0;          // 0 where each cast is answered alone.
  std::vector<CastSummary> summaries_;  // By cast, as are the keys.
  std::vector<std::uint32_t> keys_;
  std::vector<std::uint32_t> starts_;  // Once the casts are in order, where each key's ranks end.
  std::vector<std::uint32_t> order_;   // The cast of each rank.
  std::vector<std::uint32_t> ranks_;   // The rank of each cast.
  KeyedPiles keyed_piles_;
  std::size_t total_hits_ = 0;
};

}  // namespace hitgrid::detail
