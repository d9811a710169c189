#pragma once

#include <hitgrid/hits/detail/cast_block.hpp>
#include <hitgrid/hits/detail/spatial_index.hpp>

namespace hitgrid::detail {

/// The agents around a group of circles, in the order of their slots. Sorting a hit takes longer than testing
/// dozens of agents. So where circles overlap as players' views do, the group's agents are sorted once, each
/// circle tests them all, and its hits come out in order.
class SortedCandidates {
 public:
  /// Fails if the casts with these numbers are not all plain circles, or are sooner sorted one by one.
  bool gather(std::span<const CastSummary> casts, std::span<const std::uint32_t> numbers,
              const SpatialIndex& index, const AgentStore& agents, Work& work);

  /// Adds the hits of one of those casts, in ascending order.
  void collect(const Cast& cast, const AgentStore& agents, HitBuffer& hits, Work& work) const;

 private:
  void fill_entries(const Box& covered, const AgentStore& agents);

  std::size_t count_ = 0;
  std::vector<Slot> slots_;
  std::vector<std::uint32_t> x_;
  std::vector<std::uint32_t> y_;
  std::vector<float> body_;
  Entries entries_;
  RunKernel kernel_ = nullptr;
};

}  // namespace hitgrid::detail
