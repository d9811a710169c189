#pragma once

#include <hitgrid/hits/detail/cast_block_kernels.hpp>
#include <hitgrid/hits/detail/resolved_cast.hpp>

namespace hitgrid::detail {

/// What an indexed algorithm keeps beside the store, so as to test few agents.
class SpatialIndex {
 public:
  virtual ~SpatialIndex() = default;

  virtual void rebuild(const AgentStore& agents, Executor* executor) = 0;
  /// The store already holds the change. `before` is the slot's former agent, if it had one.
  virtual void update(const AgentStore& agents, Slot slot, const std::optional<Agent>& before) = 0;

  /// Adds the cast's hits, but for the caster. It may leave out those that stand farther away than `reach`.
  virtual void collect(const ResolvedCast& resolved, double reach, const AgentStore& agents, HitBuffer& hits,
                       Work& work) const = 0;
  /// Fills `grids` and returns their number, if the index is at present simple enough for a block of casts.
  virtual std::size_t block_grids(std::span<BlockGrid> grids) const = 0;
  /// About how far apart agents stand around a point; infinite where a short `reach` would save nothing.
  virtual double spacing_at(Vec2 point) const = 0;
  /// What the cells cover. Where they wrap, places a whole number of its sides apart are near in memory.
  virtual Box covered_box() const = 0;
  virtual void add_visited(const ResolvedCast& resolved, const AgentStore& agents,
                           std::vector<Box>& boxes) const = 0;
  virtual std::size_t memory_bytes() const = 0;
};

}  // namespace hitgrid::detail
