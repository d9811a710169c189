#pragma once

#include <hitgrid/hits/detail/batch_hits.hpp>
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
  std::size_t total_hits() const { return lists_.total_hits(); }
  std::span<const Slot> hits_of(std::size_t cast) const { return lists_[ranks_[cast]]; }

 private:
  void check_and_order(const Resolver& resolver, std::span<const Cast> casts, Executor* executor);
  void answer_part(const Resolver& resolver, std::span<const Cast> casts, const QueryOptions& options,
                   std::size_t part, std::size_t parts);
  void answer_blocks(const Resolver& resolver, std::span<const Cast> casts, const QueryOptions& options,
                     Range all_ranks, std::size_t part, HitBuffer& hits);
  void answer_simple_block(const Resolver& resolver, std::span<const Cast> casts, const CastBlock& block,
                           Range ranks, std::size_t part, HitBuffer& hits);
  std::uint32_t cast_after(std::size_t rank, std::size_t ahead) const {
    return order_[std::min(rank + ahead, order_.size() - 1)];
  }

  BatchHits lists_;                           // By rank, so that each thread writes a stretch of its own.
  std::vector<SortedCandidates> candidates_;  // For each part.
  std::array<BlockGrid, CastBlock::most_grids> grids_;
  std::size_t grid_count_ = 0;          // 0 where each cast is answered alone.
  std::vector<CastSummary> summaries_;  // By cast, as are the keys.
  std::vector<std::uint32_t> keys_;
  std::vector<std::uint32_t> starts_;  // Once the casts are in order, where each key's ranks end.
  std::vector<std::uint32_t> order_;   // The cast of each rank.
  std::vector<std::uint32_t> ranks_;   // The rank of each cast.
  KeyedPiles keyed_piles_;
};

}  // namespace hitgrid::detail
