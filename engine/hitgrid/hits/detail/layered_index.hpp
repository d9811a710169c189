#pragma once

#include <array>
#include <hitgrid/hits/detail/members.hpp>
#include <hitgrid/hits/detail/spatial_index.hpp>
#include <iterator>

namespace hitgrid::detail {

/// Makes a sorted grid, which is quick to build and to read but cannot take an agent in, fit for single
/// edits.
///
/// An agent that leaves its cell is erased there and joins a short loose list. A full list is sorted into a
/// small layer, a full layer into one sixteen times as large, and after many edits all into the base. So an
/// edit costs a few sorted entries on average, and a query reads a few layers at most.
template <class Grid>
class LayeredIndex final : public SpatialIndex {
 public:
  explicit LayeredIndex(CellSize cell) : cell_(cell) {}

  void rebuild(const AgentStore& agents, Executor* executor) override {
    for (Layer& layer : layers_) layer.clear();
    loose_.clear();
    edits_ = 0;
    build(layers_.back(), Members{agents}, executor);
  }

  void update(const AgentStore& agents, Slot slot, const std::optional<Agent>& before) override {
    const std::optional<Agent> after = agents.has(slot) ? std::optional(agents.agent(slot)) : std::nullopt;
    if (before && replace_or_erase(slot, before->position, after)) return;
    if (after) loose_.push_back({after->position, after->body, slot});
    if (++edits_ > agents.slot_count() / 4 + most_loose) {
      rebuild(agents, nullptr);
    } else if (loose_.size() == most_loose) {
      merge_loose(agents);
    }
  }

  void collect(const ResolvedCast& resolved, double reach, const AgentStore& agents, HitBuffer& hits,
               Work& work) const override {
    typename Grid::Search search(resolved, reach);
    for (const Grid& grid : layers_.back().in_use()) grid.collect(search, agents, hits, work);
    if (edits_ == 0) return;
    for (const Layer& layer : std::span(layers_).first(layers_.size() - 1)) {
      for (const Grid& grid : layer.in_use()) grid.collect(search, agents, hits, work);
    }
    for (const Loose& agent : loose_) {
      if (search.hits(agent.position, agent.body) && agent.slot != resolved.caster) hits.add(agent.slot);
    }
    work.agents_tested += loose_.size();
  }

  std::optional<SingleGrid> single_grid() const override {
    if constexpr (requires(Grid grid) { grid.as_single(); }) {
      if (edits_ == 0 && layers_.back().used == 1) return layers_.back().grids[0].as_single();
    }
    return std::nullopt;
  }

  double spacing_at(Vec2 point) const override {
    return layers_.back().used > 0 ? layers_.back().grids[0].spacing_at(point) : unlimited;
  }

  Box covered_box() const override {
    return layers_.back().used > 0 ? layers_.back().grids[0].covered_box() : Box{};
  }

  void add_visited(const ResolvedCast& resolved, std::vector<Box>& boxes) const override {
    const typename Grid::Search search(resolved, unlimited);
    for (const Layer& layer : layers_) {
      for (const Grid& grid : layer.in_use()) grid.add_visited(search, boxes);
    }
  }

  std::size_t memory_bytes() const override {
    std::size_t bytes = sizeof *this + bytes_of(loose_, merged_, spare_);
    for (const Layer& layer : layers_) {
      bytes += bytes_of(layer.grids, layer.members);
      for (const Grid& grid : layer.grids) bytes += grid.memory_bytes();
    }
    return bytes;
  }

 private:
  static constexpr std::size_t most_loose = 32;

  struct Loose {
    Vec2 position;
    double body;
    Slot slot;
  };

  struct Layer {
    std::vector<Grid> grids;  // By the size of their bodies. Those past `used` only keep their memory.
    std::size_t used = 0;
    std::vector<Slot> members;  // As it was built. The base keeps no list.

    std::span<const Grid> in_use() const { return {grids.data(), used}; }
    void clear() {
      used = 0;
      members.clear();
    }
  };

  void build(Layer& layer, const Members& members, Executor* executor) {
    if (members.in_use() == 0) return;
    if (layer.used == layer.grids.size()) layer.grids.emplace_back(cell_);
    const std::span<const Slot> rest = layer.grids[layer.used].build(members, executor);
    ++layer.used;
    if (!rest.empty()) build(layer, {members.agents, rest.data(), rest.size()}, executor);
  }

  // True if nothing is left to do.
  bool replace_or_erase(Slot slot, Vec2 position, const std::optional<Agent>& after) {
    for (auto layer = layers_.rbegin(); layer != layers_.rend(); ++layer) {
      for (Grid& grid : std::span(layer->grids.data(), layer->used)) {
        const std::optional<std::size_t> place = grid.find(slot, position);
        if (!place) continue;
        if (after && grid.replace(*place, *after)) return true;
        grid.erase(*place);
        return false;
      }
    }
    const auto loose = std::ranges::find(loose_, slot, &Loose::slot);
    if (loose == loose_.end()) return false;  // Only if memory ran out while its layer was being built.
    if (after) {
      *loose = {after->position, after->body, slot};
    } else {
      loose_.erase(loose);
    }
    return true;
  }

  // Merges the loose list and the smallest layers into the first layer that can hold them all.
  void merge_loose(const AgentStore& agents) {
    merged_.clear();
    for (const Loose& agent : loose_) merged_.push_back(agent.slot);
    loose_.clear();
    std::ranges::sort(merged_);
    std::size_t capacity = most_loose;
    for (std::size_t number = 0;; ++number) {
      Layer& layer = layers_[number];
      spare_.clear();
      std::ranges::set_union(merged_, layer.members, std::back_inserter(spare_));
      merged_.assign(spare_.begin(), spare_.end());
      layer.clear();
      capacity *= 16;
      if (merged_.size() > capacity && number + 2 < layers_.size()) continue;
      std::ranges::copy_if(merged_, std::back_inserter(layer.members),
                           [&](Slot slot) { return agents.has(slot); });
      if (!layer.members.empty()) build(layer, {agents, layer.members.data(), layer.members.size()}, nullptr);
      return;
    }
  }

  CellSize cell_;
  std::array<Layer, 6> layers_;  // From the smallest to the base.
  std::vector<Loose> loose_;
  std::size_t edits_ = 0;  // Since the base was built.
  std::vector<Slot> merged_;
  std::vector<Slot> spare_;
};

}  // namespace hitgrid::detail
