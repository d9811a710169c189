#pragma once

#include <hitgrid/hits/detail/batch_hits.hpp>
#include <hitgrid/hits/detail/history.hpp>
#include <tuple>

namespace hitgrid::detail {

/// Answers many casts that have rewinds, and keeps their hits. It takes them snapshot by snapshot, and
/// along the rows of its grid, so that what they read stays in the cache.
class RewoundBatch {
 public:
  /// Throws InputError for the first bad cast or rewind.
  static void check(const History& history, std::span<const Cast> casts, const QueryOptions& options);
  /// The casts must have been checked. If it throws, it holds no answers.
  void run(const Resolver& present, const History& history, std::span<const Cast> casts,
           const QueryOptions& options, Executor* executor);

  std::size_t size() const { return lists_.size(); }
  std::size_t total_hits() const { return lists_.total_hits(); }
  std::span<const Slot> hits_of(std::size_t cast) const { return lists_[cast]; }

 private:
  std::vector<std::tuple<double, double, std::uint32_t>> order_;  // Its snapshot's time, its y, its number.
  BatchHits lists_;
};

}  // namespace hitgrid::detail
