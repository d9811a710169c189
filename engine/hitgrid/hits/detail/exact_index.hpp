#pragma once

#include <hitgrid/hits/detail/exact_grid.hpp>
#include <hitgrid/hits/detail/layered_index.hpp>
#include <memory>

namespace hitgrid::detail {

/// The index of `exact`. A small world has no grid: the kernels test all of its agents, straight from the
/// store, sooner than a cast's rows could be found.
class ExactIndex final : public SpatialIndex {
 public:
  /// The most slots of a small world.
  static constexpr std::size_t small_world = 256;

  void rebuild(const AgentStore& agents, Executor* executor) override;
  void update(const AgentStore& agents, Slot slot, const std::optional<Agent>& before) override;
  void collect(const ResolvedCast& resolved, double reach, const AgentStore& agents, HitBuffer& hits,
               Work& work) const override;
  std::size_t block_grids(std::span<BlockGrid> grids) const override {
    return small_ ? 0 : grids_->block_grids(grids);
  }
  double spacing_at(Vec2 point) const override { return small_ ? unlimited : grids_->spacing_at(point); }
  Box covered_box() const override { return small_ ? Box{} : grids_->covered_box(); }
  void add_visited(const ResolvedCast& resolved, const AgentStore& agents,
                   std::vector<Box>& boxes) const override;
  std::size_t memory_bytes() const override { return sizeof *this + (grids_ ? grids_->memory_bytes() : 0); }

 private:
  bool small_ = true;
  std::unique_ptr<LayeredIndex<ExactGrid>> grids_;  // Kept, so that a size that wavers stops allocating.
};

}  // namespace hitgrid::detail
