#pragma once

#include <hitgrid/hits/detail/cast_block.hpp>
#include <hitgrid/hits/detail/circle_kernels.hpp>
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

  /// Adds the hits of one of those casts, in ascending order. Fails if floats cannot decide them all.
  bool collect(const Cast& cast, HitBuffer& hits, Work& work) const;

 private:
  void fill_columns(std::size_t count, const AgentStore& agents);

  NearbyAgents nearby_;
  Vec2 centre_;
  double half_side_ = 0;
  double max_body_ = 0;
};

}  // namespace hitgrid::detail
