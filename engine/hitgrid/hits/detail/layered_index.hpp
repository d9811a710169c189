#pragma once

#include <array>
#include <hitgrid/hits/detail/buckets.hpp>
#include <hitgrid/hits/detail/spatial_index.hpp>
#include <iterator>

namespace hitgrid::detail {

/// Makes a sorted grid, which is quick to build and to read but has little room, fit for single edits.
///
/// An agent that leaves its cell is erased there, and takes the room of an erased entry near its new cell.
/// Failing that it joins a short loose list. A full list is sorted into a small layer, a full layer into one
/// sixteen times as large, and after many edits all into a base with room to spare. So an edit costs a few
/// sorted entries on average, and a query reads a few layers at most.
template <class Grid>
class LayeredIndex final : public SpatialIndex {
 public:
  explicit LayeredIndex(CellSize cell) : cell_(cell) {}

  void rebuild(const AgentStore& agents, Executor* executor) override { build_base({agents}, executor); }

  void update(const AgentStore& agents, Slot slot, const std::optional<Agent>& before) override {
    const std::optional<Agent> after = agents.has(slot) ? std::optional(agents.agent(slot)) : std::nullopt;
    if (after) loose_body_ = std::max(loose_.empty() ? 0 : loose_body_, after->body);
    if (before && replace_or_erase(slot, before->position, after)) return;
    if (after && !insert(slot, *after)) {
      loose_.push_back({after->position, after->body, slot});
      ++displaced_;
    }
    const bool needs_room = takes_inserts && !has_room_ && displaced_ > agents.slot_count() / 64 + most_loose;
    if (++edits_ > agents.slot_count() / 4 + most_loose || needs_room) {
      build_base({.agents = agents, .expects_edits = true}, nullptr);
    } else if (loose_.size() == most_loose) {
      merge_loose(agents);
    }
  }

  void collect(const ResolvedCast& resolved, double reach, const AgentStore& agents, HitBuffer& hits,
               Work& work) const override {
    typename Grid::Search search(resolved, reach);
    for (const Grid& grid : layers_.back().in_use()) grid.collect(search, agents, hits, work);
    if (displaced_ == 0) return;
    for (const Layer& layer : std::span(layers_).first(layers_.size() - 1)) {
      for (const Grid& grid : layer.in_use()) grid.collect(search, agents, hits, work);
    }
    const Box box = search.box_for(loose_body_);
    const Vec2 centre = box.centre();
    const Vec2 half = box.size() * 0.5;
    for (const Loose& agent : loose_) {
      // One branch, which is rarely taken, where `Box::contains` has four that are a toss of a coin.
      const Vec2 offset = agent.position - centre;
      if (std::max(std::abs(offset.x) - half.x, std::abs(offset.y) - half.y) > tolerance) continue;
      if (search.hits(agent.position, agent.body) && agent.slot != resolved.caster) hits.add(agent.slot);
    }
    work.agents_tested += loose_.size();
  }

  std::size_t block_grids([[maybe_unused]] std::span<BlockGrid> grids) const override {
    if constexpr (requires(Grid grid) { grid.for_blocks(); }) {
      const std::span<const Grid> base = layers_.back().in_use();
      if (displaced_ == 0 && base.size() <= grids.size() && std::ranges::none_of(base, &Grid::wraps)) {
        std::ranges::transform(base, grids.begin(), &Grid::for_blocks);
        return base.size();
      }
    }
    return 0;
  }

  double spacing_at(Vec2 point) const override {
    double least = unlimited;
    for (const Grid& grid : layers_.back().in_use()) least = std::min(least, grid.spacing_at(point));
    return least;
  }

  Box covered_box() const override {
    // That of the smallest grid with a good share of the agents, where most casts are likely to be.
    const std::span<const Grid> base = layers_.back().in_use();
    std::size_t largest = 0;
    for (const Grid& grid : base) largest = std::max(largest, grid.size());
    Box covered;
    for (const Grid& grid : base) {
      const Box box = grid.covered_box();
      if (grid.size() >= largest / 4 && (covered.empty() || length(box.size()) < length(covered.size())))
        covered = box;
    }
    return covered;
  }

  void add_visited(const ResolvedCast& resolved, const AgentStore& /*agents*/,
                   std::vector<Box>& boxes) const override {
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
  static constexpr bool takes_inserts = requires { &Grid::insert; };

  struct Loose {
    Vec2 position;
    double body;
    Slot slot;
  };

  struct Layer {
    std::vector<Grid> grids;  // Each holds what the one before it passed on. Those past `used` keep memory.
    std::size_t used = 0;
    std::vector<Slot>
        members;  // In order, with those that have left marked as erased. The base keeps no list.

    std::span<const Grid> in_use() const { return {grids.data(), used}; }
    void drop(Slot slot) {
      const auto member =
          std::ranges::lower_bound(members, slot, {}, [](Slot other) { return other & ~Buckets::erased; });
      if (member != members.end()) *member |= Buckets::erased;
    }
    void clear() {
      used = 0;
      members.clear();
    }
  };

  void build_base(const Members& members, Executor* executor) {
    for (Layer& layer : layers_) layer.clear();
    loose_.clear();
    edits_ = displaced_ = 0;
    has_room_ = members.expects_edits;
    build(layers_.back(), members, executor);
  }

  bool insert([[maybe_unused]] Slot slot, [[maybe_unused]] const Agent& agent) {
    if constexpr (takes_inserts) {
      for (Grid& grid : std::span(layers_.back().grids.data(), layers_.back().used)) {
        if (grid.insert(slot, agent)) return true;
      }
    }
    return false;
  }

  void build(Layer& layer, const Members& members, Executor* executor) {
    if (members.in_use() == 0) return;
    if (layer.used == layer.grids.size()) layer.grids.emplace_back(cell_);
    const std::span<const Slot> rest = layer.grids[layer.used].build(members, executor);
    ++layer.used;
    if (!rest.empty())
      build(layer, {members.agents, rest.data(), rest.size(), members.depth + 1, members.expects_edits},
            executor);
  }

  // True if nothing is left to do.
  bool replace_or_erase(Slot slot, Vec2 position, const std::optional<Agent>& after) {
    for (auto layer = layers_.rbegin(); layer != layers_.rend(); ++layer) {
      for (Grid& grid : std::span(layer->grids.data(), layer->used)) {
        const std::optional<std::size_t> place = grid.find(slot, position);
        if (!place) continue;
        if (after && grid.replace(*place, *after)) return true;
        grid.erase(*place);
        layer->drop(slot);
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
      std::erase_if(layer.members, [](Slot slot) { return slot >= Buckets::erased; });
      std::ranges::set_union(merged_, layer.members, std::back_inserter(spare_));
      merged_.assign(spare_.begin(), spare_.end());
      layer.clear();
      capacity *= 16;
      if (merged_.size() > capacity && number + 2 < layers_.size()) continue;
      layer.members.assign(merged_.begin(), merged_.end());
      build(layer, {agents, layer.members.data(), layer.members.size()}, nullptr);
      return;
    }
  }

  CellSize cell_;
  std::array<Layer, 6> layers_;  // From the smallest to the base.
  std::vector<Loose> loose_;
  double loose_body_ = 0;      // None of theirs is larger.
  std::size_t edits_ = 0;      // Since the base was built,
  std::size_t displaced_ = 0;  // and how many of them found no room in it.
  bool has_room_ = false;
  std::vector<Slot> merged_;
  std::vector<Slot> spare_;
};

}  // namespace hitgrid::detail
