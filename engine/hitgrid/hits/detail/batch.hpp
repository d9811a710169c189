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
  };

  void check_and_order(const Resolver& resolver, std::span<const Cast> casts, Executor* executor);
  void answer_part(const Resolver& resolver, std::span<const Cast> casts, const QueryOptions& options,
                   std::size_t part, std::size_t parts);

  std::vector<List> lists_;  // By rank, so that each thread writes a stretch of its own.
  std::vector<Part> parts_;
  std::vector<QueuedCast> keys_;  // By cast, with its key in place of its number.
  std::vector<std::uint32_t> starts_;
  std::vector<QueuedCast> order_;     // The cast of each rank.
  std::vector<std::uint32_t> ranks_;  // The rank of each cast.
  std::size_t total_hits_ = 0;
};

}  // namespace hitgrid::detail
